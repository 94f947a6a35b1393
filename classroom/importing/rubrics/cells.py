"""A table of text, and what any layout asks of it."""

from collections.abc import Sequence
from itertools import zip_longest

from classroom.importing.rubrics.building import (
    WHOLE_ESSAY,
)
from classroom.importing.rubrics.labels import Heading, read_heading

Row = Sequence[str]
Table = Sequence[Row]
HEADER_AMONG = 12  # rows


def trimmed(table: Table) -> list[Row]:
    """Square, and without empty rows and columns."""
    rows = [[cell.strip() for cell in row] for row in table if any(cell.strip() for cell in row)]
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    return list(zip(*columns, strict=True))


def filled_in(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def caption_of(rows: Table) -> Heading:
    """What a table with one criterion is about, which is the last line above it."""
    above = WHOLE_ESSAY
    for row in rows:
        if len(cells := filled_in(row)) > 1:
            break
        heading = read_heading(cells[0])
        is_a_name = len(heading.name.split()) <= 5 and "rubric" not in heading.name.casefold()
        above = heading if heading.name and is_a_name else WHOLE_ESSAY
    return above
