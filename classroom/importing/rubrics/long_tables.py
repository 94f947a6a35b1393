"""Tables that give each level a row of its own."""

from classroom.importing.names import name_key
from classroom.importing.rubrics.building import (
    Described,
    criterion_of,
)
from classroom.importing.rubrics.cells import (
    HEADER_AMONG,
    Row,
    Table,
    caption_of,
    filled_in,
)
from classroom.importing.rubrics.columns import Role, is_footer, role_of, weighed
from classroom.importing.rubrics.labels import joined, read_heading, read_label
from classroom.schemes import Criterion


def a_level_a_row(rows: Table) -> list[Criterion]:
    """[Criterion | Level | Points | Descriptor], where the first may be left out or left blank."""
    for start, header in enumerate(rows[:HEADER_AMONG]):
        roles = [role_of(cell) for cell in header]
        body = [row for row in rows[start + 1 :] if row != header and len(filled_in(row)) > 1]
        body = [row for row in body if not is_footer(filled_in(row)[0])]
        if body and len(set(roles) - {None}) > 1 and (found := _listed(header, body, rows)):
            return found
    return []


def _listed(header: Row, body: Table, rows: Table) -> list[Criterion]:
    def place(role: Role) -> int | None:
        return next((i for i, cell in enumerate(header) if role_of(cell) is role), None)

    def cell(row: Row, column: int | None) -> str:
        return "" if column is None else row[column]

    name, points, words = place(Role.CRITERION), place(Role.POINTS), place(Role.DESCRIPTOR)
    others = [i for i, each in enumerate(header) if each and not role_of(each)]
    named = (
        i for i in others if sum(read_label(r[i]).rank is not None for r in body) > len(body) / 2
    )
    level = place(Role.LEVEL)
    level = next(named, None) if level is None and len(others) == 1 else level
    if (level, points) == (None, None) or len(others) > 1 or name == words:
        return []
    if name is not None and not _repeats([row[name] for row in body]):
        if name == 0 or words is not None:
            return []
        name, words = None, name  # [Score | Criteria] describes the whole essay
    groups: dict[str, tuple[Row, list[Described]]] = {}
    current = ""
    for row in body:
        current = name_key(cell(row, name)) or current
        label = joined(read_label(cell(row, level)), read_label(cell(row, points)))
        described = groups.setdefault(current, (row, []))[1]
        if label.name:
            described.append((label, cell(row, words)))
        elif described:  # it runs on from the page before
            described[-1] = described[-1][0], f"{described[-1][1]} {cell(row, words)}"
    headings = [
        (read_heading(cell(row, name)) if key else caption_of(rows), row)
        for key, (row, _) in groups.items()
    ]
    weights = [each if role_of(each) in (Role.WEIGHT, Role.ABOUT) else "" for each in header]
    return [
        criterion_of(heading, described)
        for heading, (_, described) in zip(weighed(weights, headings), groups.values(), strict=True)
    ]


def _repeats(names: Row) -> bool:
    return len(set(filled_in(names))) < len(names)
