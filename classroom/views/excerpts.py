"""Many essays' feedback at once, without the reasons, which take most of the time to load."""

from collections.abc import Collection

from sqlalchemy import func, select, type_coerce

from classroom.storage.database import reading
from classroom.storage.tables import DraftRow
from classroom.storage.versioned import Json
from scoring.feedback import Correction, Feedback, Note, SetAside, Value


class _Excerpt(Value):
    text: str
    corrections: tuple[Correction, ...]
    set_aside: tuple[SetAside, ...] = ()
    next_steps: tuple[Note, ...] = ()


def excerpts(draft_ids: Collection[int], *, as_released: bool = True) -> dict[int, Feedback]:
    """Only the text, corrections, steps and what is set aside."""
    stored = func.coalesce(DraftRow.released_feedback if as_released else None, DraftRow.feedback)
    query = select(DraftRow.id, type_coerce(stored, Json(_Excerpt, is_excerpt=True)))
    with reading() as session:
        return {
            key: Feedback(model_version="", word_count=0, **dict(excerpt))
            for key, excerpt in session.execute(query.where(DraftRow.id.in_(draft_ids)))
            if excerpt
        }
