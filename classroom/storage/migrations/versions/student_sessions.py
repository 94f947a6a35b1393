"""Adds students' sign-ins and versions, words passed on, and which drafts still need screening."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("drafts", sa.Column("passed_on", sa.Text))
    op.add_column(
        "drafts", sa.Column("unscreened", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_index("ix_drafts_unscreened", "drafts", ["unscreened"])
    op.execute("UPDATE drafts SET unscreened = (brief IS NOT NULL)")
    op.create_table(
        "student_logins",
        sa.Column("token_hash", sa.Text, primary_key=True),
        _link("student_logins", "student"),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "versions",
        sa.Column("id", sa.Integer, primary_key=True),
        _link("versions", "assignment"),
        _link("versions", "student"),
        _link("versions", "draft", nullable=True),
        sa.Column("kept_at", sa.DateTime, nullable=False),
        sa.Column("shelved", sa.Boolean, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )


def _link(table: str, parent: str, *, nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{parent}s.id", ondelete="CASCADE", name=f"fk_{table}_{parent}_id")
    return sa.Column(f"{parent}_id", sa.Integer, key, nullable=nullable, index=True)
