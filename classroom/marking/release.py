"""Releasing drafts to students. Only `refresh` and `take_back` let a released score move."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.errors import RefusedError
from classroom.marking import passing_on
from classroom.marking.markbook import Markbook, Work, markbook_of
from classroom.marking.work import worth_a_look
from classroom.storage.database import writing
from classroom.storage.ownership import own_assignment, own_draft
from classroom.storage.records import Release
from classroom.storage.summary import Summary
from classroom.storage.tables import AssignmentRow, DraftRow, StudentRow


def held_back(book: Markbook) -> list[Work]:
    return [work for work in book.latest if _is_due(work) and _is_held(work)]


def ready_to_release(book: Markbook) -> list[Work]:
    due = (work for work in book.latest if _is_due(work) and not work.waiting)
    return [work for work in due if work.scores and not _is_held(work) and not work.unscreened]


def release_ready(
    teacher: int,
    assignment_id: int,
    class_id: int | None = None,
    among: Collection[int] | None = None,
) -> int:
    """`among` are the drafts that the teacher saw counted, so that none slips in after them."""
    with writing() as session:
        book = markbook_of(session, own_assignment(session, teacher, assignment_id), class_id)
        ready = [work for work in ready_to_release(book) if among is None or work.id in among]
        for work in ready:
            _release(session, work)
            passing_on.pass_on(session, session.get_one(DraftRow, work.id))
    return len(ready)


def release_one(teacher: int, draft_id: int) -> None:
    with writing() as session:
        draft = own_draft(session, teacher, draft_id)
        _release(session, _work_on(session, draft))
        passing_on.pass_on(session, draft)
        draft.checked = True


def can_refresh(work: Work) -> bool:
    """Nothing but its own release may send an essay that needs care."""
    return work.outdated and not work.needs_care and not work.unscreened


def outdated(book: Markbook) -> list[int]:
    """The released drafts that `refresh` would change."""
    return [work.id for work in book.released if can_refresh(work)]


def refresh(teacher: int, assignment_id: int, draft_ids: Collection[int]) -> int:
    """Gives released drafts today's scores.

    One that has gained a flag or a doubtful fact goes back to the teacher. Gives how many did.
    """
    held = 0
    with writing() as session:
        book = markbook_of(session, own_assignment(session, teacher, assignment_id))
        for work in book.every:
            if work.id in draft_ids and can_refresh(work):
                draft = session.get_one(DraftRow, work.id)
                draft.release = draft.released_feedback = None
                if replace(work, release=None).needs_eye:
                    held += 1
                else:
                    _freeze(draft, work)
    return held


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
        work = _work_on(session, draft)
        if not _is_held(work) and not work.unscreened:
            _release(session, work)


def _is_due(work: Work) -> bool:
    return not work.release or work.edited_since_release


def _is_held(work: Work) -> bool:
    """One that needs care is held even when checked. A later draft waits until that is read."""
    return work.needs_eye or work.needs_care or work.after_unread_care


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
    levels = work.scores_today.levels if work.scores_today else {}
    draft.release = Release(
        scores=Summary.of(feedback).model_copy(update={"levels": levels}),
        rubric=work.rubric_today,
        edits=work.edits,
        for_learner=work.pupil.learning_english,
        is_brief=True,
    )
