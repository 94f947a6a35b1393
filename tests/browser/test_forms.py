"""Grade essays, Settings and Classes keep what was typed, and save only what was meant."""

import pytest
from playwright.sync_api import expect

from classroom.coursework import intake
from classroom.importing import Student, Submission
from classroom.marking.assignments import Setup, get_assignment, list_assignments
from classroom.marking.markbook import open_markbook
from classroom.people import roster
from scoring.feedback import Task

from . import driver
from .driver import fill, press, tab, visit

PROMPT = "Should school start later?"


@pytest.fixture
def teacher(account):
    return account[1]


@pytest.fixture
def page(school, account, new_page):
    page = new_page()
    driver.sign_in(page, school.url, account[0])
    return page


def set_essays(teacher, classes=("A",), names=("Ana Lee",), **task):
    essays = [Submission(name=name, text=f"By {name}.", origin="test") for name in names]
    setup = Setup(task=Task(prompt=PROMPT, **task))
    return intake.bring_in(teacher, setup, classes, essays).assignment_id


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def select(page, label, option):
    """Clear of the pinned bar first: the scroll that a covered box needs would close its list."""
    driver.settle(page)
    page.wait_for_function(
        "![...document.querySelectorAll('details')].some(d => d.getAnimations()[0])"
    )
    page.get_by_role("combobox", name=label).evaluate(
        "box => box.scrollIntoView({block: 'center'})"
    )
    driver.select(page, label, option)


def choose_files(page, *files):
    page.locator("[class*=st-key-files] input[type=file]").set_input_files(list(files))


def text_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def arrive(page, title):
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
    driver.settle(page)


def drafts(teacher, key):
    book = open_markbook(teacher, key)
    return {pupil.name: len(book.drafts.get(pupil.id, [])) for pupil in book.pupils}


def test_one_save_takes_the_whole_page_and_a_second_window_reverts_nothing(page, teacher):
    key = set_essays(teacher)
    visit(page, "Settings")
    arrive(page, "Settings")
    second = page.context.new_page()
    second.goto(page.url)
    fill(second, "Title", "Late start")
    select(page, "Scale", "Letters")
    box(page, "Prompt").fill("Should school end sooner?")
    press(page, "Save assignment")
    expect(page.get_by_text("Saved.")).to_be_visible()
    press(second, "Save assignment")
    expect(box(second, "Prompt")).to_have_value("Should school end sooner?")
    saved = get_assignment(teacher, key)
    assert (saved.title, saved.rubric.scale.kind) == ("Late start", "letters")
    assert saved.task.prompt == "Should school end sooner?"

    fill(page, "Title", "Mine")
    press(page, "Save assignment")
    expect(page.get_by_role("alert")).to_contain_text("Another window changed the title")
    expect(box(page, "Title")).to_have_value("Mine")
    assert get_assignment(teacher, key).title == "Late start"
    press(page, "Save mine anyway")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert get_assignment(teacher, key).title == "Mine"


def test_the_first_press_scores_and_nothing_folded_away_reaches_the_next_assignment(page, teacher):
    fill(page, "Prompt", PROMPT)
    page.get_by_text("Model answer and reading passage").click()
    fill(page, "Model answer", "Sleep helps.")
    page.get_by_text("Title and scale").click()
    fill(page, "Title", "Sleep")
    page.get_by_text("Paste one essay").click()
    fill(page, "Student’s name (optional)", "Ana Lee")
    box(page, "Essay").fill("Yes, it should.")
    score = driver.button(page, "Score")
    place = score.bounding_box()
    score.hover()
    page.mouse.down()
    expect(page.get_by_role("region", name="Preview")).to_be_visible()
    assert score.bounding_box() == place
    page.mouse.up()
    arrive(page, "Ana Lee")

    visit(page, "Grade essays")
    expect(box(page, "Prompt")).to_have_value(PROMPT)
    fill(page, "Student’s name (optional)", "Bo Wu")
    fill(page, "Essay", "No, it should not.")
    press(page, "Score")
    expect(page.get_by_role("alert")).to_contain_text("Choose where these essays go")
    select(page, "Where do these essays go?", "Add to “Sleep”, which has a model answer")
    press(page, "Score")
    arrive(page, "Bo Wu")
    [key] = list_assignments(teacher)
    assert drafts(teacher, key) == {"Ana Lee": 1, "Bo Wu": 1}

    visit(page, "Grade essays")
    fill(page, "Prompt", "Describe a storm.")
    press(page, "Save without essays")
    arrive(page, "Results")
    newest = get_assignment(teacher, max(list_assignments(teacher)))
    assert (newest.title, newest.task) == ("Describe a storm.", Task(prompt="Describe a storm."))


def test_the_sample_class_keeps_a_typed_prompt_and_comes_in_once(page, teacher):
    box(page, "Prompt").fill("Describe a storm.")
    press(page, "Try a sample class")
    arrive(page, "Results")
    visit(page, "Classes")
    tab(page, "This class")
    fill(page, "Name of this class", "Practice")
    tab(page, "One student")
    fill(page, "Name", "Somebody Else")
    visit(page, "Grade essays")
    expect(box(page, "Prompt")).to_have_value("Describe a storm.")
    press(page, "Try a sample class")
    expect(page.get_by_text("12 already here")).to_be_visible()
    [key] = list_assignments(teacher)
    assert list(roster.list_classes(teacher).values()) == ["Practice"]
    assert list(drafts(teacher, key).values()) == [1] * 12
    assert "Somebody Else" in drafts(teacher, key)


def test_late_essays_keep_the_classes_and_the_preview_says_what_each_would_do(page, teacher):
    intake.add_students(teacher, "B", [Student(name="Bo Wu"), Student(name="Cy Young")])
    key = set_essays(teacher, classes=("A", "B"))
    visit(page, "Results")
    press(page, "Add essays")
    arrive(page, "Add essays")
    choose_files(
        page,
        text_file("Essay - Ana Lee.txt", "A late essay."),
        text_file("Untitled document.txt", "Nobody signed this."),
    )
    preview = page.get_by_role("region", name="Preview")
    late = preview.get_by_role("row").filter(has_text="Essay - Ana Lee.txt")
    expect(late).to_contain_text("Ana Lee, A")
    expect(late).to_contain_text("Supersedes")
    press(page, "Score 2 essays")
    expect(page.get_by_role("alert")).to_contain_text("Say who")
    select(page, "Who is number 2", "Cy Young, B")
    page.get_by_text("Change a student").click()
    select(page, "Goes to", "Bo Wu, B")
    expect(late).not_to_contain_text("Supersedes")
    assert driver.accessibility_faults(page) == []
    press(page, "Score 2 essays")
    arrive(page, "Results")
    assert drafts(teacher, key) == {"Ana Lee": 1, "Bo Wu": 1, "Cy Young": 1}


def test_columns_are_joined_on_request(page, teacher):
    one, two = (f"This is the {part} half of what I have to say." for part in ("first", "second"))
    fill(page, "Prompt", PROMPT)
    choose_files(page, driver.sheet([["Name", "Monday", "Tuesday"], ["Ana Lee", one, two]]))
    expect(page.get_by_text("Choose the column that holds the essays")).to_be_visible()
    select(page, "Essay", "Monday")
    select(page, "Columns to join", "Tuesday")
    page.keyboard.press("Escape")
    press(page, "Score")
    expect(page.get_by_role("region", name="Essay").locator("p")).to_have_text([one, two])


def test_pasted_roster_rows_keep_their_ids_and_emails_out_of_the_name(page, teacher):
    visit(page, "Classes")
    press(page, "New class")
    box(page, "Class name").fill("Period 3")
    press(page, "Make the class")
    box(page, "Or students, one on each line").fill("Ana Lee\t1001\tana@example.org\nBo Wu, 1002")
    driver.button(page, "Add to the roster").dblclick(delay=60)
    expect(page.get_by_role("region", name="Roster", exact=True)).to_contain_text("1002")
    pupils = roster.list_pupils(teacher, roster.list_classes(teacher))
    assert [(p.name, p.student_id, p.email) for p in pupils] == [
        ("Ana Lee", "1001", "ana@example.org"),
        ("Bo Wu", "1002", ""),
    ]


def test_students_are_merged_and_moved_to_another_class(page, teacher):
    roster.add_class(teacher, "B")
    key = set_essays(teacher, names=("Ana Lee", "Annie", "Bo Wu"))
    visit(page, "Classes")
    tab(page, "One student")
    select(page, "Student", "Annie")
    press(page, "Merge with another student")
    select(page, "Student to keep", "Ana Lee")
    assert driver.accessibility_faults(page) == []
    press(page, "Merge them")
    expect(page.get_by_text("Annie is merged into Ana Lee")).to_be_visible()
    press(page, "Move to another class")
    select(page, "New class", "B")
    expect(page.get_by_role("dialog")).to_contain_text("B will also be set")
    press(page, "Move the student")
    expect(page.get_by_text("Ana Lee is now in B")).to_be_visible()
    assert drafts(teacher, key) == {"Ana Lee": 2, "Bo Wu": 1}


def test_an_essay_is_moved_to_another_student(page, teacher):
    intake.add_students(teacher, "A", [Student(name="Bo Wu")])
    key = set_essays(teacher)
    visit(page, "Review")
    tab(page, "More")
    press(page, "Move to another student")
    expect(page.get_by_role("dialog")).to_contain_text("filed under Ana Lee")
    select(page, "Whose is it?", "Bo Wu")
    press(page, "Move the essay")
    arrive(page, "Bo Wu")
    assert drafts(teacher, key) == {"Ana Lee": 0, "Bo Wu": 1}
