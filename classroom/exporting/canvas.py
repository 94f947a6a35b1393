"""Chooses or adds a column in a way that Canvas's importer will accept."""

import re

from classroom.exporting.cells import as_text
from classroom.importing.headers import ASSIGNMENT, plain
from classroom.importing.text import one_line

POINTS_POSSIBLE = "Points Possible"
# Canvas takes a column with such words anywhere in its title for a total, and drops it.
_TOTAL = re.compile(r"(?i)(current|final|override) (score|points|grade|status)")


def assignments(headers: list[str], maximums: list[str]) -> list[str]:
    return [
        header
        for header, maximum in zip(headers, maximums, strict=True)
        if ASSIGNMENT.fullmatch(header) and not _is_read_only(maximum)
    ]


def called(title: str, columns: list[str]) -> list[str]:
    return [header for header in columns if plain(header.rpartition(" (")[0]) == plain(title)]


def importable(header: str) -> str:
    """An assignment that exists is known by its id, so the hyphen does not rename it."""
    return _TOTAL.sub(r"\1-\2", header)


def new_header(title: str, headers: list[str]) -> str:
    # It may go unquoted, and Excel would then split "x;=1" into a cell and a formula.
    header = "".join(map(as_text, re.split("(?<=[;,])", importable(one_line(title)))))
    # Canvas reads a number in brackets at the end as the id of an existing assignment.
    while ASSIGNMENT.fullmatch(header) or header in headers:
        header += " essay"
    return header


def new_place(headers: list[str], maximums: list[str]) -> int:
    """After the custom columns, which can be read-only too, and before the totals."""
    if existing := assignments(headers, maximums):
        return headers.index(existing[-1]) + 1
    place = len(headers)
    while _is_read_only(maximums[place - 1]):
        place -= 1
    return next((index for index, header in enumerate(headers) if _TOTAL.search(header)), place)


def _is_read_only(maximum: str) -> bool:
    return "read only" in maximum
