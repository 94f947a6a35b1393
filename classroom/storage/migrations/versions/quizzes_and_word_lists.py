"""Adds quizzes, groups of like answers, a class's word list, and who is learning English."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("classes", sa.Column("word_list", sa.Text, nullable=False, server_default=""))
    op.add_column("students", _switch("learning_english"))
    op.add_column("assignments", sa.Column("quiz", sa.Text))
    op.add_column("assignments", sa.Column("question", sa.Integer))
    op.add_column("drafts", _switch("ungrouped"))
    op.add_column("drafts", _switch("kept_apart"))
    op.add_column("drafts", sa.Column("topic", sa.Text))
    op.create_index("ix_drafts_ungrouped", "drafts", ["ungrouped"])


def _switch(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
