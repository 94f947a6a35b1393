"""From a pasted rubric to a student who tries a fix. The rubric is model-written."""

from playwright.sync_api import expect

from classroom.coursework import word_list
from classroom.marking import assignments, release
from classroom.people import roster
from lab.live.processes import wait_until

from . import driver
from .marking import NAMES, Marking, sample_text
from .students import says

CREATIVITY = 'Creativity <b>"$5 and $6"</b>'
RUBRIC = (
    "Criteria\tStrong (3)\tFair (2)\tWeak (1)\n"
    "Ideas\tRich.\tEnough.\tThin.\nConventions\tClean.\tSome slips.\tMany slips.\n"
    f"{CREATIVITY}\tNew.\tUsual.\tCopied."
)


def test_a_rubric_is_marked_by_keys_and_reaches_a_student_who_tries_a_fix(
    school, account, new_page
):
    marking = Marking(school, account, new_page, {NAMES[0]: sample_text(0)})
    teacher, [work] = marking.teacher, marking.queue
    page = marking.go("settings")
    driver.press(page, "Use your own rubric")
    page.get_by_role("dialog").get_by_text("Paste", exact=True).click()
    driver.fill(page, "A table or a list of levels", RUBRIC)
    driver.press(page, "Confirm and use this rubric")
    says(page, "marked by hand")
    driver.press(page, "Use the five traits")
    driver.press(page, "Undo")  # which the pinned bar must not cover
    says(page, "marked by hand")

    marking.open(work)
    says(page, "Waits for 1 row")
    page.keyboard.type("312")
    says(page, "6 of 9")
    page.get_by_role("group", name="Conventions").get_by_role("button", name="Fair").click()
    says(page, "7 of 9")
    expect(page.locator(".mn-lit").first).to_be_visible()
    assert marking.work(work).edits.levels == {
        "Ideas": "Strong",
        "Conventions": "Fair",
        CREATIVITY: "Fair",
    }
    assert driver.accessibility_faults(page) == []

    assignments.change_policy(teacher, marking.id, show_scores=True, proofreading="hints")
    release.release_one(teacher, work.id)
    roster.issue_codes(teacher, [work.pupil.id])
    student = new_page(phone=True)
    student.goto(f"{school.url}/s/{marking.book.pupils[0].code}")
    for words in ("7 of 9", CREATIVITY):
        says(student, words)
    student.locator("[data-slip]", has_text="teh").first.tap()
    box, reveal = student.get_by_label("Your fix"), driver.button(student, "Show the answer")
    expect(reveal).to_be_hidden()
    for typed, verdict in [("them", "not the fix"), (" the ", "That is right")]:
        box.fill(typed)
        box.press("Enter")
        says(student, verdict)
    expect(reveal).to_be_visible()
    expect(student.locator(".mn-solved")).to_have_text("the")

    page.locator(".mn-text .mn-spelling", has_text="teh").first.click()
    driver.press(page, "This is a word")
    wait_until(lambda: word_list.list_words(teacher, work.pupil.class_id) == ["teh"])
    expect(page.locator(".mn-text .mn-spelling", has_text="teh")).to_have_count(0)
    driver.press(page, "Undo")
    expect(page.locator(".mn-text .mn-spelling", has_text="teh")).to_have_count(3)
    assert word_list.list_words(teacher, work.pupil.class_id) == []
