"""A quiz's questions read together: each student's total, as it stands and as it was released."""

from collections.abc import Sequence
from dataclasses import dataclass

from classroom.exporting.contents import Grade
from classroom.exporting.quiz_sheet import Earned, QuizResult, comments_on
from classroom.marking.assignments import questions_with
from classroom.marking.markbook import Markbook, Work, markbook_of
from classroom.people.roster import Pupil
from classroom.storage.database import reading
from classroom.storage.ownership import own_assignment
from classroom.storage.tables import AssignmentRow, StudentRow
from classroom.views import grades

_BLANK = ("empty",)


@dataclass(frozen=True)
class TotalRow:
    pupil: Pupil
    works: list[Work | None]  # the newest answer to each question
    result: QuizResult


def open_questions(teacher: int, assignment_id: int, class_id: int | None = None) -> list[Markbook]:
    with reading() as session:
        rows = questions_with(session, own_assignment(session, teacher, assignment_id))
        return [markbook_of(session, row, class_id) for row in rows]


def total_rows(books: Sequence[Markbook]) -> list[TotalRow]:
    """For everybody who has answered anything."""
    pupils = {pupil.id: (book, pupil) for book in books for pupil in book.pupils}
    rows = []
    for key, (first, pupil) in pupils.items():
        works = [book.drafts[key][-1] if key in book.drafts else None for book in books]
        if any(works):
            answers = tuple(map(_earned, books, works))
            rows.append(
                TotalRow(pupil, works, QuizResult(**grades.row_for(first, pupil), answers=answers))
            )
    return rows


def quiz_results(books: Sequence[Markbook]) -> list[QuizResult]:
    """Those who handed in nothing come last, with no total."""
    rows = total_rows(books)
    answered = {row.pupil.id for row in rows}
    nothing = tuple(Earned(points=None, out_of=_out_of(book)) for book in books)
    return [row.result for row in rows] + [
        QuizResult(**grades.row_for(books[0], pupil), answers=nothing)
        for pupil in books[0].missing
        if pupil.id not in answered
    ]


def released_totals(books: Sequence[Markbook]) -> dict[int, Grade]:
    """By student, once each of their answers has been released with a mark, or is blank."""
    given = [grades.grades(book) for book in books]
    totals = {}
    for row in total_rows(books):
        sent = [question.get(row.pupil.id) for question in given]
        answers = tuple(map(_as_released, books, row.works, sent))
        result = row.result.model_copy(update={"answers": answers})
        if (first := next(filter(None, sent), None)) and result.total is not None:
            total = {"points": result.total, "out_of": result.out_of, "percent": result.percent}
            totals[row.pupil.id] = first.model_copy(
                update=total | {"comment": comments_on(answers)}
            )
    return totals


def gradebook_grades(teacher: int, book: Markbook) -> dict[int, Grade]:
    """For a question of a quiz, they are the totals of the whole quiz."""
    if book.assignment.quiz is None:
        return grades.grades(book)
    totals = released_totals(open_questions(teacher, book.assignment.id))
    return {pupil.id: totals[pupil.id] for pupil in book.pupils if pupil.id in totals}


def total_for_student(pupil: int, assignment_id: int) -> str:
    """Empty until all of a quiz is released with its scores. The caller has checked access."""
    with reading() as session:
        row = session.get_one(AssignmentRow, assignment_id)
        if not (row.quiz and row.policy.show_scores):
            return ""
        class_id = session.get_one(StudentRow, pupil).class_id
        books = [markbook_of(session, each, class_id) for each in questions_with(session, row)]
    total = released_totals(books).get(pupil)
    return f"{total.points:g} of {total.out_of:g}" if total else ""


def _out_of(book: Markbook) -> float:
    return book.assignment.rubric.scale.out_of


def is_blank(work: Work | None) -> bool:
    return work is None or (work.model is not None and "empty" in work.model.flags)


def _earned(book: Markbook, work: Work | None) -> Earned:
    if work is None:
        return Earned.of(None, _out_of(book), _BLANK)
    comment = "\n".join(comment.text for comment in work.edits.comments if not comment.passage)
    return Earned.of(work.marks.get("overall"), _out_of(book), work.flags, comment)


def _as_released(book: Markbook, work: Work | None, sent: Grade | None) -> Earned:
    if sent:
        return Earned(points=sent.points, out_of=sent.out_of, comment=sent.comment)
    own_mark = work.marks.get("overall") if work else None
    is_nothing = is_blank(work) and not (own_mark and own_mark.points)
    return Earned(points=0 if is_nothing else None, out_of=_out_of(book))
