"""Turns a CSV file into rows of text, exactly as they stand."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from classroom.importing.headers import count_roles
from classroom.importing.limits import MAX_COLUMNS, MAX_ESSAYS, MAX_TEXT_BYTES
from classroom.importing.text import check_text_size, decode
from classroom.importing.uploads import UnreadableFileError

TOP_ROWS = 30  # the header is among these
_MOST_ROWS = MAX_ESSAYS + TOP_ROWS
_LAST_ROW = 200_000  # a workbook may claim any number of empty rows
_SEPARATORS = ",;\t|"
_FENCE = re.compile(r"```\w*\r?\n")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]+')

csv.field_size_limit(MAX_TEXT_BYTES)


@dataclass(frozen=True)
class Grid:
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows; none is empty
    separator: str | None = None  # None in a workbook
    tab: str = ""

    @property
    def is_cut_short(self) -> bool:
        return len(self.rows) > _MOST_ROWS


def csv_grid(name: str, data: bytes) -> Grid:
    text, separator = _text_and_separator(name, data)
    try:
        rows = filled(name, _parse(text, separator, strict=True))
    except _BadQuoteError as error:
        # A program that writes tabs often leaves quotation marks as the student typed them.
        rows = filled(name, (line.split("\t") for line in re.split("\r\n|\r|\n", text)))
        if separator != "\t" or any(len(cells) == 1 for cells in rows.values()):
            raise UnreadableFileError(
                f"{name} has a stray or unclosed quotation mark in row {error.args[0]}, "
                "so fix that row or save the sheet again as XLSX."
            ) from error
    return Grid(rows, separator)


def is_sheet_saved_as_text(name: str, data: bytes) -> bool:
    """Excel gives a sheet with tabs the ending .txt."""
    text, separator = _text_and_separator(name, data)
    top = _top(text, separator)
    is_block = separator == "\t" and all(len(cells) > 1 and cells[0] for cells in top)
    return any(
        count_roles(cells) >= (1 if is_block else 2) and len(below) == len(cells)
        for cells, below in pairwise(top[:6])
    )


class _BadQuoteError(Exception):
    pass


def _parse(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    # Some sheets are typed by hand as: Ana, "Her essay".
    padded = bool(re.search(f'(?m)^[^"\r\n]*{re.escape(separator)} +"', text[:2000]))
    rows_read = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=strict):
            rows_read += 1
            yield row
    except csv.Error as error:
        raise _BadQuoteError(rows_read + 1) from error


def _top(text: str, separator: str) -> list[list[str]]:
    return list(islice(filter(any, _parse(text[:500_000], separator, strict=False)), TOP_ROWS))


def _text_and_separator(name: str, data: bytes) -> tuple[str, str]:
    """csv.Sniffer is misled by the commas in essays, so the known headers decide."""
    text = decode(name, data)
    if fence := _FENCE.match(text):  # a sheet copied from a chat
        text = text[fence.end() :].rstrip().removesuffix("```")
    if hint := _EXCEL_HINT.match(text):
        return text[hint.end() :], hint[1]

    def fit(separator: str) -> tuple[int, bool, float]:
        top = _top(text, separator) or [[]]
        width, rows = Counter(map(len, top)).most_common(1)[0]
        share = rows / len(top)
        known = max((count_roles(cells) for cells in top if len(cells) > 1), default=0)
        one_column = count_roles([separator.join(top[0])]) == 1 and len(top[0]) == 1
        return known, width > 1 and share > 0.5 and not one_column, share

    return text, max(_SEPARATORS, key=fit)


def filled(name: str, rows: Iterable[list[str]]) -> dict[int, list[str]]:
    """Stops one row past the most that an upload can hold."""
    found, size = {}, 0
    for number, row in enumerate(islice(rows, _LAST_ROW), start=1):
        cells = row[:MAX_COLUMNS]
        # A workbook can show one long text in any number of cells.
        check_text_size(name, size := size + sum(map(len, cells)) + len(cells))
        if any(cell.strip() for cell in cells):
            found[number] = cells
            if len(found) > _MOST_ROWS:
                break
    return found
