"""Puts the people in an upload on the roster, as matched or as the teacher chose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from classroom.errors import RefusedError
from classroom.importing.names import share_a_name
from classroom.importing.uploads import Student, Submission
from classroom.people.matching import (
    RosterMatch,
    could_be,
    has_real_name,
    identifiers,
    names_agree,
)
from classroom.people.roster import class_named
from classroom.storage.ownership import own_student
from classroom.storage.tables import StudentRow


@dataclass(frozen=True)
class SameAs:
    """The student of an earlier position in the upload."""

    index: int


# For each position in an upload: a student's id, or the name of the class that a new one joins.
Choice = int | str | SameAs
Choices = Mapping[int, Choice]


@dataclass(frozen=True)
class Newcomer:
    index: int  # where they first appear
    class_name: str


def destinations(
    people: Sequence[Student], matches: Sequence[RosterMatch], choices: Choices, first_class: str
) -> list[int | Newcomer]:
    """The teacher's choice outranks a match. Rows with one id make one new student."""
    found: list[int | Newcomer] = []
    holders: dict[tuple[str, str], int] = {}
    for index, (person, matched) in enumerate(zip(people, matches, strict=True)):
        choice = choices.get(index, matched.pupil.id if matched.pupil else first_class)
        if isinstance(choice, str):
            for earlier in (holders[key] for key in identifiers(person) if key in holders):
                if could_be(person, people[earlier]) and names_agree(person, people[earlier]):
                    choice = SameAs(earlier)
        if isinstance(choice, str):
            holders |= dict.fromkeys(identifiers(person), index)
            found.append(Newcomer(index, choice))
        else:
            found.append(found[choice.index] if isinstance(choice, SameAs) else choice)
    return found


def enrol(
    session: Session,
    teacher: int,
    first_class: str,
    people: Sequence[Student],
    matches: Sequence[RosterMatch],
    choices: Choices,
) -> list[StudentRow]:
    rows: list[StudentRow] = []
    for index, goes_to in enumerate(destinations(people, matches, choices, first_class)):
        person = people[index]
        if matches[index].is_unsure and index not in choices:
            raise RefusedError(f"Say who {person.name} is first.")
        if isinstance(goes_to, int):
            row = own_student(session, teacher, goes_to)
        elif goes_to.index < index:
            row = rows[goes_to.index]
        else:
            row = new_student(session, class_named(session, teacher, goes_to.class_name).id, person)
        # A file that the teacher gave to somebody else says nothing about them.
        matched = matches[index].pupil
        overruled = matched and matched.id != row.id
        if not overruled and (not has_real_name(person) or _may_describe(person, row)):
            _learn(row, person)
        rows.append(row)
    return rows


def new_student(session: Session, class_id: int, person: Student) -> StudentRow:
    named = person.named if isinstance(person, Submission) else True
    row = StudentRow(class_id=class_id, name=person.name.strip(), named=named)
    if not row.name:
        nameless = select(func.count(StudentRow.id)).filter_by(class_id=class_id, named=False)
        row.name = f"Essay {session.execute(nameless).scalar_one() + 1}"
    session.add(row)
    session.flush()
    return row


def _may_describe(person: Student, row: StudentRow) -> bool:
    return row.name in (row.email, row.school_id) or share_a_name(person.name, row.name)


def _learn(row: StudentRow, person: Student) -> None:
    """Fills the roster's blanks, and swaps a name such as "riveramaya" for a proper one."""
    makeshift = row.name in (row.email, row.school_id) or (
        row.name.islower() and " " not in row.name
    )
    if (
        makeshift
        and has_real_name(person)
        and " " in person.name
        and getattr(person, "named", True)
    ):
        row.name = person.name
    row.school_id = row.school_id or person.student_id
    row.email = row.email or person.email
    row.canvas_id = row.canvas_id or person.canvas_id
