"""The one way from an id in a request to a row: only through the teacher who owns it."""

from typing import TypeVar

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from classroom.errors import NotFoundError
from classroom.storage.tables import AssignmentRow, ClassRow, DraftRow, Numbered, StudentRow

Row = TypeVar("Row", bound=Numbered)


def own_class(session: Session, teacher: int, class_id: int) -> ClassRow:
    return _one(session, select(ClassRow).filter_by(id=class_id, teacher_id=teacher))


def own_student(session: Session, teacher: int, student_id: int) -> StudentRow:
    query = select(StudentRow).filter_by(id=student_id).join(ClassRow)
    return _one(session, query.filter_by(teacher_id=teacher))


def own_assignment(session: Session, teacher: int, assignment_id: int) -> AssignmentRow:
    return _one(session, select(AssignmentRow).filter_by(id=assignment_id, teacher_id=teacher))


def own_draft(session: Session, teacher: int, draft_id: int) -> DraftRow:
    query = select(DraftRow).filter_by(id=draft_id).join(AssignmentRow)
    return _one(session, query.filter_by(teacher_id=teacher))


def _one(session: Session, query: Select[Row]) -> Row:
    row = session.scalar(query)
    if row is None:
        raise NotFoundError
    return row
