"""Reads a roster: a sheet, or a list that was typed or pasted."""

import re
from collections import Counter

from classroom.importing.columns import guess_columns
from classroom.importing.formats import first_grid
from classroom.importing.grids import Grid, csv_grid
from classroom.importing.headers import count_roles, role_of
from classroom.importing.likeness import Likeness, likeness
from classroom.importing.sheets import label_of, students
from classroom.importing.tables import find_table, is_nobodys
from classroom.importing.text import is_email, one_line, tidy
from classroom.importing.uploads import Student, UnreadableFileError

_CELL = re.compile(r"[\t;|,]")
_LIST_MARK = re.compile(r"^(\d{1,3}[.)]|[-•*]) ")
_ID = re.compile(r"#?[A-Za-z]{0,3}-?\d[\d-]*[A-Za-z]?")
_PASTED = "The pasted list"
_LONGEST_LINE = 1_000


def read_roster(name: str, data: bytes) -> tuple[Student, ...]:
    return _listed(name, first_grid(name, data))


def _listed(name: str, grid: Grid) -> tuple[Student, ...]:
    table = find_table(name, grid)
    found = students(table, guess_columns(table, essay=None)).values()
    if not found:
        raise UnreadableFileError(
            f"{name} has no column of students, so head that column “Name” or “Email”."
        )
    return tuple(
        each.model_copy(update={"name": label_of(each) or f"Participant {each.moodle_id}"})
        for each in found
    )


def read_pasted_roster(text: str) -> tuple[Student, ...]:
    lines = [line for line in tidy(text).split("\n") if line.strip()]
    first = _CELL.split(lines[0]) if lines else []
    if len(lines) > 1 and (count_roles(first) > 1 or (first[1:] and role_of(first[0]))):
        return _listed(_PASTED, csv_grid(_PASTED, "\n".join(lines).encode()))
    lines = [line for line in lines if not is_nobodys([line.strip()])]
    entries = [entry for line in lines for entry in _entries(line)]
    people = (_student(entry[:_LONGEST_LINE]) for entry in entries if not role_of(entry))
    return _without_shared_numbers([person for person in people if person.name])


def _without_shared_numbers(people: list[Student]) -> tuple[Student, ...]:
    """Where most students share their number with another, it is a grade or a year, and no id."""
    holders = Counter(number for number, _ in {(p.student_id, p.name) for p in people} if number)
    shared = {number: count for number, count in holders.items() if count > 1}
    if 2 * sum(shared.values()) <= holders.total():
        return tuple(people)
    width = max(map(len, shared)) + 1  # the one student in grade 10, among those in grade 9
    return tuple(
        p.model_copy(update={"student_id": ""}) if len(p.student_id) <= width else p for p in people
    )


def _entries(line: str) -> list[str]:
    """One line can list several: "Ana Lee, Bo Wu, Cy Young", or an email's recipients."""
    cells = re.split("[,;]", line)
    if len(cells) > 2 and all(len(c.split()) > 1 and not re.search(r"[\d@]", c) for c in cells):
        return cells
    return re.split("(?<=>)[,;]", line)


def _student(line: str) -> Student:
    email = ""
    numbers: list[str] = []
    names: dict[int, list[str]] = {}
    line = _LIST_MARK.sub("", line.strip())
    # Between tabs, a comma belongs to its cell, as in "Lee, Ana".
    for place, cell in enumerate(line.split("\t") if "\t" in line else _CELL.split(line)):
        words = one_line(re.sub('[<>"]', " ", cell)).split()
        if names and words[1:] and words[-1].isdecimal() and len(words[-1]) <= 2:
            continue  # such as "Period 3"
        for word in words:
            if is_email(bare := word.strip("()[]")):
                email = email or bare
            elif _ID.fullmatch(bare):
                numbers.append(bare.lstrip("#"))
            elif word not in "-–—":
                names.setdefault(place, []).append(word)
    student_id = max(numbers, key=len, default="")  # a row number or a grade level is shorter
    first = min(names, default=0)
    name, beside = (" ".join(names.get(place, [])) for place in (first, first + 1))
    # Cells side by side are the halves of one name, unless the first is whole already.
    if beside and "," not in name and likeness(name.split()) < Likeness.FULL_NAME:
        name += f" {beside}" if "\t" in line else f", {beside}"
    return Student(name=name or email or student_id, student_id=student_id, email=email)
