"""A quiz is several questions with one title and one total. Each is stored as an assignment."""

from uuid import uuid4

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.errors import RefusedError
from classroom.marking.assignments import (
    Assignment,
    Setup,
    bare,
    create,
    describe,
    questions_with,
    retitle,
    title_for,
    whole_title,
)
from classroom.scales import Scale
from classroom.storage.database import erasing, reading
from classroom.storage.ownership import own_assignment
from classroom.storage.records import Rubric
from classroom.storage.tables import AssignmentRow
from scoring.feedback import Task, Value
from scoring.task.understanding import understand
from scoring.text.words import count_words

USUAL_POINTS = 2.0
_A_SENTENCE, _TWO_SENTENCES = 15, 30


class QuizSetup(Value):
    questions: tuple[Setup, ...]
    title: str = ""


def as_question(task: Task, points: float) -> Setup:
    """It wants a short answer, unless its wording or its model answer says otherwise."""
    found = understand(task)
    if task.words is None and not found.is_short and not found.states_length:
        words = max(_A_SENTENCE, count_words(task.model_answer) or _TWO_SENTENCES)
        task = task.model_copy(update={"words": min(words, found.expected_words)})
    scale = Scale(kind="points", out_of=points)
    scale.check()
    return Setup(task=task, rubric=Rubric(scale=scale))


def find_quiz(teacher: int, setup: QuizSetup) -> list[Assignment]:
    """The questions of the newest quiz that asks the same, so that a second upload joins it."""
    with reading() as session:
        return [describe(session, row) for row in _same_quiz(session, teacher, setup)]


def rows_for(session: Session, teacher: int, setup: QuizSetup) -> list[AssignmentRow]:
    """Makes them if there are none."""
    if rows := _same_quiz(session, teacher, setup):
        return rows
    if len(setup.questions) < 2:
        raise RefusedError("Choose two questions or more, or take one column as the essay.")
    quiz = uuid4().hex
    # The last is made first, because every list puts the newest assignment on top.
    rows = [create(session, teacher, question) for question in reversed(setup.questions)][::-1]
    for number, row in enumerate(rows, start=1):
        row.quiz, row.question = quiz, number
    retitle(rows, title_for(setup.title, rows[0].task))
    return rows


def delete_question(teacher: int, assignment_id: int) -> None:
    """The others are numbered again."""
    with erasing() as session:
        row = own_assignment(session, teacher, assignment_id)
        title, others = whole_title(row), [q for q in questions_with(session, row) if q is not row]
        session.delete(row)
        for number, other in enumerate(others, start=1):
            other.question = number
        retitle(others, title)


def _same_quiz(session: Session, teacher: int, setup: QuizSetup) -> list[AssignmentRow]:
    asked = [bare(question.task.prompt) for question in setup.questions]
    firsts = select(AssignmentRow).filter_by(teacher_id=teacher, question=1)
    for first in session.scalars(firsts.order_by(-AssignmentRow.id)):
        if setup.title.strip() in ("", whole_title(first)):
            rows = questions_with(session, first)
            if [bare(row.task.prompt) for row in rows] == asked:
                return rows
    return []
