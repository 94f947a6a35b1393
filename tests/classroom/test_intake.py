import pytest

from classroom.coursework import intake
from classroom.errors import RefusedError
from classroom.importing import Student, Submission, read_files
from classroom.marking import review
from classroom.marking.assignments import Setup, list_assignments, make_task
from classroom.marking.markbook import open_markbook
from classroom.people import roster
from classroom.people.enrolling import SameAs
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
    [found] = intake.preview(teacher, ["A"], [unsure], None).matches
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


def test_a_mark_reaches_an_essay_that_is_already_there(teacher):
    book = bring(teacher, essay("Ana Ruiz"), essay("Bo Wu"))
    marked = [essay("Ana Ruiz", mark="5"), essay("Bo Wu", "", mark="3")]
    assert intake.bring_in(teacher, SETUP, ["A"], marked).marked == 2
    book = open_markbook(teacher, book.assignment.id)
    assert [(w.number, w.marks["overall"].value) for w in book.latest] == [(1, "5"), (1, "3")]


def test_a_blank_never_supersedes_an_essay(teacher):
    bring(teacher, essay("Ana Ruiz"))
    assert drafts(teacher, bring(teacher, essay("Ana Ruiz", ""))) == [("Ana Ruiz", ["One essay."])]


@pytest.mark.parametrize("name", ["Ben Lee", "Ana Ruiz", "Ana"])
def test_an_id_and_one_shared_word_are_not_enough(teacher, name):
    intake.add_students(teacher, "A", [Student(name="Ana Lee", student_id="1")])
    [found] = intake.preview(teacher, ["A"], [essay(name, student_id="1")], None).matches
    assert found.pupil is None


def test_a_sheets_row_numbers_do_not_outrank_its_names(teacher):
    bring(teacher, essay("Dan Lee", "A.", student_id="1"), essay("Dana Lee", "B.", student_id="2"))
    again = essay("Dana Lee", "B2.", student_id="1"), essay("Dan Lee", "A2.", student_id="2")
    assert drafts(teacher, bring(teacher, *again)) == [
        ("Dan Lee", ["A.", "A2."]),
        ("Dana Lee", ["B.", "B2."]),
    ]


@pytest.mark.parametrize(
    ("path", "heading", "owner"),
    [
        ("Animal Farm - River Song.txt", "", "River Song"),
        ("Julius Caesar - River Song.txt", "", None),
        ("songriver_draft/one.txt", "", "River Song"),
        ("20417 essay.txt", "", "Ana Lee"),
        ("Untitled.txt", "Ana Lee, period 3", "Ana Lee"),
        ("Ana Lee.txt", "River Song", None),
        ("Zoe Baker.txt", "With thanks to Ana Lee", None),
        ("Untitled.txt", "", None),
    ],
)
def test_every_part_of_the_path_and_the_heading_is_tried_on_the_roster(
    teacher, path, heading, owner
):
    intake.add_students(
        teacher, "A", [Student(name="Ana Lee", student_id="20417"), Student(name="River Song")]
    )
    essays = read_files([(path, f"{heading}\n\n{'It is so. ' * 9}".encode())]).essays
    [found] = intake.preview(teacher, ["A"], essays, None).matches
    assert (found.pupil and found.pupil.name, found.is_unsure) == (owner, owner is None)


def test_two_rows_can_be_one_new_student(teacher):
    rows = [essay("Ana Lee", "One.", email="a@x.org"), essay("ana lee", "Two.", email="A@x.org")]
    rows += [essay("Bo Wu", "One."), essay("Bo Wu", "Two.", is_in_doubt=True)]
    book = bring(teacher, *rows, choices={3: SameAs(2)})
    assert drafts(teacher, book) == [("Ana Lee", ["One.", "Two."]), ("Bo Wu", ["One.", "Two."])]


def test_an_essay_given_to_another_student_leaves_its_ids_behind(teacher):
    [bo] = bring(teacher, essay("Bo Wu")).pupils
    late = essay("Ana Lee", "Two.", canvas_id="31", moodle_id="7")
    [work] = bring(teacher, late, choices={0: bo.id}).latest
    assert (work.number, work.pupil.canvas_id, work.moodle_id) == (2, "", "")


@pytest.mark.parametrize("cell", ["-", "N/A", "Absent", "already handed in"])
def test_a_word_for_no_essay_hides_no_essay(teacher, cell):
    bring(teacher, essay("Ana Ruiz"))
    book = bring(teacher, essay("Ana Ruiz", cell))
    assert drafts(teacher, book) == [("Ana Ruiz", ["One essay."])]


@pytest.mark.parametrize(
    ("file", "opening", "writer"),
    [
        ("Essay about Ana Ruiz", "", None),
        ("Untitled", "My Best Friend Ana Ruiz", None),
        ("Untitled", "Ana Ruiz is my hero.", None),
        ("Untitled", "Last year Ana Ruiz moved next door.", None),
        ("Untitled", "Peer editor: Ana Ruiz", None),
        ("Sam Lee", "My Best Friend Ana Ruiz", "Sam Lee"),
        ("My Best Friend - Ana Ruiz", "", "Ana Ruiz"),
        ("Copy of Ana Ruiz", "", "Ana Ruiz"),
        ("Untitled", "My name is Ana Ruiz.", "Ana Ruiz"),
    ],
)
def test_an_essay_about_a_classmate_is_not_filed_under_them(teacher, file, opening, writer):
    intake.add_students(teacher, "A", [Student(name="Ana Ruiz"), Student(name="Sam Lee")])
    text = f"{opening}\n\nWe met on the first day of school, when the bus broke down in the rain."
    essays = read_files([(f"{file}.txt", text.encode())]).essays
    [found] = intake.preview(teacher, ["A"], essays, None).matches
    assert (found.pupil and found.pupil.name, found.is_unsure) == (writer, writer is None)
