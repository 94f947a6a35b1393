"""Tries each way that a rubric may be written down, and says what is wrong if none fits."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath

from pydantic import ValidationError

from classroom.importing.formats import SHEET_KINDS, Kind, document_text, kind_of
from classroom.importing.rubrics.building import Described, UnclearRubricError, criterion_of
from classroom.importing.rubrics.labels import Heading, read_label
from classroom.importing.rubrics.layouts import criteria_in
from classroom.importing.rubrics.lists import criteria_listed, table_of_lines
from classroom.importing.rubrics.sources import Rows, sheets_of, tables_of
from classroom.importing.text import decode, one_line, tidy
from classroom.importing.uploads import UnreadableFileError
from classroom.schemes import Criterion, MarkScheme
from scoring.locations import ASSETS

_LONGEST = 200_000  # characters, which is a hundred times a usual rubric
_OPENS_A_LEVEL = re.compile(r"[:=–—.)] \w| - \w")
_NOT_A_RUBRIC = (
    "does not read as a rubric, so give a table with the criteria along one side and the levels "
    "along the other, or a list of levels such as “4: The claim is clear”"
)


def read_rubric(name: str, data: bytes) -> MarkScheme:
    """Its criteria have no links yet. Raises `UnreadableFileError`."""
    title = one_line(PurePosixPath(name).stem.replace("_", " "))
    return _scheme(name, data, kind_of(name, data), title or "Rubric")


def read_pasted_rubric(text: str, title: str = "Pasted rubric") -> MarkScheme:
    # With its byte order mark, the encoding is not guessed at.
    return _scheme("What you pasted", text.encode("utf-8-sig", "replace"), "txt", title)


@cache
def starter_rubrics() -> tuple[MarkScheme, ...]:
    files = sorted((ASSETS / "rubrics").glob("*.csv"))
    return tuple(read_rubric(file.name.capitalize(), file.read_bytes()) for file in files)


def retyped_rubric(was: MarkScheme, title: str, rows: Iterable[Sequence[str]]) -> MarkScheme:
    """From an editor's rows of criterion, level, points and descriptor. Names stay as typed."""
    groups: dict[str, list[Described]] = {}
    with _refusing("This rubric"):
        for name, level, points, words in (map(one_line, row) for row in rows if any(row)):
            if (label := read_label(points)).points is None:
                raise UnclearRubricError(f"needs a number of points for “{level}” under “{name}”")
            groups.setdefault(name, []).append((replace(label, name=level), words))
        if not groups:
            raise UnclearRubricError("needs at least one criterion")
        abouts = {criterion.name: criterion.about for criterion in was.criteria}
        criteria = [criterion_of(Heading(n, abouts.get(n, "")), each) for n, each in groups.items()]
        return MarkScheme(title=one_line(title) or was.title, criteria=tuple(criteria))


def _scheme(name: str, data: bytes, kind: Kind, title: str) -> MarkScheme:
    with _refusing(name):
        criteria = next(filter(None, _readings(name, data, kind)), None)
        if criteria is None:
            raise UnclearRubricError(_NOT_A_RUBRIC)
        return MarkScheme(title=title, criteria=tuple(criteria))


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except UnclearRubricError as error:
        raise UnreadableFileError(f"{name} {error}.") from None
    except ValidationError as error:
        raise UnreadableFileError(f"{name} {error.errors()[0]['ctx']['error']}.") from None


def _readings(name: str, data: bytes, kind: Kind) -> Iterator[list[Criterion]]:
    if kind in SHEET_KINDS:  # each tab is a rubric of its own
        for table in map(_checked, sheets_of(name, data, kind)):
            yield criteria_in(table)
            yield criteria_listed("\n".join(", ".join(filter(None, row)) for row in table))
        return
    text = document_text(name, data, kind)
    _checked([[text]])
    yield _in_tables(tables_of(name, data, kind))
    if kind in ("txt", "md"):
        yield _in_tables(_as_sheet(name, decode(name, data)))
    yield criteria_in(table_of_lines(text))
    yield criteria_listed(text)


def _as_sheet(name: str, text: str) -> list[Rows]:
    """Cells copied from a sheet have tabs between them. Commas make only a square table."""
    has_tabs = sum("\t" in line.strip(" ") for line in text.split("\n")) > 1
    with suppress(UnreadableFileError):  # running text need not pair its quotation marks
        [rows] = sheets_of(name, ("sep=\t\n" * has_tabs + text).encode("utf-8-sig"), "csv")
        widths = Counter(map(len, rows))
        is_square = max(widths.values(), default=0) > 0.7 * len(rows)
        # [4: It is clear, strong, and complete] is a line of a list, whatever commas it has.
        is_a_list = bool(rows and _OPENS_A_LEVEL.search(rows[0][0]))
        if has_tabs or (is_square and not is_a_list):
            return [rows]
    return []


def _in_tables(tables: list[Rows]) -> list[Criterion]:
    """A table that is no rubric by itself may carry on from the one before."""
    read: list[tuple[Rows, list[Criterion]]] = []
    for table in map(_checked, tables):
        if found := criteria_in(table):
            read.append((table, found))
        elif read and table and len(table[-1]) == len(read[-1][0][-1]) > 2:
            joined = read[-1][0] + table[1:]
            read[-1] = joined, criteria_in(joined)
    return [criterion for _, found in read for criterion in found]


def _checked(table: Rows) -> Rows:
    if sum(len(cell) + 1 for row in table for cell in row) > _LONGEST:
        raise UnclearRubricError(f"holds over {_LONGEST:,} characters, far more than any rubric")
    return [[tidy(cell) for cell in row] for row in table]
