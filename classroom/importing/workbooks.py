"""Turns each visible tab of an Excel workbook into rows of text, as the cells show."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

from classroom.importing.archives import library_errors, locked, open_zip
from classroom.importing.grids import Grid, filled
from classroom.importing.lettering import Look
from classroom.importing.limits import MAX_COLUMNS
from classroom.importing.text import check_text_size

_LEVELS = {"superscript": "sup", "subscript": "sub"}


def xlsx_grids(name: str, data: bytes) -> list[Grid]:
    from openpyxl import load_workbook  # slow to import

    parts = open_zip(name, data).infolist()
    check_text_size(name, sum(p.file_size for p in parts if not p.filename.startswith("xl/media/")))
    # The warnings are about styles, which do not matter here.
    with library_errors(name), warnings.catch_warnings(action="ignore"):
        saved, typed = (
            load_workbook(io.BytesIO(data), read_only=True, data_only=only, rich_text=only)
            for only in (True, False)
        )
        return [
            Grid(filled(name, _xlsx_rows(tab, formulas)), tab=tab.title)
            for tab, formulas in zip(saved.worksheets, typed.worksheets, strict=True)
            if tab.sheet_state == "visible"
        ]


def _xlsx_rows(saved: Any, typed: Any) -> Iterator[list[str]]:
    saved.reset_dimensions()  # some programs record the wrong size
    typed.reset_dimensions()
    for cells, formulas in zip(saved.iter_rows(), typed.iter_rows(values_only=True), strict=True):
        yield [_xlsx_cell(*pair) for pair in zip(cells[:MAX_COLUMNS], formulas, strict=False)]


def _xlsx_cell(cell: Any, formula: object) -> str:
    value = cell.value
    # Text that starts with "=" or "-" can end up as a formula that has no result.
    if isinstance(formula, str) and (
        cell.data_type == "e" or (value, cell.data_type) == (None, "n")
    ):
        value = formula
    if isinstance(value, list):
        value = "".join(map(_rich_text, value))
    if isinstance(value, str):  # Excel writes a carriage return as _x000D_
        return re.sub("_x(00[01][0-9A-F])_", lambda match: chr(int(match[1], 16)), value)
    return "" if value is None else _shown(value, cell.number_format)


def _rich_text(run: Any) -> str:
    if isinstance(run, str):
        return run
    font = run.font
    return Look(_LEVELS.get(font.vertAlign, ""), font.rFont or "", bool(font.strike)).shown(
        run.text
    )


def xls_grids(name: str, data: bytes) -> list[Grid]:
    import olefile
    import xlrd

    check_text_size(name, len(data))
    with library_errors(name):
        # xlrd would unpack it too, but can loop for ever on a damaged file.
        with olefile.OleFileIO(io.BytesIO(data)) as container:
            stream = container.openstream("Book" if container.exists("Book") else "Workbook").read()
        try:
            book = xlrd.open_workbook(
                file_contents=stream, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
            )
        except xlrd.XLRDError as error:
            if "encrypted" in str(error):
                raise locked(name) from error
            raise

        def shown(cell: Any) -> str:
            if cell.ctype == xlrd.XL_CELL_DATE:
                return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
            if cell.ctype != xlrd.XL_CELL_NUMBER:
                return cell.value if cell.ctype == xlrd.XL_CELL_TEXT else ""
            number_format = book.format_map[book.xf_list[cell.xf_index].format_key]
            return _shown(cell.value, number_format.format_str or "")

        return [
            Grid(filled(name, (list(map(shown, row)) for row in tab.get_rows())), tab=tab.name)
            for tab in book.sheets()
            if not tab.visibility
        ]


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in number_format:
            return f"{value * 100:g}%"
        if value == int(value):  # the id 007 is often the number 7 in the format 000
            padded = re.fullmatch("0{1,30}", number_format)
            return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return str(value)
