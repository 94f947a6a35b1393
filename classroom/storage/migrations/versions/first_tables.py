"""The first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    teachers = _numbered(
        "teachers",
        sa.Column("username", sa.Text),
        sa.Column("password_hash", sa.Text),
        sa.UniqueConstraint("username", name="uq_teachers_username"),
    )
    op.bulk_insert(teachers, [{"username": None}])
    op.create_table(
        "logins",
        *_required(token_hash=sa.Text),
        _owner("logins", "teacher_id", "teachers"),
        *_required(expires_at=sa.DateTime),
        sa.PrimaryKeyConstraint("token_hash", name="pk_logins"),
    )
    _numbered("attempts", *_required(username_hash=sa.Text, address=sa.Text, made_at=sa.DateTime))
    _numbered("classes", _owner("classes", "teacher_id", "teachers"), *_required(name=sa.Text))
    _numbered(
        "students",
        _owner("students", "class_id", "classes"),
        *_required(name=sa.Text, named=sa.Boolean),
        *_required(school_id=sa.Text, email=sa.Text, canvas_id=sa.Text),
        sa.Column("code", sa.Text),
        sa.UniqueConstraint("code", name="uq_students_code"),
    )
    _numbered(
        "assignments",
        _owner("assignments", "teacher_id", "teachers"),
        *_required(title=sa.Text, is_sample=sa.Boolean),
        *_required(rubric=sa.Text, policy=sa.Text, task=sa.Text),
    )
    op.create_table(
        "assigned",
        _owner("assigned", "assignment_id", "assignments"),
        _owner("assigned", "class_id", "classes"),
        sa.PrimaryKeyConstraint("assignment_id", "class_id", name="pk_assigned"),
    )
    op.create_table(
        "unsent",
        _owner("unsent", "assignment_id", "assignments"),
        _owner("unsent", "student_id", "students"),
        *_required(text=sa.Text),
        sa.PrimaryKeyConstraint("assignment_id", "student_id", name="pk_unsent"),
    )
    _numbered(
        "drafts",
        _owner("drafts", "assignment_id", "assignments"),
        _owner("drafts", "student_id", "students"),
        *_required(number=sa.Integer, by_student=sa.Boolean, moodle_id=sa.Text),
        *_required(handed_in_at=sa.DateTime, waiting=sa.Boolean, tries=sa.Integer),
        sa.Column("lease_until", sa.DateTime),
        *_required(checked=sa.Boolean),
        *(sa.Column(name, sa.Text) for name in ("edits", "brief", "release")),
        *_required(text=sa.Text),
        *(sa.Column(name, sa.Text) for name in ("feedback", "released_feedback")),
        sa.UniqueConstraint(
            "assignment_id", "student_id", "number", name="uq_drafts_assignment_id"
        ),
    )
    for table, column in [
        ("logins", "teacher_id"),
        ("classes", "teacher_id"),
        ("students", "class_id"),
        ("assignments", "teacher_id"),
        ("drafts", "assignment_id"),
        ("drafts", "student_id"),
        ("drafts", "waiting"),
    ]:
        op.create_index(f"ix_{table}_{column}", table, [column])


def _numbered(table: str, *parts: sa.schema.SchemaItem) -> sa.Table:
    key = sa.Column("id", sa.Integer, primary_key=True)
    return op.create_table(table, key, *parts, sqlite_autoincrement=True)


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _owner(table: str, column: str, parent: str) -> sa.Column[int]:
    link = sa.ForeignKey(f"{parent}.id", ondelete="CASCADE", name=f"fk_{table}_{column}")
    return sa.Column(column, sa.Integer, link, nullable=False)
