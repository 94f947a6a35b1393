"""Puts each stored value in a versioned envelope, and records more of a draft's review."""

import json
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

from classroom.errors import DamagedError

revision = "0002"
down_revision = "0001"

Fields = dict[str, Any]
# Version 1 kept a summary as a whole feedback with these left empty.
_EMPTIED = ("text", "corrections", "borrowed", "elements", "strength", "missing", "unsupported")


def _summary(brief: Fields) -> Fields:
    kept = {key: value for key, value in brief.items() if value or key not in _EMPTIED}
    del kept["next_steps"]  # wordless copies of the feedback's own
    return kept


def _release(release: Fields) -> Fields:
    return release | {"scores": _summary(release["scores"])}


_UPGRADES: dict[str, dict[str, Callable[[Fields], Fields]]] = {
    "assignments": {"rubric": dict, "policy": dict, "task": dict},
    "drafts": {
        "edits": dict,
        "brief": _summary,
        "release": _release,
        "feedback": dict,
        "released_feedback": dict,
    },
}


def upgrade() -> None:
    for name in ("opened", "care_cleared", "scores_whole_text"):
        op.add_column(
            "drafts", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.execute("UPDATE drafts SET opened = (checked OR edits IS NOT NULL)")
    for name, upgrades in _UPGRADES.items():
        _rewrite(sa.table(name, *map(sa.column, ["id", *upgrades])), upgrades)


def _rewrite(table: sa.TableClause, upgrades: dict[str, Callable[[Fields], Fields]]) -> None:
    connection = op.get_bind()
    # A row at a time, since a school's feedback does not fit in memory.
    for key in connection.scalars(sa.select(table.c.id)).all():
        row = connection.execute(sa.select(table).where(table.c.id == key)).mappings().one()
        try:
            values = {
                column: _enveloped(change(json.loads(row[column])))
                for column, change in upgrades.items()
                if row[column] is not None
            }
        except (ValueError, KeyError, TypeError, AttributeError):
            raise DamagedError(
                f"Row {key} of the stored {table.name} cannot be read, so nothing was upgraded: "
                "restore your latest backup into an empty data folder."
            ) from None
        if values:
            connection.execute(sa.update(table).where(table.c.id == key).values(values))


def _enveloped(value: Fields) -> str:
    return json.dumps({"version": 2, "value": value}, ensure_ascii=False, separators=(",", ":"))
