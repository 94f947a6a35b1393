"""Choosing an assignment's rubric, and the teacher's own levels on a draft."""

from collections.abc import Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.errors import ChangedElsewhereError, RefusedError
from classroom.scales import Scale
from classroom.schemes import Criterion, MarkScheme
from classroom.storage.database import reading, writing
from classroom.storage.ownership import own_assignment, own_draft
from classroom.storage.records import Edits
from classroom.storage.tables import AssignmentRow, DraftRow

_CHANGED = "The rubric was changed meanwhile, so choose the level again."


def set_scheme(teacher: int, assignment_id: int, scheme: MarkScheme | None) -> None:
    """None goes back to the five traits. Levels that were given are kept, should it return."""
    with writing() as session:
        row = own_assignment(session, teacher, assignment_id)
        row.rubric = row.rubric.model_copy(update={"scheme": scheme})


def used_schemes(teacher: int) -> list[tuple[MarkScheme, str]]:
    """Each rubric once, the newest first, with the title of an assignment that has it."""
    query = select(AssignmentRow.rubric, AssignmentRow.title).filter_by(teacher_id=teacher)
    used: dict[MarkScheme, str] = {}
    with reading() as session:
        for rubric, title in session.execute(query.order_by(-AssignmentRow.id)):
            if rubric.scheme:
                used.setdefault(rubric.scheme, title)
    return list(used.items())


def set_levels(teacher: int, draft_id: int, levels: Mapping[str, str | None]) -> None:
    """By the criterion's name. None gives that row back to the model."""
    with writing() as session:
        draft = own_draft(session, teacher, draft_id)
        for name, level in levels.items():
            if level is not None and not _criterion(session, draft, name).level(level):
                raise ChangedElsewhereError(_CHANGED)
            if level != (draft.edits or Edits()).levels.get(name):
                _give(draft, name, level, None)


def set_points(teacher: int, draft_id: int, name: str, typed: str) -> None:
    """Within a level that is a range. The level follows from the points."""
    with writing() as session:
        draft = own_draft(session, teacher, draft_id)
        criterion = _criterion(session, draft, name)
        points = Scale(kind="points", out_of=criterion.most).read(typed).points
        level = next((level for level in criterion.levels if level.allows(points)), None)
        if level is None:
            raise RefusedError(f"No level of “{name}” is worth {points:g} points.")
        _give(draft, name, level.name, points)


def _criterion(session: Session, draft: DraftRow, name: str) -> Criterion:
    """A released draft is marked by the rubric that it was released with."""
    holder = draft.release or session.get_one(AssignmentRow, draft.assignment_id)
    scheme = holder.rubric.scheme
    if not (criterion := scheme and scheme.criterion(name)):
        raise ChangedElsewhereError(_CHANGED)
    return criterion


def _give(draft: DraftRow, name: str, level: str | None, points: float | None) -> None:
    edits = draft.edits or Edits()
    draft.edits = edits.but(
        levels={k: v for k, v in {**edits.levels, name: level}.items() if v is not None},
        points={k: v for k, v in {**edits.points, name: points}.items() if v is not None},
    )
