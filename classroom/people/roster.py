"""Classes, their students, and the codes that let students in."""

import secrets
from collections.abc import Collection, Sequence
from textwrap import wrap

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.errors import ChangedElsewhereError, RefusedError
from classroom.importing.uploads import Student
from classroom.storage.database import erasing, reading, writing
from classroom.storage.ownership import own_class, own_student
from classroom.storage.tables import ClassRow, StudentRow

# No 0, O, 1, I or L. Twelve of these make 59 bits.
_CODE_LETTERS, _CODE_LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 12
_COLUMNS = {"name": "name", "student_id": "school_id", "email": "email", "canvas_id": "canvas_id"}


class Pupil(Student):
    """A student on a roster."""

    id: int
    class_id: int
    class_name: str
    named: bool = True
    code: str = ""
    learning_english: bool = False

    @property
    def detail(self) -> str:
        """What tells two students with one name apart."""
        return self.student_id or self.email


def list_classes(teacher: int) -> dict[int, str]:
    query = select(ClassRow).filter_by(teacher_id=teacher).order_by(ClassRow.id)
    with reading() as session:
        return {row.id: row.name for row in session.scalars(query)}


def list_pupils(teacher: int, class_ids: Collection[int]) -> list[Pupil]:
    with reading() as session:
        return pupils_in(session, teacher, class_ids)


def pupils_in(session: Session, teacher: int, class_ids: Collection[int]) -> list[Pupil]:
    query = select(StudentRow, ClassRow.name).join(ClassRow)
    query = query.where(ClassRow.teacher_id == teacher, ClassRow.id.in_(class_ids))
    pupils = [
        Pupil(
            id=row.id,
            class_id=row.class_id,
            class_name=class_name,
            name=row.name,
            named=row.named,
            student_id=row.school_id,
            email=row.email,
            canvas_id=row.canvas_id,
            code="-".join(wrap(row.code, 4)) if row.code else "",
            learning_english=row.learning_english,
        )
        for row, class_name in session.execute(query)
    ]
    return sorted(pupils, key=lambda pupil: (pupil.name.casefold() * pupil.named, pupil.id))


def class_named(session: Session, teacher: int, name: str) -> ClassRow:
    """Makes the class if the teacher has none of that name."""
    name = _required(name, "A class")
    row = session.scalar(select(ClassRow).filter_by(teacher_id=teacher, name=name))
    if row is None:
        session.add(row := ClassRow(teacher_id=teacher, name=name))
        session.flush()
    return row


def add_class(teacher: int, name: str) -> int:
    with writing() as session:
        return class_named(session, teacher, name).id


def rename_class(teacher: int, class_id: int, name: str, was: str | None = None) -> None:
    name = _required(name, "A class")
    with writing() as session:
        row = own_class(session, teacher, class_id)
        _check_unchanged(row.name, was, name)
        if session.scalar(select(ClassRow).filter_by(teacher_id=teacher, name=name)) not in (
            None,
            row,
        ):
            raise RefusedError(f"You already have a class named {name}.")
        row.name = name


def delete_class(teacher: int, class_id: int) -> None:
    with erasing() as session:
        session.delete(own_class(session, teacher, class_id))


def change_pupil(teacher: int, pupil_id: int, details: Student, was: str | None = None) -> None:
    """Only the details that are passed. `was` is what a single one is meant to replace."""
    with writing() as session:
        row = own_student(session, teacher, pupil_id)
        for detail, typed in details.model_dump(include=set(_COLUMNS), exclude_unset=True).items():
            value = _required(typed, "A student") if detail == "name" else typed.strip()
            _check_unchanged(getattr(row, _COLUMNS[detail]), was, value)
            row.named = row.named or (detail == "name" and value != row.name)
            setattr(row, _COLUMNS[detail], value)


def set_learning_english(teacher: int, pupil_id: int, is_learning: bool) -> None:
    with writing() as session:
        own_student(session, teacher, pupil_id).learning_english = is_learning


def delete_pupil(teacher: int, pupil_id: int) -> None:
    with erasing() as session:
        session.delete(own_student(session, teacher, pupil_id))


def issue_codes(teacher: int, pupil_ids: Sequence[int], replacing: str | None = None) -> None:
    """A student's earlier code stops working. With `replacing`, only that code does, or none."""
    with writing() as session:
        for pupil_id in pupil_ids:
            row = own_student(session, teacher, pupil_id)
            if replacing is None or tidy_code(replacing) == (row.code or ""):
                row.code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def revoke_codes(teacher: int, pupil_ids: Sequence[int]) -> None:
    with writing() as session:
        for pupil_id in pupil_ids:
            own_student(session, teacher, pupil_id).code = None


def tidy_code(typed: str) -> str:
    return "".join(letter for letter in typed.upper() if letter in _CODE_LETTERS)


def pupil_with(code: str) -> int | None:
    with reading() as session:
        return session.scalar(select(StudentRow.id).filter_by(code=tidy_code(code)))


def _check_unchanged(stored: str, was: str | None, typed: str) -> None:
    if was is not None and stored not in (was, typed):
        raise ChangedElsewhereError(f"Another window changed this to “{stored}”.")


def _required(name: str, what: str) -> str:
    if not name.strip():
        raise RefusedError(f"{what} needs a name.")
    return name.strip()
