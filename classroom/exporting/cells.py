"""Writes cells so that a spreadsheet shows them and never runs them."""

import csv
import io
from collections.abc import Iterable, Sequence


def as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with an apostrophe for text."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def csv_text(
    rows: Iterable[Sequence[object]], separator: str = ",", *, quote_all: bool = True
) -> str:
    """Excel in much of Europe splits at semicolons, and quotes keep "x;=1" in one piece there."""
    text = io.StringIO()
    csv.writer(
        text, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    ).writerows(rows)
    return text.getvalue()
