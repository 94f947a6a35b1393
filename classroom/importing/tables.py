"""Finds the header of a grid, and the rows under it that stand for students."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import median, median_high
from string import ascii_uppercase

from classroom.importing.grids import TOP_ROWS, Grid
from classroom.importing.headers import (
    ASSIGNMENT,
    count_roles,
    is_question,
    plain,
    role_of,
    suggests_essay,
)
from classroom.importing.text import is_email, one_line, tidy
from classroom.importing.uploads import UnreadableFileError

_NOT_A_STUDENT = re.compile(r"(?i)(points possible|(overall |group |class )?average|totals?):?")
_DIVIDER = re.compile(
    r"(?i)(period|block|class|section|grade|year|room|total( students)?):? \d{1,3} ?[a-z]?:?"
)


class Row(dict[str, str]):
    """By header. A short row is not padded, or one wide row would make them all wide."""

    def __missing__(self, header: str) -> str:
        return ""


@dataclass(frozen=True)
class Table:
    headers: tuple[str, ...]
    rows: dict[int, Row]  # by row number
    header_row: int | None
    header_is_guessed: bool

    def column(self, header: str) -> list[str]:
        """Its cells that are not blank."""
        return self._columns.get(header, [])

    @cached_property
    def _columns(self) -> dict[str, list[str]]:
        columns = defaultdict(list)
        for row in self.rows.values():
            for header, cell in row.items():
                if cell:
                    columns[header].append(cell)
        return columns

    def header(self, words: str) -> str | None:
        return self._by_words.get(words)

    def has(self, *words: str) -> bool:
        return all(map(self.header, words))

    @cached_property
    def roles(self) -> set[str | None]:
        return set(map(role_of, self.headers))

    @cached_property
    def _by_words(self) -> dict[str, str]:
        return {plain(header): header for header in reversed(self.headers)}

    @cached_property
    def is_canvas_quiz(self) -> bool:
        """Classic, or New Quizzes."""
        signs = ("sis id", "n correct", "sisid", "number of correct")
        return self.has("id", "attempt") and any(map(self.has, signs))

    @cached_property
    def is_canvas_gradebook(self) -> bool:
        """A school can hide the SIS columns from its teachers."""
        if self.has("student", "id", "section") and any(map(ASSIGNMENT.fullmatch, self.headers)):
            return True
        return self.has("id") and (self.has("sis login id") or self.has("sis user id"))

    @cached_property
    def is_moodle_quiz(self) -> bool:
        return self.has("first name") and (self.has("response 1") or self.has("started on"))

    @cached_property
    def is_moodle_worksheet(self) -> bool:
        return self.has("identifier", "grade", "last modified grade")

    @cached_property
    def is_microsoft_form(self) -> bool:
        return self.has("id", "start time", "completion time")


def find_table(name: str, grid: Grid) -> Table:
    rows = {number: [tidy(cell) for cell in cells] for number, cells in grid.rows.items()}
    if not rows:
        raise UnreadableFileError(f"{name} is empty.")
    first, has_header = _first_row(rows)
    titles = rows[first] if has_header else []
    body = {
        number: cells
        for number, cells in rows.items()
        if number >= first and cells != titles and not is_nobodys(cells)
    }
    if grid.separator:
        _check_widths(name, body, len(rows[first]))
    headers = _distinct(titles, max(map(len, [titles, *body.values()])))
    return Table(
        headers=headers,
        rows={number: Row(zip(headers, cells, strict=False)) for number, cells in body.items()},
        header_row=first if has_header else None,
        header_is_guessed=has_header
        and not count_roles(titles)
        and not any(map(suggests_essay, titles)),
    )


def _count_filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _first_row(rows: dict[int, list[str]]) -> tuple[int, bool]:
    """Where the table starts, below any title, and whether that row is a header."""
    top = dict(list(rows.items())[:TOP_ROWS])
    width = min(2, median_high(map(_count_filled, top.values())))
    wide = [n for n, cells in top.items() if _count_filled(cells) >= width]
    best = max(
        top,
        # A line such as "Name: | Ms Okoro" above the table is no header.
        key=lambda n: (
            count_roles(top[n]) if n in wide else 0,
            _count_filled(top[n]),
            not top[n][0].endswith(":"),
        ),
    )
    if best in wide and count_roles(top[best]):
        return best, True
    wide = [number for number in wide if not top[number][0].endswith(":")] or wide
    below = [cells for number, cells in top.items() if number > wide[0]]
    if _reads_as_header(top[wide[0]], below):
        return wide[0], True
    # Without a header, a short line above is a title, and a long one is an essay with no name.
    return min(n for n in top if n == wide[0] or len("".join(top[n])) > 200), False


def _reads_as_header(cells: list[str], below: list[list[str]]) -> bool:
    """For headers in unknown words: they are far shorter than the essays, and hold no data."""
    if not below or any(re.fullmatch(r"[\d.,/: -]+", cell) or is_email(cell) for cell in cells):
        return False
    longest = max(cells, key=len)
    usual = median(max(map(len, row)) for row in below)
    is_label = len(longest.split()) <= 4 and not longest.endswith((".", "!"))
    asks = is_question(longest) and longest.endswith("?")
    return (is_label or asks) and len(longest) < usual / 2


def is_nobodys(cells: list[str]) -> bool:
    """A row that sums the class up, or that heads a part of it, as "Period 2" does."""
    label = next(filter(None, cells), "")
    if _count_filled(cells) == 1 and _DIVIDER.fullmatch(label):
        return True
    return bool(_NOT_A_STUDENT.fullmatch(label)) and all(len(cell) < 40 for cell in cells)


def _check_widths(name: str, body: dict[int, list[str]], width: int) -> None:
    """A separator outside quotation marks would otherwise cut an essay short, unseen."""
    for number, cells in body.items():
        if any(cells[width:]):
            raise UnreadableFileError(
                f"{name} has more cells in row {number} than it has columns, so put quotation "
                "marks around that essay or save the sheet again as XLSX."
            )


def _distinct(titles: list[str], width: int) -> tuple[str, ...]:
    headers = []
    seen: Counter[str] = Counter()
    for position in range(width):
        title = one_line(titles[position]) if position < len(titles) else ""
        place = f"Column {_letters(position)}"
        headers.append(f"{title} ({place})" if title and seen[title] else title or place)
        seen[title] += 1
    return tuple(headers)


def _letters(position: int) -> str:
    before, last = divmod(position, 26)
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
