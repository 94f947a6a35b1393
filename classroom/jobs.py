"""Scoring one draft under a lease, so that it is stored once however often it is tried."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import func, or_, select, update

from classroom.marking import in_brief
from classroom.release import release_instantly
from classroom.storage.database import reading, writing
from classroom.storage.ownership import own_assignment
from classroom.storage.tables import AssignmentRow, DraftRow, now
from scoring.downloads.part import MissingPartError
from scoring.feedback import Feedback, Task
from scoring.version import model_version
from scoring.words import count_words

LEASE = timedelta(minutes=5)
MOST_TRIES = 3
_log = logging.getLogger(__name__)


def score_draft(draft_id: int, score: Callable[[str, Task], Feedback]) -> None:
    """One try. After a failure, the sweep brings the draft back."""
    claimed = _claim(draft_id)
    if claimed is None:
        return
    text, task, tries, lease = claimed
    try:
        feedback = score(text, task) if tries <= MOST_TRIES else _failure(text)
    except Exception as error:
        _log.exception("Draft %s could not be scored.", draft_id)
        counted = tries - isinstance(error, MissingPartError)  # which is not the essay's fault
        with writing() as session:
            held = update(DraftRow).filter_by(id=draft_id, lease_until=lease)
            session.execute(held.values(lease_until=None, tries=counted))
    else:
        _store(draft_id, lease, feedback)


def unclaimed() -> list[tuple[int, bool]]:
    """Each draft that waits with no live lease, and whether a student is waiting for it."""
    free = or_(DraftRow.lease_until.is_(None), DraftRow.lease_until < now())
    query = select(DraftRow.id, DraftRow.by_student).where(DraftRow.waiting, free)
    with reading() as session:
        return [(row.id, row.by_student) for row in session.execute(query.order_by(DraftRow.id))]


def progress(teacher: int, assignment_id: int) -> tuple[int, int]:
    """How many drafts wait, and how many there are. Cheap enough to ask every second."""
    counts = select(func.count().filter(DraftRow.waiting), func.count(DraftRow.id))
    with reading() as session:
        mine = DraftRow.assignment_id == own_assignment(session, teacher, assignment_id).id
        waiting, total = session.execute(counts.where(mine)).one()
        return waiting, total


def drop_leases() -> None:
    """For start-up, when no other worker can be alive."""
    with writing() as session:
        session.execute(update(DraftRow).where(DraftRow.waiting).values(lease_until=None))


def _claim(draft_id: int) -> tuple[str, Task, int, datetime] | None:
    with writing() as session:
        draft = session.get(DraftRow, draft_id, with_for_update=True)
        if not draft or not draft.waiting or (draft.lease_until and draft.lease_until >= now()):
            return None
        # Counted now, so that an essay which takes the whole process down is given up on too.
        draft.tries += 1
        draft.lease_until = lease = now() + LEASE
        task = session.get_one(AssignmentRow, draft.assignment_id).task
        return draft.text, task, draft.tries, lease


def _store(draft_id: int, lease: datetime, feedback: Feedback) -> None:
    with writing() as session:
        draft = session.get(DraftRow, draft_id, with_for_update=True)
        if draft is None or draft.lease_until != lease:
            return
        before = draft.brief
        if before and not set(feedback.flags) <= set(before.flags):
            draft.checked = False
        draft.feedback, draft.brief = feedback, in_brief(feedback)
        draft.waiting, draft.lease_until = False, None
        if before is None:
            release_instantly(session, draft)


def _failure(text: str) -> Feedback:
    return Feedback(
        text=text,
        model_version=model_version(),
        word_count=count_words(text),
        flags=("scoring_failed",),
    )
