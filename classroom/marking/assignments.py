"""What was set, for which classes, and how it is marked."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session, load_only

from classroom.errors import RefusedError
from classroom.people.roster import class_named
from classroom.storage.database import erasing, reading, writing
from classroom.storage.ownership import own_assignment
from classroom.storage.records import Permissions, Rubric
from classroom.storage.tables import AssignedRow, AssignmentRow, ClassRow
from scoring.feedback import LanguageCode, Task, TypeChoice, Value

_TASK_PARTS = {"prompt": "prompt", "model_answer": "model answer", "source": "reading"}
_OTHER_PARTS = {
    "words": "length expected",
    "key_points": "list of key points",
    "demands": "checklist",
}


class Setup(Value):
    task: Task
    title: str = ""
    rubric: Rubric = Rubric()
    is_sample: bool = False


class Quiz(Value):
    title: str
    questions: dict[int, str]  # each one's id as an assignment, and its prompt, in order


class Assignment(Setup):
    id: int
    policy: Permissions
    classes: dict[int, str]
    quiz: Quiz | None = None  # that it is a question of

    @property
    def number(self) -> int:
        """Which question it is."""
        return list(self.quiz.questions).index(self.id) + 1 if self.quiz else 1

    @property
    def whole_title(self) -> str:
        return self.quiz.title if self.quiz else self.title


def make_task(
    prompt: str,
    model_answer: str,
    source: str,
    grade: int,
    language: LanguageCode = "en",
    text_type: TypeChoice | None = None,
    **others: Any,
) -> Task:
    if not prompt.strip():
        raise RefusedError("Add the prompt, so that each essay can be checked against it.")
    try:
        return Task(
            prompt=prompt.strip(),
            model_answer=model_answer.strip(),
            source=source.strip(),
            grade=grade,
            language=language,
            text_type=text_type,
            **others,
        )
    except ValidationError as error:
        fault = error.errors()[0]
        part, most = _TASK_PARTS[str(fault["loc"][0])], fault["ctx"]["max_length"]
        raise RefusedError(f"The {part} is longer than the limit of {most:,} characters.") from None


def list_assignments(teacher: int) -> dict[int, str]:
    """Titles, the newest first. A quiz is listed once, by the id of its first question."""
    return {row.id: whole_title(row) for row in _listed(teacher) if (row.question or 1) == 1}


def list_questions(teacher: int) -> dict[int, str]:
    """As `list_assignments`, but with each question of a quiz."""
    return {row.id: row.title for row in _listed(teacher)}


def _listed(teacher: int) -> Sequence[AssignmentRow]:
    query = select(AssignmentRow).filter_by(teacher_id=teacher).order_by(-AssignmentRow.id)
    with reading() as session:
        wanted = load_only(AssignmentRow.title, AssignmentRow.question)
        return session.scalars(query.options(wanted)).all()


def questions_with(session: Session, row: AssignmentRow) -> list[AssignmentRow]:
    """All the questions of its quiz, in order, or else itself alone."""
    if row.quiz is None:
        return [row]
    query = select(AssignmentRow).filter_by(teacher_id=row.teacher_id, quiz=row.quiz)
    return list(session.scalars(query.order_by(AssignmentRow.question)))


def whole_title(row: AssignmentRow) -> str:
    return row.title.removesuffix(_which_question(row))


def retitle(rows: Sequence[AssignmentRow], title: str) -> None:
    for row in rows:
        row.title = title + _which_question(row)


def _which_question(row: AssignmentRow) -> str:
    return f", question {row.question}" if row.question else ""


def get_assignment(teacher: int, assignment_id: int) -> Assignment:
    with reading() as session:
        return describe(session, own_assignment(session, teacher, assignment_id))


def find_assignment(teacher: int, setup: Setup) -> Assignment | None:
    with reading() as session:
        row = same_as(session, teacher, setup)
        return describe(session, row) if row else None


def with_prompt_of(teacher: int, setup: Setup) -> dict[int, tuple[str, str]]:
    """The title of each assignment that may be this one again, and how its task differs."""
    query = select(AssignmentRow).filter_by(teacher_id=teacher, is_sample=False, quiz=None)
    with reading() as session:
        return {
            row.id: (row.title, _difference(row.task, setup.task))
            for row in session.scalars(query.order_by(-AssignmentRow.id))
            if bare(row.task.prompt) == bare(setup.task.prompt)
            and setup.title.strip() in ("", row.title)
        }


def bare(prompt: str) -> list[str]:
    return re.findall(r"\w+", prompt.casefold())


def _difference(stored: Task, typed: Task) -> str:
    field = next((name for name, value in stored if getattr(typed, name) != value), "prompt")
    part = (_TASK_PARTS | _OTHER_PARTS).get(field, field.replace("_", " "))
    if field == "prompt":
        return "other capitals or punctuation"
    if field in _OTHER_PARTS:
        return f"another {part}"
    if not getattr(stored, field):
        return f"no {part}"
    return f"another {part}" if getattr(typed, field) else f"a {part}"


def same_as(session: Session, teacher: int, setup: Setup) -> AssignmentRow | None:
    """The one that already sets this task, so that a second upload joins the first."""
    query = select(AssignmentRow).filter_by(teacher_id=teacher, quiz=None)
    for row in session.scalars(query.order_by(-AssignmentRow.id)):
        if row.task == setup.task and setup.title.strip() in ("", row.title):
            return row
    return None


def describe(session: Session, row: AssignmentRow) -> Assignment:
    classes = select(ClassRow).join(AssignedRow).filter_by(assignment_id=row.id)
    questions = {each.id: each.task.prompt for each in questions_with(session, row)}
    return Assignment(
        quiz=Quiz(title=whole_title(row), questions=questions) if row.quiz else None,
        id=row.id,
        title=row.title,
        is_sample=row.is_sample,
        task=row.task,
        rubric=row.rubric,
        policy=row.policy,
        classes={found.id: found.name for found in session.scalars(classes.order_by(ClassRow.id))},
    )


def create(session: Session, teacher: int, setup: Setup) -> AssignmentRow:
    row = AssignmentRow(
        teacher_id=teacher, **dict(setup) | {"title": title_for(setup.title, setup.task)}
    )
    session.add(row)
    session.flush()
    return row


def assign(session: Session, row: AssignmentRow, class_names: Sequence[str]) -> list[int]:
    if not class_names:
        raise RefusedError("Choose a class, or type the name of a new one.")
    class_ids = [class_named(session, row.teacher_id, name).id for name in class_names]
    for class_id in class_ids:
        session.merge(AssignedRow(assignment_id=row.id, class_id=class_id))
    return class_ids


def set_rubric(row: AssignmentRow, rubric: Rubric) -> None:
    rubric.scale.check()
    if not rubric.traits:
        raise RefusedError("Give at least one trait a weight above zero.")
    row.rubric = rubric


def change_policy(teacher: int, assignment_id: int, **changes: object) -> None:
    with writing() as session:
        for row in questions_with(session, own_assignment(session, teacher, assignment_id)):
            row.policy = Permissions.model_validate(dict(row.policy) | changes)


def delete_assignment(teacher: int, assignment_id: int) -> None:
    """Of a quiz, every question."""
    with erasing() as session:
        for row in questions_with(session, own_assignment(session, teacher, assignment_id)):
            session.delete(row)


def title_for(title: str, task: Task) -> str:
    opening = " ".join(task.prompt[:200].split())
    return title.strip() or (
        opening if len(opening) <= 60 else opening[:60].rsplit(" ", 1)[0] + "…"
    )
