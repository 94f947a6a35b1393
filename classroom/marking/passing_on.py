"""The teacher's words on a draft that a newer one overtook go out with the newer one's release."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.marking.work import in_need_of_care
from classroom.storage.database import reading
from classroom.storage.records import Comment, Edits
from classroom.storage.tables import DraftRow

Words = tuple[int, str, str]  # the draft's id, what the teacher wrote, and the passage


def is_waiting(draft: DraftRow) -> bool:
    """Whether releasing a later draft would change what the student reads about this one."""
    return _unreleased(draft, _to_pass_on(draft)) != _unreleased(draft, draft.passed_on)


def pass_on(session: Session, released: DraftRow) -> None:
    """For the teacher's own releases. Instant feedback sends nothing that they have held back."""
    released.passed_on = None
    whose = {"assignment_id": released.assignment_id, "student_id": released.student_id}
    earlier = select(DraftRow).filter_by(**whose).where(DraftRow.number < released.number)
    for draft in session.scalars(earlier):
        draft.passed_on = _to_pass_on(draft)


def words_on(draft_ids: Collection[int], *, sent: bool) -> list[Words]:
    """Those that have been passed on, or else those that the next release would pass on."""
    if not draft_ids:
        return []
    with reading() as session:
        drafts = select(DraftRow).where(DraftRow.id.in_(draft_ids)).order_by(DraftRow.number)
        return [
            (draft.id, words.text, draft.text[at.start : at.end] if (at := words.passage) else "")
            for draft in session.scalars(drafts)
            for words in _unreleased(draft, draft.passed_on if sent else _to_pass_on(draft))
        ]


def _to_pass_on(draft: DraftRow) -> Edits | None:
    """Words on a draft that tells of harm go out only when that very draft is released."""
    needs_care = in_need_of_care(draft.brief, cleared=draft.care_cleared)
    return draft.passed_on if needs_care else draft.edits


def _unreleased(draft: DraftRow, edits: Edits | None) -> list[Comment]:
    released = _own_words(draft.release.edits if draft.release else None)
    return [words for words in _own_words(edits) if words not in released]


def _own_words(edits: Edits | None) -> list[Comment]:
    if edits is None:
        return []
    advice = [edits.went_well, *(step.message for step in edits.steps or () if not step.kind)]
    comments = [Comment(text=each.text, passage=each.passage) for each in edits.comments]
    return comments + [Comment(text=text) for text in advice if text]
