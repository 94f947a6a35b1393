"""Tables of figures in the manual and the cards. Commands write them, and nobody edits them.

A page marks a table's place with `<!-- table: name -->` above it and `<!-- end -->` below.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).parent.parent
Rows = Iterable[Sequence[object]]


def markdown(header: Sequence[str], rows: Rows) -> str:
    lines = (
        " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        for row in (header, ["---"] * len(header), *rows)
    )
    return "".join(f"| {line} |\n" for line in lines)


def publish(name: str, header: Sequence[str], rows: Rows, root: Path = ROOT) -> None:
    """Prints the table, and puts it in the one page that has a place for it."""
    table = markdown(header, rows)
    print(table, flush=True)
    page, place = _find(name, root)
    text = place.string
    page.write_text(text[: place.start(1)] + table + text[place.end(1) :], "utf-8")


def published(name: str, root: Path = ROOT) -> dict[str, dict[str, str]]:
    """Each row by its first cell, and each cell by its header."""
    lines = _find(name, root)[1][1].splitlines()
    header, _, *rows = ([cell.strip() for cell in line[1:-1].split("|")] for line in lines)
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def pages(root: Path = ROOT) -> Iterator[Path]:
    for pattern in ("*.md", "docs/*.md", "models/*/*.md"):
        yield from root.glob(pattern)


def _find(name: str, root: Path) -> tuple[Path, re.Match[str]]:
    place = re.compile(rf"<!-- table: {re.escape(name)} -->\n(.*?)<!-- end -->", re.DOTALL)
    for page in pages(root):
        if match := place.search(page.read_text("utf-8")):
            return page, match
    raise LookupError(f"No page has a place for the table “{name}”.")
