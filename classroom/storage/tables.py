"""What is stored. Every change here needs a migration."""

from datetime import UTC, datetime

from sqlalchemy import (
    Dialect,
    ForeignKey,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from classroom.storage.records import Edits, Permissions, Release, Rubric
from classroom.storage.summary import Summary
from classroom.storage.versioned import Json
from scoring.feedback import Feedback, Task


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


class Words(TypeDecorator[str]):
    """PostgreSQL refuses NUL, so it is swapped one for one, and every offset holds."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\N{REPLACEMENT CHARACTER}")


class Base(DeclarativeBase):
    # Named constraints can be altered by a later migration.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map = {str: Words}  # noqa: RUF012


# An old link or queued job must never reach a newer row that was given the same id.
_FRESH_IDS = {"sqlite_autoincrement": True}


class Numbered(Base):
    __abstract__ = True
    __table_args__: object = _FRESH_IDS
    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


def _part_of(table: str, *, key: bool = False) -> Mapped[int]:
    owner = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return mapped_column(owner, index=not key, primary_key=key)


class TeacherRow(Numbered):
    """The first one owns whatever is made with sharing off, and has no name until it is shared."""

    __tablename__ = "teachers"
    username: Mapped[str | None] = mapped_column(unique=True)
    password_hash: Mapped[str | None]


class LoginRow(Base):
    __tablename__ = "logins"
    token_hash: Mapped[str] = mapped_column(primary_key=True)
    teacher_id: Mapped[int] = _part_of("teachers")
    expires_at: Mapped[datetime]


class AttemptRow(Numbered):
    """A sign-in that has not succeeded."""

    __tablename__ = "attempts"
    username_hash: Mapped[str]
    address: Mapped[str]
    made_at: Mapped[datetime] = mapped_column(default=now)


class ClassRow(Numbered):
    __tablename__ = "classes"
    teacher_id: Mapped[int] = _part_of("teachers")
    name: Mapped[str]
    word_list: Mapped[str] = mapped_column(default="", server_default="")  # with spaces between


class StudentRow(Numbered):
    __tablename__ = "students"
    class_id: Mapped[int] = _part_of("classes")
    name: Mapped[str]
    named: Mapped[bool] = mapped_column(default=True)
    school_id: Mapped[str] = mapped_column(default="")
    email: Mapped[str] = mapped_column(default="")
    canvas_id: Mapped[str] = mapped_column(default="")
    code: Mapped[str | None] = mapped_column(unique=True)
    learning_english: Mapped[bool] = mapped_column(default=False, server_default=false())


class StudentLoginRow(Base):
    """It holds only while the student's code is still the one that opened it."""

    __tablename__ = "student_logins"
    token_hash: Mapped[str] = mapped_column(primary_key=True)
    student_id: Mapped[int] = _part_of("students")
    code: Mapped[str]
    expires_at: Mapped[datetime]


class AssignmentRow(Numbered):
    __tablename__ = "assignments"
    teacher_id: Mapped[int] = _part_of("teachers")
    title: Mapped[str]
    is_sample: Mapped[bool] = mapped_column(default=False)
    rubric: Mapped[Rubric] = mapped_column(Json(Rubric), default=Rubric())
    policy: Mapped[Permissions] = mapped_column(Json(Permissions), default=Permissions())
    task: Mapped[Task] = mapped_column(Json(Task))
    # Each question of a quiz is a row. They share a random key, and are numbered from 1.
    quiz: Mapped[str | None]
    question: Mapped[int | None]


class AssignedRow(Base):
    __tablename__ = "assigned"
    assignment_id: Mapped[int] = _part_of("assignments", key=True)
    class_id: Mapped[int] = _part_of("classes", key=True)


class UnsentRow(Base):
    """What a student has typed and not handed in."""

    __tablename__ = "unsent"
    assignment_id: Mapped[int] = _part_of("assignments", key=True)
    student_id: Mapped[int] = _part_of("students", key=True)
    text: Mapped[str]


class DraftRow(Numbered):
    """Its text never changes. The long columns come last and load only when asked for."""

    __tablename__ = "drafts"
    __table_args__ = (UniqueConstraint("assignment_id", "student_id", "number"), _FRESH_IDS)
    assignment_id: Mapped[int] = _part_of("assignments")
    student_id: Mapped[int] = _part_of("students")
    number: Mapped[int]
    by_student: Mapped[bool] = mapped_column(default=False)
    moodle_id: Mapped[str] = mapped_column(default="")
    handed_in_at: Mapped[datetime] = mapped_column(default=now)
    waiting: Mapped[bool] = mapped_column(default=True, index=True)
    tries: Mapped[int] = mapped_column(default=0)
    lease_until: Mapped[datetime | None]
    checked: Mapped[bool] = mapped_column(default=False)
    opened: Mapped[bool] = mapped_column(default=False, server_default=false())  # by the teacher
    care_cleared: Mapped[bool] = mapped_column(default=False, server_default=false())
    scores_whole_text: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Scored, but not yet read by the care screen.
    unscreened: Mapped[bool] = mapped_column(default=False, server_default=false(), index=True)
    # Scored since the answers to its question were last sorted by what they say.
    ungrouped: Mapped[bool] = mapped_column(default=False, server_default=false(), index=True)
    topic: Mapped[str | None]  # the number of its group of like answers, then any name for it
    kept_apart: Mapped[bool] = mapped_column(
        default=False, server_default=false()
    )  # by the teacher
    edits: Mapped[Edits | None] = mapped_column(Json(Edits))
    passed_on: Mapped[Edits | None] = mapped_column(Json(Edits))  # with a later draft's release
    brief: Mapped[Summary | None] = mapped_column(Json(Summary))
    release: Mapped[Release | None] = mapped_column(Json(Release))
    text: Mapped[str] = mapped_column(deferred=True)
    feedback: Mapped[Feedback | None] = mapped_column(Json(Feedback), deferred=True)
    released_feedback: Mapped[Feedback | None] = mapped_column(Json(Feedback), deferred=True)


class VersionRow(Numbered):
    """Typing that other typing replaced. It is deleted with the draft that it led to."""

    __tablename__ = "versions"
    assignment_id: Mapped[int] = _part_of("assignments")
    student_id: Mapped[int] = _part_of("students")
    draft_id: Mapped[int | None] = mapped_column(
        ForeignKey("drafts.id", ondelete="CASCADE"), index=True
    )
    kept_at: Mapped[datetime] = mapped_column(default=now)
    shelved: Mapped[bool] = mapped_column(default=False)  # in favour of a rival text
    text: Mapped[str]
