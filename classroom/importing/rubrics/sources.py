"""The tables in a file, each under the line that stands above it, as rows of text."""

import io
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt

from classroom.importing.archives import library_errors
from classroom.importing.docx import docx_tables
from classroom.importing.formats import SHEET_KINDS, Kind, grids_of
from classroom.importing.html import html_text
from classroom.importing.opendocument import odt_tables
from classroom.importing.text import decode, one_line
from classroom.importing.uploads import UnreadableFileError

Rows = list[list[str]]
_MOST_PDF_PAGES, _WIDEST_SPAN = 30, 50
_MARKDOWN = MarkdownIt("commonmark").enable("table")


def tables_of(name: str, data: bytes, kind: Kind) -> list[Rows]:
    match kind:
        case "docx":
            return docx_tables(name, data)
        case "odt":
            return odt_tables(name, data)
        case "pdf":
            return _pdf_tables(name, data)
        case "html":
            return list(_html_tables(name, decode(name, data)))
        case "txt" | "md":
            return list(_html_tables(name, _MARKDOWN.render(decode(name, data))))
    return sheets_of(name, data, kind) if kind in SHEET_KINDS else []


def sheets_of(name: str, data: bytes, kind: Kind) -> list[Rows]:
    return [list(grid.rows.values()) for grid in grids_of(name, data, kind)]


def _html_tables(name: str, markup: str) -> Iterator[Rows]:
    for table in BeautifulSoup(markup, "lxml").find_all("table"):
        above = table.find_previous_sibling()
        caption = html_text(name, str(above)) if above and above.name != "table" else ""
        yield [[caption], *_html_rows(name, table)]


def _html_rows(name: str, table: Tag) -> Iterator[list[str]]:
    """A merged cell's text goes in its first place, and the others are blank."""
    covered: set[tuple[int, int]] = set()
    rows = (row for row in table.find_all("tr") if row.find_parent("table") is table)
    for number, row in enumerate(rows):
        cells: list[str] = []
        for cell in row.find_all(["th", "td"], recursive=False):
            while (number, len(cells)) in covered:
                cells.append("")
            across, down = (range(_span(cell, way)) for way in ("colspan", "rowspan"))
            covered |= {(number + y, len(cells) + x) for y in down for x in across}
            cells.append(html_text(name, cell.decode_contents()))
        yield cells


def _span(cell: Tag, way: str) -> int:
    said = str(cell.get(way, ""))
    return min(int(said), _WIDEST_SPAN) if said.isdecimal() and len(said) < 5 else 1


def _pdf_tables(name: str, data: bytes) -> list[Rows]:
    """Ruled tables only. One that runs over a page is joined up again."""
    import pdfplumber  # slow to import

    tables: list[Rows] = []
    with library_errors(name), pdfplumber.open(io.BytesIO(data)) as document:
        if len(document.pages) > _MOST_PDF_PAGES:
            raise UnreadableFileError(
                f"{name} has over {_MOST_PDF_PAGES} pages, so keep the rubric’s."
            )
        for page in document.pages:
            for place, table in enumerate(page.find_tables()):
                rows = [[one_line(cell or "") for cell in row] for row in table.extract()]
                if place == 0 and tables and len(tables[-1][-1]) == len(rows[0]):
                    tables[-1] += rows
                else:
                    above = [
                        line
                        for line in page.extract_text_lines()
                        if line["bottom"] <= table.bbox[1]
                    ]
                    tables.append([[above[-1]["text"] if above else ""], *rows])
    return tables
