"""Reads the essays, or just the students, from a sheet."""

import re
from collections.abc import Sequence

from classroom.importing.columns import (
    canvas_id_column,
    essay_columns,
    guess_columns,
    suggested_prompt,
)
from classroom.importing.grids import Grid
from classroom.importing.headers import is_called, plain
from classroom.importing.html import html_text
from classroom.importing.tables import Row, Table, find_table
from classroom.importing.text import one_line
from classroom.importing.uploads import ClassSet, Columns, Student, Submission, UnreadableFileError


def read_sheet(name: str, grids: Sequence[Grid], chosen: Columns | None) -> ClassSet:
    """Of a workbook, reads the tab with the most writing and any others laid out like it."""
    tabs: dict[str, ClassSet] = {}
    errors = []
    for grid in [grid for grid in grids if grid.rows] or [Grid({})]:
        try:
            tabs[grid.tab] = _read_table(name, find_table(name, grid), chosen or Columns())
        except UnreadableFileError as error:
            errors.append(error)
    if not tabs:
        raise errors[0]
    main = max(
        tabs.values(), key=lambda tab: sum(len(e.text) * (10 if e.named else 1) for e in tab.essays)
    )
    essays: list[Submission] = []
    problems: list[str] = []
    for title, tab in tabs.items():
        if _layout(tab) == _layout(main):
            essays += tab.essays
            problems += tab.problems
        else:
            problems.append(f"The tab “{title}” of {name} was left out, as its columns differ.")
    return main.model_copy(update={"essays": tuple(essays), "problems": tuple(problems)})


def _layout(tab: ClassSet) -> tuple[str, bool]:
    essay_header = tab.columns.essay if tab.columns else None
    return plain(essay_header or ""), any(essay.named for essay in tab.essays)


def _read_table(name: str, table: Table, chosen: Columns) -> ClassSet:
    if not table.rows:
        raise UnreadableFileError(f"{name} has a header and no rows under it.")
    choices = essay_columns(table)
    fitting = _fitting(chosen, table)
    essay = fitting.get("essay") or next(iter(choices), None)
    if essay is None:
        listed = ", ".join(f"“{header[:40]}”" for header in table.headers[:8])
        raise UnreadableFileError(
            f"{name} has no column of essays among {listed}, so head that column “Essay”."
        )
    columns = guess_columns(table, essay).model_copy(update={**fitting, "essay": essay})
    rows, problems = _latest_attempts(name, table, essay)
    if table.header_is_guessed:
        problems.append(
            f"Row {table.header_row} of {name} was taken as the header, so if it is a student’s "
            "row, add the header “Name, Essay” above it."
        )
    essays = (_essay(name, table, number, row, columns) for number, row in rows.items())
    anonymous = not students(table, columns)
    return ClassSet(
        essays=tuple(each for each in essays if each.text or each.named or anonymous),
        problems=tuple(problems),
        suggested_prompt=suggested_prompt(table, essay),
        headers=table.headers,
        columns=columns,
        essay_choices=tuple(choices) if len(choices) > 1 and not fitting.get("essay") else (),
    )


def _fitting(chosen: Columns, table: Table) -> dict[str, str | None]:
    """Several sheets can come at once, and a choice made for one may not fit another."""
    fitting: dict[str, str | None] = {}
    for role, typed in chosen.model_dump(exclude_unset=True).items():
        if typed is None or typed in table.headers:
            fitting[role] = typed
        elif alike := [header for header in table.headers if is_called(header, typed)]:
            fitting[role] = alike[0]
    return fitting if "essay" in fitting or not chosen.essay else {}


def _latest_attempts(name: str, table: Table, essay: str) -> tuple[dict[int, Row], list[str]]:
    """Canvas lists every attempt at a quiz. A blank one never replaces one with writing."""
    user, attempt = table.header("id"), table.header("attempt")
    if not (table.is_canvas_quiz and user and attempt):
        return table.rows, []

    def recency(number: int) -> tuple[bool, int, int]:
        row = table.rows[number]
        return bool(row[essay]), int(row[attempt]) if row[attempt].isdecimal() else 0, -number

    latest = {table.rows[n][user] or n: n for n in sorted(table.rows, key=recency)}
    rows = {number: table.rows[number] for number in sorted(latest.values())}
    others = len(table.rows) - len(rows)
    were = "other attempt was" if others == 1 else "other attempts were"
    note = f"Each student’s latest answer in {name} was taken, and {others} {were} left out."
    return rows, [note] if others else []


def _essay(name: str, table: Table, number: int, row: Row, columns: Columns) -> Submission:
    student = _student(table, row, columns)
    text = row[columns.essay or ""]
    if table.is_moodle_quiz and text == "-":
        text = ""
    elif table.is_moodle_worksheet:
        text = html_text(text)
    label = label_of(student)
    return Submission(
        **{**student.model_dump(), "name": label or f"Row {number}"},
        text=text,
        origin=name,
        row=number,
        mark=row[columns.mark] if columns.mark else "",
        named=bool(label),
    )


def label_of(student: Student) -> str:
    return student.name or student.email or student.student_id or student.canvas_id


def students(table: Table, columns: Columns) -> dict[int, Student]:
    """By row number, for the rows that identify somebody."""
    found = {number: _student(table, row, columns) for number, row in table.rows.items()}
    return {
        number: student
        for number, student in found.items()
        # Canvas lists the account behind its Student View among the students.
        if (label_of(student) or student.moodle_id)
        and not (student.canvas_id and student.name == "Test Student")
    }


def _student(table: Table, row: Row, columns: Columns) -> Student:
    def cell(header: str | None) -> str:
        return one_line(row[header]) if header else ""

    name = cell(columns.name)
    if table.is_canvas_gradebook:
        name = " ".join(reversed(name.split(", ", 1)))
    if columns.first_name and columns.last_name:
        name = name or f"{cell(columns.first_name)} {cell(columns.last_name)}".strip()
    participant = re.search(r"\d+$", cell(table.header("identifier")))
    return Student(
        name=name or cell(columns.first_name) or cell(columns.last_name),
        student_id=cell(columns.student_id),
        email=cell(columns.email) if "@" in cell(columns.email) else "",  # Forms says "anonymous"
        canvas_id=cell(canvas_id_column(table)),
        moodle_id=participant[0] if participant and table.is_moodle_worksheet else "",
    )
