import csv
import io

import pytest

from classroom.coursework import intake, moving
from classroom.coursework.options import save_options
from classroom.errors import RefusedError
from classroom.exporting.runs import cut_into_runs
from classroom.importing import Submission
from classroom.jobs import leases
from classroom.marking import assignments, quizzes, release, review
from classroom.marking.quizzes import QuizSetup, as_question
from classroom.storage.backup import make_backup, restore_backup
from classroom.views import totals
from classroom.views.quiz_handbacks import quiz_handbacks
from classroom.web.downloads import FOR_TEACHERS, Order
from scoring.feedback import Task
from scoring.task.understanding import understand

FLOAT = Task(prompt="Why does ice float?", model_answer="Ice is less dense than water.")
SEASONS = Task(prompt="Explain the seasons.")
QUIZ = QuizSetup(questions=(as_question(FLOAT, 2), as_question(SEASONS, 3)), title="Check")
ANSWERS = {
    "Ana Lee": ("It is less dense than the water.", "The axis of the Earth is tilted."),
    "Ben Ox": ("", "The sun moves closer to us in summer."),
}


def hand_in(teacher, answers, quiz=QUIZ, **details):
    rows = [
        Submission(name=name, text="\n\n".join(own), answers=own, origin="test", **details)
        for name, own in answers.items()
    ]
    return intake.bring_in(teacher, quiz, ["A"], rows)


@pytest.fixture
def first(teacher, score_once):
    """The id of the first question."""
    tally = hand_in(teacher, ANSWERS)
    for draft, _ in leases.unclaimed():
        leases.score_draft(draft, score_once, pytest.fail)
    return tally.assignment_id


def mark(teacher, first, question, name, points):
    book = totals.open_questions(teacher, first)[question]
    [work] = [work for work in book.latest if work.pupil.name == name]
    review.set_marks(teacher, work.id, {"overall": book.assignment.rubric.scale.read(points)})
    return work.id


def test_a_question_is_short_unless_it_says_otherwise():
    essay = Task(prompt="Write an essay on the causes of the seasons.")
    assert [understand(as_question(t, 1).task).is_short for t in (SEASONS, essay)] == [True, False]


@pytest.mark.parametrize("named", [True, False])
def test_a_quiz_is_one_assignment_and_a_second_upload_adds_only_what_changed(teacher, named):
    key = hand_in(teacher, ANSWERS, named=named).assignment_id
    again = hand_in(teacher, ANSWERS, named=named)
    assert (again.assignment_id, again.new, again.unchanged) == (key, 0, 4)
    changed = hand_in(teacher, {"Ben Ox": ("It is light.", ANSWERS["Ben Ox"][1])}, key, named=named)
    assert (changed.revised, changed.unchanged) == (1, 1)
    assert assignments.list_assignments(teacher) == {key: "Check"}
    with pytest.raises(RefusedError, match="each of the 2"):
        hand_in(teacher, {"Cy Young": ("a", "b", "c")}, key)


def test_the_total_reaches_the_sheet_and_once_released_the_gradebook_and_the_student(
    teacher, first
):
    drafts = [mark(teacher, first, *given) for given in [(0, "Ana Lee", "2"), (1, "Ana Lee", "2.5"), (1, "Ben Ox", "1")]]  # fmt: skip
    review.add_comment(teacher, drafts[1], "Say what the tilt does.")
    sheet = FOR_TEACHERS["results"](teacher, Order(assignment=first, form="csv"))[1]
    rows = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))
    assert [(float(r["question_1"]), float(r["total"]), float(r["out_of"])) for r in rows] == [(2, 4.5, 5), (0, 1, 5)]  # fmt: skip

    assignments.change_policy(teacher, first, show_scores=True)
    release.release_one(teacher, drafts[0])
    books = totals.open_questions(teacher, first)
    [page] = quiz_handbacks(books, drafts)
    assert (totals.released_totals(books), page.scores) == ({}, ())
    assert "(2 of 2)" in page.text and "tilted" not in page.text

    for draft in drafts[1:]:
        release.release_one(teacher, draft)
    mark(teacher, first, 0, "Ana Lee", "0")  # not released
    books = totals.open_questions(teacher, first)
    ana, ben = totals.gradebook_grades(teacher, books[1]).values()
    assert (ana.points, ana.out_of, ana.percent, ben.points) == (4.5, 5, 90, 1)
    assert ana.comment == "Question 2: Say what the tilt does."
    assert totals.total_for_student(books[0].pupils[0].id, first) == "4.5 of 5"
    page = quiz_handbacks(books, drafts)[0]
    [note] = [note for note in page.passage_comments if "tilt does" in note.message]
    assert (page.scores[0].value, page.text[note.start : note.end]) == (
        "4.5 of 5",
        ANSWERS["Ana Lee"][1],
    )
    assert FOR_TEACHERS["printout"](teacher, Order(assignment=first))[1].startswith(b"%PDF")


def test_one_question_is_changed_or_deleted_and_the_rest_stay(teacher, first):
    draft = mark(teacher, first, 1, "Ana Lee", "3")
    second = totals.open_questions(teacher, first)[1].assignment.id
    changes = {"title": "Ticket", "classes": ["A", "B"], "model_answer": "Tilt.", "out_of": 6}
    assert save_options(teacher, second, changes, None)
    one, two = totals.open_questions(teacher, first)
    assert (one.assignment.title, len(one.assignment.classes)) == ("Ticket, question 1", 2)
    assert [work.waiting for work in (*one.latest, *two.latest)] == [False, False, True, True]
    assert two.find(draft).marks["overall"].long == "6 of 6"

    restore_backup(teacher, make_backup(teacher))
    [first] = assignments.list_assignments(teacher)
    quizzes.delete_question(teacher, first)
    [(left, title)] = assignments.list_questions(teacher).items()
    assert title == "Ticket, question 1"
    assignments.delete_assignment(teacher, left)
    assert assignments.list_questions(teacher) == {}


def test_a_question_with_no_model_answer_waits_for_the_teacher_and_a_blank_does_not(teacher, first):
    def ready():
        books = totals.open_questions(teacher, first)
        return [[work.pupil.name for work in release.ready_to_release(book)] for book in books]

    assert ready() == [["Ana Lee", "Ben Ox"], []]
    mark(teacher, first, 1, "Ben Ox", "0")
    assert ready()[1] == ["Ben Ox"]


def test_an_answer_in_small_letters_is_printed_below_its_question(teacher, first, score_once):
    hand_in(teacher, {"Cy Young": ("it is less dense", "the tilt")}, first)
    for draft, _ in leases.unclaimed():
        leases.score_draft(draft, score_once, pytest.fail)
    draft = mark(teacher, first, 0, "Cy Young", "2")
    release.release_one(teacher, draft)
    [page] = quiz_handbacks(totals.open_questions(teacher, first), [draft])
    assert cut_into_runs(page.text, [])[1].runs[0].text == "it is less dense"


def test_a_row_under_the_wrong_name_moves_with_all_of_its_answers(teacher, first):
    draft = mark(teacher, first, 1, "Ana Lee", "3")
    ana = totals.open_questions(teacher, first)[1].find(draft).pupil
    moving.move_essay(teacher, draft, ana.id, "Cy Young", whole_quiz=True)
    rows = totals.total_rows(totals.open_questions(teacher, first))
    assert [(row.pupil.name, all(row.works)) for row in rows] == [
        ("Ben Ox", True),
        ("Cy Young", True),
    ]
    assert rows[1].result.answers[1].points == 3
