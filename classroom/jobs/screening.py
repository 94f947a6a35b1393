"""Screens drafts that were stored without it: by an older version, or after scoring failed."""

from collections.abc import Callable

from sqlalchemy import select

from classroom.storage.database import reading, writing
from classroom.storage.summary import Summary
from classroom.storage.tables import AssignmentRow, DraftRow
from scoring.care.holding import held
from scoring.feedback import Span, Task


def unscreened() -> list[int]:
    """Those that a release is waiting for come first. One that awaits scoring is screened then."""
    query = select(DraftRow.id).filter_by(unscreened=True, waiting=False)
    order = (DraftRow.release.is_not(None), DraftRow.id.desc())
    with reading() as session:
        return list(session.scalars(query.order_by(*order)))


def screen_draft(draft_id: int, find: Callable[[str, Task], tuple[Span, ...]]) -> None:
    """No score changes, and nor does anything that was released."""
    with reading() as session:
        draft = session.get(DraftRow, draft_id)
        if draft is None or not draft.unscreened:
            return
        text, task = draft.text, session.get_one(AssignmentRow, draft.assignment_id).task
    care_passages = find(text, task)
    with writing() as session:
        draft = session.get(DraftRow, draft_id)
        if draft is None or not draft.unscreened:
            return
        draft.unscreened = False
        if care_passages and draft.feedback and not draft.care_cleared:
            draft.feedback = feedback = held(draft.feedback, care_passages)
            draft.brief, draft.checked = Summary.of(feedback), False
