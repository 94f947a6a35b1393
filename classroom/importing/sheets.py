"""Reads the essays, or just the students, from a sheet."""

import re
from collections.abc import Sequence
from statistics import fmean

from classroom.importing.attempts import latest_attempts, lists_attempts
from classroom.importing.columns import (
    JOINER,
    canvas_id_column,
    essay_columns,
    essay_parts,
    guess_columns,
    suggested_prompt,
)
from classroom.importing.grids import Grid
from classroom.importing.headers import plain, suggests_essay
from classroom.importing.html import html_text, is_markup
from classroom.importing.questions import (
    check_one_question,
    find_questions,
    key_row,
    question_under,
)
from classroom.importing.tables import Row, Table, find_table
from classroom.importing.text import one_line
from classroom.importing.uploads import (
    ClassSet,
    Columns,
    Student,
    Submission,
    TooManyEssaysError,
    UnreadableFileError,
)

_NO_ID = re.compile(r"(?i)[-–—?.]+|#?n/a|none|unknown|idk|(i )?(don['’]?t know|forgot)|not sure")
_ESSAY_WORDS = 100


def read_sheet(name: str, grids: Sequence[Grid], chosen: Columns | None) -> list[ClassSet]:
    """Of a workbook, reads the tab most like a class's essays and any others laid out like it.

    That tab's columns describe them all.
    """
    tabs: list[tuple[Grid, ClassSet]] = []
    errors = []
    for grid in [grid for grid in grids if grid.rows] or [Grid({})]:
        try:
            tabs.append((grid, _read_table(name, find_table(name, grid), chosen or Columns())))
        except UnreadableFileError as error:
            errors.append(error)
    if not tabs:
        raise errors[0]
    main = max((tab for _, tab in tabs), key=_weight)
    layout, taken = _layout(main), []
    for grid, tab in tabs:
        if _layout(tab) != layout:
            note = f"The tab “{grid.tab}” of {name} was left out, as its columns differ."
            tab = ClassSet(problems=(note,))
        elif grid.is_cut_short:
            raise TooManyEssaysError(name)
        taken.append(main.model_copy(update={"essays": tab.essays, "problems": tab.problems}))
    return taken


def _weight(tab: ClassSet) -> float:
    """A log of thousands of short remarks holds more writing than a class, so rows count less."""
    lengths = [len(essay.text) * (10 if essay.named else 1) for essay in tab.essays]
    is_labelled = suggests_essay(_layout(tab)[0])
    return fmean(lengths or [0]) * min(len(lengths), 5) * (5 if is_labelled else 1)


def _layout(tab: ClassSet) -> tuple[str, bool]:
    essay_header = tab.columns.essay if tab.columns else None
    return plain(essay_header or ""), any(essay.named for essay in tab.essays)


def _read_table(name: str, table: Table, chosen: Columns) -> ClassSet:
    if not table.rows:
        raise UnreadableFileError(f"{name} has a header and no rows under it.")
    choices, questions = essay_columns(table), find_questions(name, table)
    written = [question.header for question in questions if question.is_written]
    fitting = _fitting(chosen, table)
    asked = tuple(_asked(name, table, typed) for typed in chosen.questions)
    if asked:
        fitting["essay"] = JOINER.join(asked)
        questions = tuple(question_under(name, table, header) for header in asked)
    elif not choices and len(written) > 1:
        choices = written
    essay = fitting.get("essay") or next(iter(choices), None)
    if essay is None:
        listed = ", ".join(f"“{header[:40]}”" for header in table.headers[:8])
        raise UnreadableFileError(
            f"{name} has no column of essays among {listed}, so head that column “Essay”."
        )
    columns = guess_columns(table, essay).model_copy(
        update={**fitting, "essay": essay, "questions": asked}
    )
    parts, key = list(asked) or essay_parts(table.headers, essay), key_row(table) if asked else None
    rows = {n: _essay(name, table, n, parts, columns) for n in table.rows if n != key}
    essays = latest_attempts(table, rows) if lists_attempts(table) else list(rows.values())
    problems = []
    if others := len(rows) - len(essays):
        were = "other attempt was" if others == 1 else "other attempts were"
        problems.append(
            f"Each student’s latest full answer in {name} was taken, and {others} {were} left out."
        )
    if key:
        problems.append(f"Row {key} of {name} was taken as the model answers, and not a student.")
    if table.header_is_guessed and not asked:
        problems.append(
            f"Row {table.header_row} of {name} was taken as the header, so if it is a student’s "
            "row, add the header “Name, Essay” above it."
        )
    anonymous = not students(table, columns)
    return ClassSet(
        essays=tuple(each for each in essays if each.text or each.named or anonymous),
        problems=tuple(problems),
        suggested_prompt=suggested_prompt(table, essay),
        headers=table.headers,
        columns=columns,
        essay_choices=tuple(choices) if len(choices) > 1 and not fitting.get("essay") else (),
        questions=questions,
        is_quiz=len(written) > 1 and not _is_one_essay(table, choices),
    )


def _asked(name: str, table: Table, typed: str) -> str:
    found = essay_parts(table.headers, typed)
    if len(found) != 1:
        raise UnreadableFileError(f"{name} has no column “{typed[:80]}”.")
    check_one_question(name, table, found[0])
    return found[0]


def _is_one_essay(table: Table, choices: Sequence[str]) -> bool:
    """With perhaps a question or two about it, or cut into its sections."""
    if len(choices) != 1:
        return False
    lengths = [len(cell.split()) for cell in table.column(choices[0])]
    return choices[0] not in table.headers or fmean(lengths or [0]) >= _ESSAY_WORDS


def _fitting(chosen: Columns, table: Table) -> dict[str, str | None]:
    """Several sheets can come at once, and a choice made for one may not fit another."""
    fitting: dict[str, str | None] = {}
    for role, typed in chosen.model_dump(exclude_unset=True, exclude={"questions"}).items():
        if typed is None:
            fitting[role] = None
        elif parts := essay_parts(table.headers, typed):
            fitting[role] = JOINER.join(parts) if role == "essay" else parts[0]
    return fitting if "essay" in fitting or not chosen.essay else {}


def _essay(name: str, table: Table, number: int, parts: list[str], columns: Columns) -> Submission:
    row = table.rows[number]
    student = _student(table, row, columns)
    label = label_of(student)
    answers = tuple(_writing(name, table, row[part]) for part in parts)
    return Submission(
        **{**student.model_dump(), "name": label or f"Row {number}"},
        text="\n\n".join(filter(None, answers)),
        answers=answers if columns.questions else (),
        origin=name,
        row=number,
        mark=row[columns.mark] if columns.mark else "",
        named=bool(label),
    )


def _writing(name: str, table: Table, cell: str) -> str:
    if table.is_moodle_quiz and cell == "-":
        return ""
    return html_text(name, cell) if table.is_moodle_worksheet or is_markup(cell) else cell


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
    participant = re.search(r"\d+$", cell(table.header("identifier"))[-40:])
    return Student(
        name=name or cell(columns.first_name) or cell(columns.last_name),
        student_id=_as_id(cell(columns.student_id)),
        email=cell(columns.email) if "@" in cell(columns.email) else "",  # Forms says "anonymous"
        canvas_id=_as_id(cell(canvas_id_column(table))),
        moodle_id=participant[0] if participant and table.is_moodle_worksheet else "",
    )


def _as_id(cell: str) -> str:
    """Programs that take an id for a number write 1007.0, or lose its digits as 1.2E+11."""
    if re.fullmatch(r"\d[.,]\d+[eE]\+\d+", cell) or _NO_ID.fullmatch(cell):
        return ""
    return whole[1] if (whole := re.fullmatch(r"(\d+)[.,]0", cell)) else cell
