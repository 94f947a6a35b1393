"""Turns a CSV or XLSX file into rows of text, exactly as they stand."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

from classroom.importing.archives import damaged, open_zip
from classroom.importing.headers import count_roles
from classroom.importing.limits import MAX_COLUMNS, MAX_ESSAYS, MAX_TEXT_BYTES
from classroom.importing.text import check_text_size, decode
from classroom.importing.uploads import TooManyEssaysError, UnreadableFileError

TOP_ROWS = 30  # the header is among these
_SEPARATORS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]+')

csv.field_size_limit(MAX_TEXT_BYTES)


@dataclass(frozen=True)
class Grid:
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows; none is empty
    separator: str | None = None  # None in a workbook
    tab: str = ""


def csv_grid(name: str, data: bytes) -> Grid:
    text, separator = _text_and_separator(name, data)
    try:
        rows = _filled(name, _parse(text, separator, strict=True))
    except _BadQuoteError as error:
        # A program that writes tabs often leaves quotation marks as the student typed them.
        rows = _filled(name, (line.split("\t") for line in re.split("\r\n|\r|\n", text)))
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


def _filled(name: str, rows: Iterable[list[str]]) -> dict[int, list[str]]:
    filled = {}
    for number, cells in enumerate(rows, start=1):
        if any(cell.strip() for cell in cells):
            filled[number] = cells[:MAX_COLUMNS]
            if len(filled) > MAX_ESSAYS + TOP_ROWS:
                raise TooManyEssaysError(name)
    return filled


def xlsx_grids(name: str, data: bytes) -> list[Grid]:
    """One for each visible tab."""
    from openpyxl import load_workbook  # slow to import

    parts = open_zip(name, data).infolist()
    check_text_size(name, sum(p.file_size for p in parts if not p.filename.startswith("xl/media/")))
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            saved, typed = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=data_only).worksheets
                for data_only in (True, False)
            )
            return [
                Grid(_filled(name, _tab_rows(tab, formulas)), tab=tab.title)
                for tab, formulas in zip(saved, typed, strict=True)
                if tab.sheet_state == "visible"
            ]
    except UnreadableFileError:
        raise
    except Exception as error:  # openpyxl passes on whatever a broken part raises
        raise damaged(name) from error


def _tab_rows(saved: Any, typed: Any) -> Iterator[list[str]]:
    saved.reset_dimensions()  # some programs record the wrong size
    typed.reset_dimensions()
    for cells, formulas in zip(saved.iter_rows(), typed.iter_rows(values_only=True), strict=True):
        yield [_shown(*pair) for pair in zip(cells[:MAX_COLUMNS], formulas, strict=False)]


def _shown(cell: Any, formula: object) -> str:
    value = cell.value
    # Text that starts with "=" or "-" can end up as a formula that has no result.
    if isinstance(formula, str) and (
        cell.data_type == "e" or (value, cell.data_type) == (None, "n")
    ):
        value = formula
    if isinstance(value, str):  # Excel writes a carriage return as _x000D_
        return re.sub("_x(00[01][0-9A-F])_", lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in cell.number_format:
            return f"{value * 100:g}%"
        if value == int(value):  # the id 007 is often the number 7 in the format 000
            padded = re.fullmatch("0+", cell.number_format)
            return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return "" if value is None else str(value)
