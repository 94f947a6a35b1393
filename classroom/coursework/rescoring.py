"""Has stored drafts scored again, because their task changed or the teacher asked."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from classroom.errors import RefusedError
from classroom.jobs import queue
from classroom.marking.assignments import assign, questions_with, retitle, title_for
from classroom.storage.database import writing
from classroom.storage.ownership import own_assignment, own_draft
from classroom.storage.tables import AssignedRow, AssignmentRow, ClassRow, DraftRow, StudentRow
from scoring.feedback import Task


def set_task(
    session: Session, row: AssignmentRow, task: Task, title: str, class_names: Sequence[str]
) -> list[int]:
    """Gives the drafts to queue: a new task has every essay scored again."""
    questions = questions_with(session, row)
    for question in questions:
        _set_classes(session, question, class_names)
    drafts = mark_waiting(session, DraftRow.assignment_id == row.id) if task != row.task else []
    row.task = task
    retitle(questions, title_for(title, questions[0].task))
    return drafts


def _set_classes(session: Session, row: AssignmentRow, class_names: Sequence[str]) -> None:
    kept = assign(session, row, class_names)
    with_work = select(ClassRow.name).join(StudentRow).join(DraftRow)
    with_work = with_work.where(DraftRow.assignment_id == row.id, ClassRow.id.not_in(kept))
    if name := session.scalar(with_work.limit(1)):
        raise RefusedError(f"{name} has handed in essays for this assignment, so it must stay.")
    dropped = AssignedRow.class_id.not_in(kept)
    session.execute(delete(AssignedRow).filter_by(assignment_id=row.id).where(dropped))


def rescore(teacher: int, assignment_id: int, draft_id: int | None = None) -> None:
    with writing() as session:
        questions = questions_with(session, own_assignment(session, teacher, assignment_id))
        which: ColumnElement[bool] = DraftRow.assignment_id.in_([row.id for row in questions])
        if draft_id is not None:
            which &= DraftRow.id == draft_id
        drafts = mark_waiting(session, which)
    queue.enqueue(drafts)


def clear_care(teacher: int, draft_id: int, *, cleared: bool = True) -> None:
    """The teacher's word that a draft tells of no danger, so it gets its feedback after all."""
    _overrule(teacher, draft_id, "care_cleared", cleared)


def score_whole_text(teacher: int, draft_id: int, *, whole: bool = True) -> None:
    """The teacher's word that what was set aside is part of the essay."""
    _overrule(teacher, draft_id, "scores_whole_text", whole)


def _overrule(teacher: int, draft_id: int, column: str, value: bool) -> None:
    with writing() as session:
        draft = own_draft(session, teacher, draft_id)
        if getattr(draft, column) == value:
            return
        setattr(draft, column, value)
        drafts = mark_waiting(session, DraftRow.id == draft.id)
    queue.enqueue(drafts)


def mark_waiting(session: Session, which: ColumnElement[bool]) -> list[int]:
    """Gives the drafts to queue once the session has committed."""
    change = update(DraftRow).where(which).values(waiting=True, tries=0, lease_until=None)
    return list(session.scalars(change.returning(DraftRow.id)))
