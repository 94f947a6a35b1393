"""An action on Review reaches the essay that was on screen, once."""

import pytest
from playwright.sync_api import expect

from classroom.marking import release
from classroom.views import notes
from lab.live.processes import wait_until

from . import driver
from .driver import button, fill, press, settle, tab
from .marking import NAMES, Marking, box, click_now, sample_text, shows

MARK = "Your mark: overall"


@pytest.fixture
def marking(school, account, new_page):
    texts = {name: sample_text(index) for index, name in enumerate(NAMES[:3])}
    return Marking(school, account, new_page, texts | {"Zed Brief": "I agree."})


def steps_of(marking, work):
    work = marking.work(work)
    feedback = marking.book.read([work])[work.id]
    return [step.message for step in notes.next_steps(feedback, work.edits)]


def slow_double_click(page, target):
    """The page is redrawn between the two clicks."""
    target.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)


def test_actions_stay_with_the_open_essay_as_its_label_changes(marking):
    flagged, _, work, after = marking.queue
    page = marking.go("review")
    driver.select(page, "Essay", work.pupil.name)
    box(page, MARK).fill("4")
    page.keyboard.press("Enter")
    settle(page)
    press(page, "Comment")
    expect(page.get_by_role("dialog")).to_contain_text(f"For {work.pupil.name}")
    fill(page, "Comment", "A private word.")
    page.get_by_role("dialog").get_by_role("button", name="Save comment").focus()
    page.keyboard.press("d")

    marking.bring_in({"Eli Katz": sample_text(4), work.pupil.name: sample_text(5)})
    marking.wait_for_scores()
    press(page, "Save comment")
    press(page, "Release")
    shows(page, work)
    expect(page.get_by_text("Draft 2 is newer")).to_be_visible()
    press(page, "Student’s view")
    expect(page.get_by_role("dialog")).to_contain_text(f"For {work.pupil.name}, draft 1")
    page.keyboard.press("Escape")
    driver.select(page, "Draft", "Draft 2")
    second = marking.book.drafts[work.pupil.id][-1]
    press(page, "Content")
    fill(page, "Your mark: content", "6")
    press(page, "Release")
    page.reload()
    shows(page, second)

    touched = {w.id: w for w in marking.book.every if w.checked or w.release or w.edits.marks}
    assert touched.keys() == {work.id, second.id}
    assert [comment.text for comment in touched[work.id].release.edits.comments] == [
        "A private word."
    ]
    assert list(touched[second.id].release.edits.marks) == ["content"]
    assert marking.work(flagged).edits == marking.work(after).edits == type(work.edits)()
    # The panel and its explanation give one score.
    heading = page.get_by_role("heading", name="for overall?").inner_text()
    assert float(heading.split()[1]) == round(touched[second.id].marks["overall"].score, 2)
    assert driver.accessibility_faults(page) == []


def test_checked_next_checks_one_essay_and_never_passes_a_refused_mark(marking):
    first, second, third, last = marking.queue

    def checked():
        return [work.id for work in marking.queue if work.checked]

    page = marking.open(second)
    box(page, MARK).fill("5/6")
    click_now(page, button(page, "Checked, next"))
    expect(page.get_by_text("“5/6” is not a mark")).to_be_visible()
    expect(page.get_by_text("Correct it or clear it first")).to_be_visible()
    expect(box(page, MARK)).to_have_value("5/6")
    assert checked() == []

    box(page, MARK).fill("5")
    click_now(page, button(page, "Checked, next"))
    shows(page, third)
    settle(page)
    assert (checked(), marking.work(second).marks["overall"].value) == ([second.id], "5")
    slow_double_click(page, button(page, "Checked, next"))
    shows(page, last)
    assert checked() == [second.id, third.id]

    press(page, "Student’s view")
    page.keyboard.press("d")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    settle(page)
    page.keyboard.press("n")
    shows(page, first)
    assert checked() == [second.id, third.id]
    page.go_back()
    shows(page, last)


def test_steps_and_comments_change_one_at_a_time_and_can_be_undone(marking):
    work = marking.queue[1]
    page = marking.open(work)
    tab(page, "Comments")
    suggested = steps_of(marking, work)
    box(page, "Add a step").fill("Add a title.")
    click_now(page, button(page, "Release"))
    expect(box(page, "Add a step")).to_have_value("")
    press(page, "Take back")
    assert steps_of(marking, work) == [*suggested, "Add a title."]

    drops = page.get_by_role("button", name="Drop")
    box(page, "Next step 2").fill("Say why.")
    click_now(page, drops.first)
    expected = ["Say why.", *suggested[2:], "Add a title."]
    expect(drops).to_have_count(len(expected))
    assert steps_of(marking, work) == expected
    slow_double_click(page, drops.first)
    assert steps_of(marking, work) == expected[1:]
    press(page, "Undo")
    assert steps_of(marking, work) == expected

    for text in ("One.", "Two."):
        press(page, "Comment")
        fill(page, "Comment", text)
        press(page, "Save comment")
    slow_double_click(page, button(page, "Remove"))
    assert [comment.text for comment in marking.work(work).edits.comments] == ["Two."]
    press(page, "Undo")
    assert len(marking.work(work).edits.comments) == 2

    other = marking.open(work, page.context.new_page())
    tab(other, "Comments")
    fill(page, "Next step 1", "From the first tab.")
    fill(other, "Add a step", "From the second tab.")
    fill(other, "What went well", "Clear.")
    fill(page, "What went well", "Lively.")
    expect(page.get_by_text("changed meanwhile to “Clear.”")).to_be_visible()
    assert marking.work(work).edits.went_well == "Clear."
    press(page, "Save mine")
    assert marking.work(work).edits.went_well == "Lively."
    assert steps_of(marking, work) == ["From the first tab.", *expected[1:], "From the second tab."]


def test_a_proofreading_step_goes_with_its_highlight_after_other_steps_are_edited(marking):
    def citing(work):  # another step may quote a whole sentence that holds the slip
        return [step for step in steps_of(marking, work) if "“teh”" in step or "“adn”" in step]

    work = next(filter(citing, marking.queue))
    [cites] = citing(work)
    page = marking.open(work)
    tab(page, "Comments")
    fill(page, "Add a step", "Add a title.")
    page.get_by_role("button", name="teh: Spelling").first.click()
    press(page, "Dismiss")
    assert cites not in steps_of(marking, work)
    press(page, "Undo")
    assert cites in steps_of(marking, work)


def test_bulk_release_sends_what_it_counted_and_taking_back_asks_first(marking):
    page = marking.open(marking.queue[1])
    driver.visit(page, "Hand back")
    expect(page.get_by_text("Nobody has opened 2 of the 3 essays")).to_be_visible()
    marking.bring_in({"Eli Katz": sample_text(4)})
    marking.wait_for_scores()
    press(page, "Release 3 essays")
    assert [work.pupil.name for work in release.ready_to_release(marking.book)] == ["Eli Katz"]
    press(page, "Take all back")
    press(page, "Cancel")
    assert len(marking.book.released) == 3
    press(page, "Take all back")
    press(page, "Yes, take them back")
    wait_until(lambda: not marking.book.released)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_leaving_by_the_menu_or_back_saves_that_box_and_no_other(marking):
    _, first, second, _ = marking.queue
    page = marking.open(first)
    tab(page, "Comments")
    box(page, "Add a step").fill("Left by the menu.")
    driver.visit(page, "Results")
    edits = marking.work(first).edits
    assert edits.went_well is None
    assert [step.message for step in edits.steps if not step.kind] == ["Left by the menu."]

    marking.open(first)
    press(page, "Next")
    shows(page, second)
    tab(page, "Comments")
    box(page, "Add a step").fill("Left by Back.")
    page.go_back()
    shows(page, first)
    wait_until(lambda: "Left by Back." in steps_of(marking, second))
    assert marking.work(first).edits == edits


def test_a_comment_can_be_typed_at_once_and_a_refresh_asks_before_losing_it(marking):
    page, asked = marking.open(marking.queue[1]), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.keyboard.press("m")
    expect(box(page, "Comment")).to_be_focused()
    page.keyboard.type("Good and done")
    expect(box(page, "Comment")).to_have_value("Good and done")
    page.reload()
    box(page, MARK).click()
    page.keyboard.type("4")
    page.reload()
    assert asked == ["beforeunload"] * 2
    box(page, MARK).fill("4")
    page.keyboard.press("Enter")
    settle(page)
    page.reload()
    assert len(asked) == 2
