"""Pairs grades with a gradebook's rows, and only where there can be no doubt."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from classroom.importing.names import same_name, share_a_name
from classroom.importing.uploads import Student

_KEYS = ("canvas_id", "moodle_id", "student_id", "email", "name")  # the surest first
_UNNAMED = re.compile(r"Participant[ _]?\d*")  # under anonymous marking
_ROW_NUMBER = 3  # digits; an id this short proves little


def pair_up(students: Sequence[Student], rows: Mapping[int, Student]) -> dict[int, int]:
    """Maps a row's number to a position in `students`."""
    paired: dict[int, int] = {}
    for key in _KEYS:
        waiting = set(range(len(students))) - set(paired.values())
        pairs = [
            (number, position)
            for number in rows.keys() - paired.keys()
            for position in waiting
            if _agree(key, students[position], rows[number])
        ]
        per_row = Counter(number for number, _ in pairs)
        per_student = Counter(position for _, position in pairs)
        paired |= {n: position for n, position in pairs if per_row[n] == per_student[position] == 1}
    return paired


def _compare(key: str, one: Student, other: Student) -> bool | None:
    """None if either lacks the key."""
    first, second = (str(getattr(student, key)).casefold() for student in (one, other))
    if not (first and second):
        return None
    # Opening a sheet in Excel turns 007 into 7.
    return same_name(first, second) if key == "name" else first.lstrip("0") == second.lstrip("0")


def _agree(key: str, student: Student, row: Student) -> bool:
    if not _compare(key, student, row):
        return False
    has_name = student.name not in ("", student.student_id, student.email)
    # Moodle numbers groups and participants apart, so a group's number is often somebody else's.
    if key == "moodle_id" and has_name and not _UNNAMED.fullmatch(student.name):
        return bool(_compare("name", student, row) or _compare("email", student, row))
    # A teacher's own numbering can coincide with the school's ids, or differ from them.
    if key == "student_id" and has_name:
        alike = share_a_name if len(row.student_id.lstrip("0")) > _ROW_NUMBER else same_name
        return alike(student.name, row.name) and _compare("canvas_id", student, row) is None
    surer = _KEYS[:2] if key == "email" else _KEYS[: _KEYS.index(key)]
    return all(_compare(other, student, row) is not False for other in surer)
