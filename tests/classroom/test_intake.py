import pytest

from classroom.coursework import intake
from classroom.errors import RefusedError
from classroom.importing import Student, Submission
from classroom.marking import review
from classroom.marking.assignments import Setup, list_assignments, make_task
from classroom.marking.markbook import open_markbook
from classroom.people import roster
from scoring.feedback import Task

SETUP = Setup(task=Task(prompt="Should school start later?"))


def essay(name, text="One essay.", **details):
    return Submission(name=name, text=text, origin="test", **details)


def bring(teacher, *essays, classes=("A",), choices=None):
    tally = intake.bring_in(teacher, SETUP, classes, essays, choices)
    return open_markbook(teacher, tally.assignment_id)


def drafts(teacher, book):
    return [
        (pupil.name, [review.read_text(teacher, work.id) for work in book.drafts[pupil.id]])
        for pupil in book.pupils
        if pupil.id in book.drafts
    ]


def test_the_same_upload_twice_duplicates_nothing(teacher):
    essays = [
        essay("NA", student_id="007"),
        essay("Sam Lee", "First Sam."),
        essay("Sam Lee", "Second Sam."),
        essay("Row 5", "Nameless.", named=False),
        essay("Blank Page", ""),
    ]
    first = drafts(teacher, bring(teacher, *essays))
    book = bring(teacher, *reversed(essays))
    assert drafts(teacher, book) == first
    assert len(first) == 5
    assert len(list_assignments(teacher)) == 1
    assert [pupil.student_id for pupil in book.pupils if pupil.name == "NA"] == ["007"]


def test_a_changed_essay_is_a_new_draft_and_respacing_is_not(teacher):
    bring(teacher, essay("Ana Ruiz", "One.\n\nTwo."))
    bring(teacher, essay("Ana Ruiz", "One. \r\nTwo.\n"))
    book = bring(teacher, essay("RUIZ, Ana", "One. Three."))
    assert drafts(teacher, book) == [("Ana Ruiz", ["One.\n\nTwo.", "One. Three."])]


def test_a_row_number_identifies_nobody(teacher):
    bring(teacher, essay("Row 2", "Cats make the best pets of all.", named=False))
    bring(teacher, essay("Row 2", "Cats make the very best pets of all.", named=False))
    book = bring(teacher, essay("Row 2", "Homework should be banned.", named=False))
    assert [len(texts) for _, texts in drafts(teacher, book)] == [2, 1]


def test_an_id_goes_before_an_email_and_an_email_before_a_name(teacher):
    people = [
        Student(name="Sam Lee", student_id="1", email="one@example.org"),
        Student(name="Sam Lee", student_id="2", email="two@example.org"),
        Student(name="Maya Rivera"),
        Student(name="Never Here"),
    ]
    intake.add_students(teacher, "A", people)
    book = bring(
        teacher,
        essay("Samuel Lee", "By id.", student_id="2", email="one@example.org"),
        essay("S Lee", "By email.", email="ONE@example.org"),
        essay("riveramaya", "By name.", canvas_id="55"),
    )
    assert drafts(teacher, book) == [
        ("Maya Rivera", ["By name."]),
        ("Sam Lee", ["By email."]),
        ("Sam Lee", ["By id."]),
    ]
    assert book.pupils[0].canvas_id == "55"
    assert [pupil.name for pupil in book.missing] == ["Never Here"]


@pytest.mark.parametrize(
    ("unsure", "candidates"),
    [
        (essay("Sam Lee"), 2),
        (essay("Maya"), 1),
        (essay("Maya Riviera"), 1),
        (essay("Omar Haddad", student_id="9"), 1),
        (essay("Maya Rivera", student_id="10"), 1),
    ],
)
def test_a_doubtful_name_is_asked_about_and_nothing_is_saved_meanwhile(teacher, unsure, candidates):
    sams = [Student(name="Sam Lee")] * 2
    intake.add_students(teacher, "A", [*sams, Student(name="Maya Rivera", student_id="9")])
    [found] = intake.preview(teacher, ["A"], [unsure], None)
    assert (found.pupil, len(found.candidates)) == (None, candidates)
    with pytest.raises(RefusedError, match="Say who"):
        bring(teacher, unsure)
    assert not list_assignments(teacher)
    chosen = found.candidates[-1].id
    assert list(bring(teacher, unsure, choices={0: chosen}).drafts) == [chosen]


def test_one_upload_serves_several_classes(teacher):
    intake.add_students(teacher, "A", [Student(name="Ana Ruiz")])
    intake.add_students(teacher, "B", [Student(name="Ben Okoro")])
    essays = essay("Ben Okoro", "B."), essay("Ana Ruiz", "A."), essay("Cy Young", "C.")
    book = bring(teacher, *essays, classes=("A", "B"), choices={2: "B"})
    assert [work.pupil.class_name for work in book.latest] == ["A", "B", "B"]
    assert len(roster.list_classes(teacher)) == 2


def test_marks_in_a_sheet_become_the_teachers_own(teacher):
    with pytest.raises(RefusedError, match="Ana Ruiz: “85”"):
        bring(teacher, essay("Ana Ruiz", mark="85"))
    assert bring(teacher, essay("Ana Ruiz", mark="4,5")).latest[0].marks["overall"].value == "4.5"


def test_a_missing_or_endless_prompt_is_refused():
    with pytest.raises(RefusedError, match="Add the prompt"):
        make_task(" ", "", "", 9)
    with pytest.raises(RefusedError, match="prompt is longer than the limit of 100,000"):
        make_task("x" * 100_001, "", "", 9)
