"""One mark or comment for a whole group of answers, given to all of them or to none."""

from collections.abc import Collection, Iterator, Mapping

from sqlalchemy.orm import Session

from classroom.errors import RefusedError
from classroom.marking.review import short_enough
from classroom.marking.work import in_need_of_care
from classroom.scales import Mark
from classroom.storage.database import writing
from classroom.storage.ownership import own_draft
from classroom.storage.records import Comment, Edits
from classroom.storage.tables import DraftRow

Before = Mapping[int, tuple[Mark | None, bool]]  # each draft's mark, and whether it was checked


def mark_together(teacher: int, draft_ids: Collection[int], mark: Mark | None) -> Before:
    """None gives the scores back to the model. What it returns is for `restore_marks`."""
    before = {}
    with writing() as session:
        for draft, edits in _members(session, teacher, draft_ids):
            before[draft.id] = edits.marks.get("overall"), draft.checked
            _set_overall(draft, mark)
            draft.checked |= mark is not None
    return before


def restore_marks(teacher: int, before: Before) -> None:
    with writing() as session:
        for draft_id, (mark, checked) in before.items():
            draft = own_draft(session, teacher, draft_id)
            _set_overall(draft, mark)
            draft.checked &= checked


def comment_together(teacher: int, draft_ids: Collection[int], text: str) -> list[int]:
    """Gives the drafts that did not have this comment already."""
    if not text.strip():
        raise RefusedError("Write a comment first.")
    comment, gained = Comment(text=short_enough(text)), []
    with writing() as session:
        for draft, edits in _members(session, teacher, draft_ids):
            if comment not in edits.comments:
                draft.edits = edits.but(comments=(*edits.comments, comment))
                gained.append(draft.id)
    return gained


def remove_together(teacher: int, draft_ids: Collection[int], text: str) -> None:
    comment = Comment(text=text.strip())
    with writing() as session:
        for draft_id in draft_ids:
            draft = own_draft(session, teacher, draft_id)
            if edits := draft.edits:
                draft.edits = edits.but(comments=[c for c in edits.comments if c != comment])


def _members(
    session: Session, teacher: int, draft_ids: Collection[int]
) -> Iterator[tuple[DraftRow, Edits]]:
    """An answer that may tell of harm is never dealt with in a group."""
    for draft_id in draft_ids:
        draft = own_draft(session, teacher, draft_id)
        if not draft.waiting and not in_need_of_care(draft.brief, cleared=draft.care_cleared):
            yield draft, draft.edits or Edits()


def _set_overall(draft: DraftRow, mark: Mark | None) -> None:
    draft.edits = (draft.edits or Edits()).with_marks({"overall": mark})
