"""Marks each stored value as version 3, whose new keys all have defaults."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_COLUMNS = {
    "assignments": ("rubric", "policy", "task"),
    "drafts": ("edits", "passed_on", "brief", "release", "feedback", "released_feedback"),
}
_OLD, _NEW = '{"version":2,', '{"version":3,'


def upgrade() -> None:
    for name, columns in _COLUMNS.items():
        table = sa.table(name, *(sa.column(column, sa.Text) for column in columns))
        for column in table.columns:
            relabelled = _NEW + sa.func.substr(column, len(_OLD) + 1, type_=sa.Text)
            op.execute(sa.update(table).where(column.startswith(_OLD)).values({column: relabelled}))
