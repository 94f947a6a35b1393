"""Fills in the sheet that a teacher downloaded from Canvas or Moodle."""

import codecs
import html
import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from pydantic import Field

from classroom.exporting import canvas
from classroom.exporting.cells import csv_text
from classroom.exporting.contents import FilledGradebook, Grade, GradebookLine, Outcome
from classroom.exporting.pairing import pair_up
from classroom.importing.columns import guess_columns
from classroom.importing.formats import first_grid
from classroom.importing.sheets import label_of, students
from classroom.importing.tables import find_table
from classroom.importing.uploads import Student, UnreadableFileError
from scoring.feedback import Value

_AMOUNT = re.compile(r"([\d., ]{0,20}?)(?:([.,])(\d{1,2}))?")


class Instructions(Value):
    """The teacher's word on one sheet. Rows are known by their number in it."""

    column: str | None = None  # None is the assignment of the same title, or else a new one
    pairs: dict[int, int] = Field(default_factory=dict)  # a student's key, and their row
    replace: frozenset[int] = frozenset()  # the rows whose grade may be written over


class _Gradebook:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.grid = first_grid(name, data)
        self.table = find_table(name, self.grid)
        self.is_moodle = self.table.is_moodle_worksheet
        if not (self.table.is_canvas_gradebook or self.is_moodle):
            raise UnreadableFileError(
                f"{name} is neither a Canvas gradebook export nor a Moodle grading worksheet."
            )
        width = len(self.table.headers)
        self.headers = list(self.table.headers)
        self.header_row = self.table.header_row or 1
        self.rows = {
            number: cells + [""] * (width - len(cells)) for number, cells in self.grid.rows.items()
        }
        self.order = list(self.rows.values())
        wanted = canvas.POINTS_POSSIBLE.casefold()
        found = (cells for cells in self.order if cells[0].strip().casefold() == wanted)
        self.maximums = next(found, [canvas.POINTS_POSSIBLE] + [""] * (width - 1))

    def assignment_columns(self) -> list[str]:
        maximums = self.maximums[: len(self.headers)]
        return [] if self.is_moodle else canvas.assignments(self.headers, maximums)

    def cell(self, number: int, words: str) -> str:
        return self.table.rows[number].get(self.table.header(words) or "", "")

    def read(self, number: int, header: str) -> str:
        return self.rows[number][self.headers.index(header)].strip()

    def write(self, number: int, header: str, text: str) -> None:
        self.rows[number][self.headers.index(header)] = text

    def maximum(self, number: int, column: str) -> str:
        if not self.is_moodle:
            return self.maximums[self.headers.index(column)]
        if self.cell(number, "scale"):
            raise UnreadableFileError(
                f"{self.name} grades on a scale of words, so set the assignment to points in "
                "Moodle and download the worksheet again."
            )
        return self.cell(number, "maximum grade")

    def add_column(self, title: str) -> str:
        """Out of 100: Canvas divides by the maximum, so 3.7 of 6 would count as 62%."""
        header = canvas.new_header(title, self.headers)
        place = canvas.new_place(self.headers, self.maximums[: len(self.headers)])
        with_commas = any(re.fullmatch(r"[\d. ]+,\d\d", cell) for cell in self.maximums)
        if self.maximums not in self.order:
            self.order.insert(list(self.rows).index(self.header_row) + 1, self.maximums)
        for cells in self.order:
            cells.insert(place, "")
        self.headers.insert(place, header)
        self.maximums[place] = "100,00" if with_commas else "100"
        return header


def assignment_columns(name: str, data: bytes) -> list[str]:
    """The columns of a Canvas gradebook that could be filled. A Moodle worksheet has only one."""
    return _Gradebook(name, data).assignment_columns()


def fill_gradebook(
    name: str,
    data: bytes,
    grades: Mapping[int, Grade],
    *,
    title: str,
    others: Sequence[Student] = (),
    told: Instructions | None = None,
) -> FilledGradebook:
    """`others` are the students with no grade. A filled cell is kept unless `told` otherwise."""
    book, told = _Gradebook(name, data), told or Instructions()
    listed = students(book.table, guess_columns(book.table, essay=None))
    keys = list(grades)
    found = pair_up([*grades.values(), *others], listed)
    sure = {number: keys[place] for number, place in found.items() if place < len(keys)}
    unmatched = [key for key in keys if key not in sure.values()]
    paired = {told.pairs[key]: key for key in unmatched if told.pairs.get(key) in listed} | sure
    column = _column(book, title, told.column)
    lines, as_points = [], False
    for number, student in listed.items():
        before, points = book.read(number, column), ""
        outcome: Outcome = "ungraded"
        if number in paired:
            grade, maximum = grades[paired[number]], book.maximum(number, column)
            points, unchanged = _points(name, grade, maximum)
            as_points |= unchanged and grade.out_of != 100
            outcome = _outcome(book, number, before, points, number in told.replace)
            if outcome in ("written", "replaced"):
                book.write(number, column, points)
            if book.is_moodle and outcome in ("written", "replaced", "same"):
                _comment(book, number, grade.comment)
        lines.append(
            GradebookLine(
                number=number,
                listed=_describe(student),
                student=paired.get(number),
                before=before,
                grade=points,
                outcome=outcome,
            )
        )
    # Canvas counts a quoted empty cell as a change, and fails on a quote after a byte order mark.
    text = csv_text(book.order, book.grid.separator or ",", quote_all=book.is_moodle)
    marked = data.startswith(codecs.BOM_UTF8) and (book.is_moodle or not text.startswith('"'))
    return FilledGradebook(
        file_name=f"{PurePath(name).stem} (filled).csv",  # both systems import only CSV
        data=text.encode("utf-8-sig" if marked else "utf-8"),
        column=column,
        lines=tuple(lines),
        unmatched=tuple(unmatched),
        as_points=as_points,
    )


def _column(book: _Gradebook, title: str, chosen: str | None) -> str:
    if book.is_moodle:
        return book.table.header("grade") or ""
    columns = book.assignment_columns()
    if chosen and chosen not in columns:
        raise UnreadableFileError(f"{book.name} has no column “{chosen}”.")
    named = [chosen] if chosen else canvas.called(title, columns)
    if len(named) > 1:
        raise UnreadableFileError(
            f"{book.name} has {len(named)} assignments called “{title}”, so choose the column."
        )
    column = named[0] if named else book.add_column(title)
    header = book.read(book.header_row, column) or column
    book.write(book.header_row, column, canvas.importable(header))
    return column


def _outcome(book: _Gradebook, number: int, before: str, points: str, replace: bool) -> Outcome:
    if book.cell(number, "grade can be changed").casefold() == "no":
        return "locked"
    if not before:
        return "written"
    if _amount(before) == _amount(points):
        return "same"
    return "replaced" if replace else "kept"


def _comment(book: _Gradebook, number: int, comment: str) -> None:
    column = book.table.header("feedback comments")
    if column and comment and not book.read(number, column):
        markup = html.escape(comment, quote=False).replace("\n", "<br>")
        book.write(number, column, f"<p>{markup}</p>")  # Moodle stores this cell as HTML


def _describe(student: Student) -> str:
    participant = student.moodle_id and f"Participant {student.moodle_id}"
    name = label_of(student) or participant
    detail = student.student_id or student.email or student.canvas_id or participant
    return f"{name} ({detail})" if detail not in ("", name) else name


def _amount(cell: str) -> float | None:
    """Whichever decimal mark and thousands mark it is written with. A blank is zero."""
    found = _AMOUNT.fullmatch(cell.strip())
    if found is None:
        return None
    whole, _, fraction = found.groups(default="")
    return float(f"0{''.join(filter(str.isdecimal, whole))}.{fraction}")


def _points(name: str, grade: Grade, maximum: str) -> tuple[str, bool]:
    """On the gradebook's own maximum, with its own decimal mark, and whether that is the mark."""
    most = _amount(maximum)
    if most is None:
        raise UnreadableFileError(f"{name} gives “{maximum}” as the maximum, which is no number.")
    unchanged = most in (0, grade.out_of)
    points = f"{round(grade.points if unchanged else grade.percent * most / 100, 2):g}"
    with_comma = re.search(r",\d\d?$", maximum.strip())
    return points.replace(".", ",") if with_comma else points, unchanged
