"""Rubrics in the layouts of Canvas and Google Classroom."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from classroom.importing.rubrics.building import (
    criterion_of,
)
from classroom.importing.rubrics.cells import (
    Row,
    Table,
)
from classroom.importing.rubrics.labels import Heading, joined, read_heading, read_label
from classroom.schemes import Criterion


def from_canvas(rows: Table) -> list[Criterion]:
    """Canvas's CSV, which repeats [Rating Name | Rating Description | Rating Points]."""
    header = [cell.casefold() for cell in rows[0]] if rows else []
    if not {"criteria name", "rating name", "rating points"} <= set(header):
        return []
    starts = [i for i, cell in enumerate(header) if cell == "rating name"]
    found = []
    for row in rows[1:]:
        whole = dict(zip(header, row, strict=True))
        ratings = [
            dict(zip(header[a:b], row[a:b], strict=True))
            for a, b in zip(starts, [*starts[1:], None], strict=True)
        ]
        described = [
            (
                replace(read_label(r["rating points"]), name=r["rating name"]),
                r.get("rating description", ""),
            )
            for r in ratings
            if r.get("rating points")
        ]
        heading = Heading(whole["criteria name"], whole.get("criteria description", ""))
        found.append(criterion_of(heading, described))
    return found


def from_classroom(rows: Table) -> list[Criterion]:
    """Google Classroom's sheet: a name, what it is about, then rows of points, names and words."""
    starts = [i for i, row in enumerate(rows) if row[0] and not any(row[1:])]
    if not starts or any(row[0] and any(row[1:]) for row in rows):
        return []
    found = []
    for above, lines in _blocks(rows):
        columns = [column for column in zip(*lines, strict=True) if column[0]]
        if not above or not all(read_label(column[0]).points is not None for column in columns):
            return []
        named = len(lines) > 2 or all(len(column[-1].split()) <= 3 for column in columns)
        described = [
            (joined(read_label(column[1]), read_label(column[0])), " ".join(column[2:]))
            if named and len(column) > 1
            else (read_label(column[0]), " ".join(column[1:]))
            for column in columns
        ]
        found.append(criterion_of(read_heading("\n".join(above[-2:])), described))
    return found


def _blocks(rows: Table) -> Iterator[tuple[list[str], list[Row]]]:
    runs = [list(run) for _, run in groupby(rows, key=lambda row: bool(row[0]))]
    for above, lines in pairwise(runs):
        if above[0][0]:
            yield [row[0] for row in above], [row[1:] for row in lines]
