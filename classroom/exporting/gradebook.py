"""Fills in the sheet that a teacher downloaded from Canvas or Moodle."""

import codecs
import html
import re
from collections.abc import Sequence
from pathlib import PurePath

from classroom.exporting.cells import as_text, csv_text
from classroom.exporting.contents import FilledGradebook, Grade
from classroom.exporting.pairing import pair_up
from classroom.importing.columns import guess_columns
from classroom.importing.formats import first_grid
from classroom.importing.headers import ASSIGNMENT, plain
from classroom.importing.sheets import label_of, students
from classroom.importing.tables import find_table
from classroom.importing.text import one_line
from classroom.importing.uploads import UnreadableFileError

_POINTS_POSSIBLE = "Points Possible"


class _Gradebook:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.grid = first_grid(name, data)
        self.table = find_table(name, self.grid)
        if not (self.table.is_canvas_gradebook or self.table.is_moodle_worksheet):
            raise UnreadableFileError(
                f"{name} is neither a Canvas gradebook export nor a Moodle grading worksheet."
            )
        width = len(self.table.headers)
        self.headers = list(self.table.headers)
        self.rows = {
            number: cells + [""] * (width - len(cells)) for number, cells in self.grid.rows.items()
        }
        self.order = list(self.rows.values())

    def assignment_columns(self) -> list[str]:
        is_canvas = self.table.is_canvas_gradebook
        return [header for header in self.headers if is_canvas and ASSIGNMENT.fullmatch(header)]

    def cell(self, number: int, words: str) -> str:
        return self.table.rows[number].get(self.table.header(words) or "", "")

    def write(self, number: int, header: str, text: str) -> None:
        self.rows[number][self.headers.index(header)] = text

    def points_possible(self) -> list[str]:
        """Canvas's row of maximums, which is added if the export lacks it."""
        for cells in self.order:
            if cells[0].strip().casefold() == _POINTS_POSSIBLE.casefold():
                return cells
        cells = [_POINTS_POSSIBLE] + [""] * (len(self.headers) - 1)
        self.order.insert(list(self.rows).index(self.table.header_row or 1) + 1, cells)
        return cells

    def add_column(self, title: str, out_of: float) -> None:
        """Before the totals that Canvas works out itself."""
        maximums = self.points_possible()
        totals = (place for place, cell in enumerate(maximums) if "read only" in cell)
        place = next(totals, len(self.headers))
        for cells in self.order:
            cells.insert(place, "")
        self.headers.insert(place, title)
        self.write(self.table.header_row or 1, title, title)
        maximums[place] = f"{out_of:g}"


def assignment_columns(name: str, data: bytes) -> list[str]:
    """The columns of a Canvas gradebook that could be filled. A Moodle worksheet has only one."""
    return _Gradebook(name, data).assignment_columns()


def fill_gradebook(
    name: str, data: bytes, grades: Sequence[Grade], *, title: str, column: str | None = None
) -> FilledGradebook:
    """In Canvas, fills `column`, else the assignment called `title`, else a new one."""
    book = _Gradebook(name, data)
    listed = students(book.table, guess_columns(book.table, essay=None))
    paired = pair_up(grades, listed)
    by_row = {number: grades[position] for number, position in paired.items()}
    if book.table.is_moodle_worksheet:
        column = _fill_moodle(book, by_row)
    else:
        column = column or _canvas_column(book, title, grades[0].out_of if grades else 100)
        _fill_canvas(book, by_row, column)
    text = csv_text(book.order, book.grid.separator or ",")
    return FilledGradebook(
        file_name=f"{PurePath(name).stem} (filled).csv",  # both systems import only CSV
        data=text.encode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"),
        column=column,
        filled=len(paired),
        unmatched=tuple(label_of(g) for at, g in enumerate(grades) if at not in paired.values()),
        ungraded=tuple(
            label_of(student) or f"Participant {student.moodle_id}"
            for number, student in listed.items()
            if number not in paired
        ),
    )


def _canvas_column(book: _Gradebook, title: str, out_of: float) -> str:
    title = one_line(title)
    named = [
        header
        for header in book.assignment_columns()
        if plain(header.rpartition(" (")[0]) == plain(title)
    ]
    if len(named) > 1:
        raise UnreadableFileError(
            f"{book.name} has {len(named)} assignments called “{title}”, so choose the column."
        )
    if named:
        return named[0]
    header = as_text(title)
    # Canvas reads a number in brackets at the end as the id of an existing assignment.
    if ASSIGNMENT.fullmatch(header) or header in book.headers:
        header += " essay"
    book.add_column(header, out_of)
    return header


def _fill_canvas(book: _Gradebook, grades: dict[int, Grade], column: str) -> None:
    if column not in book.headers:
        raise UnreadableFileError(f"{book.name} has no column “{column}”.")
    maximum = book.points_possible()[book.headers.index(column)]
    for number, grade in grades.items():
        book.write(number, column, _points(book.name, grade, maximum))


def _fill_moodle(book: _Gradebook, grades: dict[int, Grade]) -> str:
    column = book.table.header("grade") or ""
    comments = book.table.header("feedback comments")
    for number, grade in grades.items():
        if book.cell(number, "scale"):
            raise UnreadableFileError(
                f"{book.name} grades on a scale of words, so set the assignment to points in "
                "Moodle and download the worksheet again."
            )
        book.write(number, column, _points(book.name, grade, book.cell(number, "maximum grade")))
        if comments and grade.comment and not book.cell(number, "feedback comments"):
            markup = html.escape(grade.comment, quote=False).replace("\n", "<br>")
            book.write(number, comments, f"<p>{markup}</p>")  # Moodle stores this cell as HTML
    return column


def _points(name: str, grade: Grade, maximum: str) -> str:
    """On the gradebook's own maximum, with its own decimal mark."""
    number = re.fullmatch(r"([\d., ]*?)(?:([.,])(\d{1,2}))?", maximum.strip())
    if number is None:
        raise UnreadableFileError(f"{name} gives “{maximum}” as the maximum, which is no number.")
    whole, decimal_mark, fraction = number.groups(default="")
    most = float(f"0{''.join(filter(str.isdecimal, whole))}.{fraction}")
    points = grade.points if most in (0, grade.out_of) else grade.percent * most / 100
    return f"{round(points, 2):g}".replace(".", decimal_mark or ".")
