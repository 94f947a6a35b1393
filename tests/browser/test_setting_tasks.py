"""Correcting what was understood from a prompt, and a quiz from its sheet to its total."""

import pytest
from playwright.sync_api import expect

from classroom.coursework import word_list
from classroom.coursework.options import save_options
from classroom.marking import release
from classroom.marking.assignments import get_assignment, list_assignments
from classroom.people import roster
from classroom.views import totals
from scoring.feedback import KeyPoint

from . import driver
from .driver import fill, press, visit


@pytest.fixture
def page(school, account, new_page):
    page = new_page()
    driver.sign_in(page, school.url, account[0])
    return page


def unfold(page, title):
    driver.settle(page)
    page.get_by_text(title).click()
    page.wait_for_function("document.getAnimations().length === 0")


def test_lists_follow_the_task_until_the_teacher_changes_them(page, account):
    def task():
        return get_assignment(account[1], *list_assignments(account[1])).task

    fill(page, "Prompt", "Analyze the blood in Macbeth. Use at least two quotations.")
    understood = page.get_by_role("group", name="What was understood")
    expect(understood).to_contain_text("Use at least 2 quotations")
    unfold(page, "Change the checklist")
    fill(page, "Checklist item 2", "At least three quotations")
    expect(understood).to_contain_text("At least three quotations")
    unfold(page, "Model answer and reading passage")
    fill(page, "Model answer", "Blood is honour.")
    fill(page, "Model answer", "Blood stands for guilt. It cannot be washed away.")
    expect(page.get_by_label("Key point 1", exact=True)).to_have_value("Blood stands for guilt.")
    driver.settle(page)
    page.get_by_text("Required", exact=True).first.click()
    fill(page, "Key point 2", "")
    fill(page, "Model answer", "Something else.")
    assert driver.accessibility_faults(page) == []
    press(page, "Save without essays")
    expect(page.get_by_role("heading", name="Results")).to_be_visible()
    assert task().key_points == (KeyPoint(text="Blood stands for guilt.", required=True),)
    assert (task().demands[1].kind, task().demands[1].count) == ("quotations", 3)

    visit(page, "Settings")
    expect(understood).to_contain_text("At least three quotations")
    expect(page.get_by_text("Not saved yet")).to_have_count(0)
    unfold(page, "Model answer and reading passage")
    press(page, "Draft it again from the model answer")
    press(page, "Save assignment")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert (task().key_points, len(task().demands)) == (None, 2)


def test_a_quiz_comes_in_whole_and_a_group_is_marked_at_once(page, account):
    dense, tilt = "Ice is less dense than water.", "The axis of the Earth is tilted."
    rows = [
        ["Name", "Why does ice float? (3 points)", "Why do we have seasons?"],
        ["Answer key", dense, tilt],
        ["Ana Lee", dense, tilt],
        ["Ben Ox", dense, "The sun comes closer."],
        ["Cy Young", dense.lower(), ""],
    ]
    page.locator("[class*=st-key-files] input[type=file]").set_input_files(driver.sheet(rows))
    expect(page.get_by_label("Model answer 2")).to_have_value(tilt)
    expect(page.get_by_text("The total is out of 5")).to_be_visible()
    faults = driver.accessibility_faults(page)
    press(page, "Score 6 answers")
    driver.wait_for_scores(page)
    visit(page, "Class view")
    group = page.get_by_role("region", name="Group 1")
    expect(group).to_contain_text("3 answers", timeout=driver.SCORING_MS)
    press(page, "Take out Ben Ox")
    expect(group).to_contain_text("2 answers")
    group.get_by_role("button", name="1.5", exact=True).click()
    expect(page.get_by_text("Gave 1.5 of 3 to 2 answers.")).to_be_visible()
    group.get_by_role("button", name="Comment or other mark").click()
    page.get_by_role("textbox", name="Comment").fill("Say why.")
    press(page, "Save")
    expect(group).to_contain_text("Say why.")
    assert faults + driver.accessibility_faults(page) == []
    first, second = totals.open_questions(account[1], *list_assignments(account[1]))
    marked = [w.pupil.name for w in (*first.latest, *second.latest) if w.edits.marks]
    commented = [w.pupil.name for w in (*first.latest, *second.latest) if w.edits.comments]
    assert marked == commented == ["Ana Lee", "Cy Young"]

    release.release_ready(account[1], second.assignment.id)
    save_options(account[1], second.assignment.id, {"out_of": 4}, None)
    visit(page, "Hand back")  # on the first question
    press(page, "Update released scores")
    second = totals.open_questions(account[1], first.assignment.id)[1]
    assert {work.rubric.scale.out_of for work in second.released if work.marks} == {4}

    visit(page, "Results")
    page.get_by_title("Review question 1").nth(2).click()
    expect(page.get_by_role("heading", name="Cy Young")).to_be_visible()
    driver.select(page, "Question", "Q2")
    expect(page.get_by_text("question 2 ·")).to_be_visible()
    expect(page.get_by_role("heading", name="Cy Young")).to_be_visible()


def test_a_word_that_classmates_share_goes_on_the_list_with_one_press(page, account):
    essays = [["Ana Lee", "We drew a cicrle on the board."], ["Ben Ox", "We sat in a cicrle."]]
    driver.upload(page, "Describe a lesson.", [["Name", "Essay"], *essays])
    driver.wait_for_scores(page)
    visit(page, "Class view")
    driver.tab(page, "Common errors")
    press(page, "This is a word")
    expect(page.get_by_text("Added “cicrle”")).to_be_visible()
    assert word_list.list_words(account[1], *roster.list_classes(account[1])) == ["cicrle"]
