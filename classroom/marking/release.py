"""Releasing drafts to students. Only `refresh` and `take_back` let a released score move."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.errors import RefusedError
from classroom.marking.markbook import Markbook, Work, markbook_of, worth_a_look
from classroom.storage.database import writing
from classroom.storage.ownership import own_assignment, own_draft
from classroom.storage.records import Release
from classroom.storage.summary import Summary
from classroom.storage.tables import AssignmentRow, DraftRow, StudentRow


def ready_to_release(book: Markbook) -> list[Work]:
    return [
        work
        for work in book.latest
        if work.scores and not work.needs_eye and (not work.release or work.edited_since_release)
    ]


def release_ready(teacher: int, assignment_id: int, class_id: int | None = None) -> int:
    """Flagged drafts that the teacher has not checked stay behind."""
    with writing() as session:
        book = markbook_of(session, own_assignment(session, teacher, assignment_id), class_id)
        ready = ready_to_release(book)
        for work in ready:
            _release(session, work)
    return len(ready)


def release_one(teacher: int, draft_id: int) -> None:
    with writing() as session:
        draft = own_draft(session, teacher, draft_id)
        _release(session, _work_on(session, draft))
        draft.checked = True


def refresh(teacher: int, assignment_id: int, draft_ids: Collection[int]) -> None:
    """Gives released drafts today's scores. One that has gained a flag goes back to the teacher."""
    with writing() as session:
        book = markbook_of(session, own_assignment(session, teacher, assignment_id))
        for work in book.every:
            if work.id in draft_ids and work.outdated and work.model:
                draft = session.get_one(DraftRow, work.id)
                draft.release = draft.released_feedback = None
                if draft.checked or not worth_a_look(work.model.flags):
                    _freeze(draft, work)


def take_back(teacher: int, draft_ids: Collection[int]) -> None:
    with writing() as session:
        for draft_id in draft_ids:
            draft = own_draft(session, teacher, draft_id)
            draft.release = draft.released_feedback = None


def release_instantly(session: Session, draft: DraftRow) -> None:
    """For a student's own unflagged revision, if the teacher allows it and released one before."""
    scores = draft.brief
    if not draft.by_student or scores is None or worth_a_look(scores.flags):
        return
    earlier = select(DraftRow.id).filter_by(
        assignment_id=draft.assignment_id, student_id=draft.student_id
    )
    allowed = session.get_one(AssignmentRow, draft.assignment_id).policy.instant_feedback
    if allowed and session.scalar(earlier.where(DraftRow.release.is_not(None)).limit(1)):
        _release(session, _work_on(session, draft))


def _work_on(session: Session, draft: DraftRow) -> Work:
    assignment = session.get_one(AssignmentRow, draft.assignment_id)
    class_id = session.get_one(StudentRow, draft.student_id).class_id
    return markbook_of(session, assignment, class_id).find(draft.id)


def _release(session: Session, work: Work) -> None:
    draft = session.get_one(DraftRow, work.id)
    if work.release:
        draft.release = work.release.model_copy(update={"edits": work.edits})
    else:
        _freeze(draft, work)


def _freeze(draft: DraftRow, work: Work) -> None:
    if draft.waiting or draft.feedback is None:
        raise RefusedError("This essay is still being scored.")
    draft.released_feedback = feedback = work.adjust(draft.feedback)
    draft.release = Release(scores=Summary.of(feedback), rubric=work.rubric_today, edits=work.edits)
