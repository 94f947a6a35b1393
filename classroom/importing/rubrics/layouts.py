"""Finds the criteria in a table, whichever way it is laid out."""

import re
from dataclasses import replace

from classroom.importing.rubrics.building import (
    Described,
    criterion_of,
    criterion_worth,
)
from classroom.importing.rubrics.cells import (
    HEADER_AMONG,
    Row,
    Table,
    caption_of,
    filled_in,
    trimmed,
)
from classroom.importing.rubrics.columns import Role, is_footer, role_of, weighed
from classroom.importing.rubrics.exports import from_canvas, from_classroom
from classroom.importing.rubrics.labels import (
    Heading,
    Label,
    joined,
    read_heading,
    read_label,
    split_label,
)
from classroom.importing.rubrics.lists import criteria_listed
from classroom.importing.rubrics.long_tables import a_level_a_row
from classroom.importing.rubrics.single_point import single_point
from classroom.schemes import Criterion

_LONGEST_HEADING = 15  # words
_DOES_NOT_APPLY = re.compile(r"(?i)n/?a|[-–—x]+")
_POINTS_LAST = re.compile(
    r"(?i)[(\[][\d.,–\- ]{1,20}(points?|pts?\.?|marks?)?[)\]]\.?$"
    r"|\n[\d.,–\- ]{1,20}(points?|pts?|marks?)$"
)
_SECTION = re.compile(r"(?i)^(part|section|strand|domain)\b|:$")


def criteria_in(table: Table) -> list[Criterion]:
    """Empty if the table is not a rubric."""
    rows = _names_first(trimmed(table))
    layouts = from_canvas, from_classroom, single_point, _under_headings, a_level_a_row, _by_points
    for layout in layouts:
        if rows and (found := layout(rows)):
            return found
    turned = trimmed(_turned(rows))
    across, down = _header_in(rows, Role.CRITERION), _header_in(turned[:2], Role.LEVEL)
    if down and (not across or down[1] > across[1]):
        return _a_criterion_a_row(turned, down[0], caption_of(rows))
    return _a_criterion_a_row(rows, across[0], caption_of(rows)) if across else []


def _turned(rows: Table) -> list[Row]:
    """Titles, totals and notes would become columns, so they are left out."""
    body = [row for row in rows if len(filled_in(row)) > 1 and not is_footer(filled_in(row)[0])]
    return list(zip(*body, strict=True))


def _names_first(rows: list[Row]) -> list[Row]:
    """With the criteria in the first column, and each level in one column."""
    start = next((i for i, row in enumerate(rows) if len(filled_in(row)) > 1), None)
    if start is None:
        return rows
    header, above, below = rows[start], rows[:start], rows[start + 1 :]
    # Copying a table often loses its empty corner.
    if header[0] and not header[-1] and all(read_label(c).is_sure for c in header[:-1]):
        return [*above, ["", *header[:-1]], *below]
    roles = [role_of(cell) for cell in header]
    if (
        roles.count(Role.POINTS) == len(_level_columns(header)) > 1
    ):  # [Good | Points | Poor | Points]
        own = [i for i in _level_columns(header) if roles[i + 1 : i + 2] == [Role.POINTS]]
        body = [[row[0], *(f"{row[i]} ({row[i + 1]})" for i in own)] for row in below]
        return [[header[0], *(header[i] for i in own)], *body]
    if Role.CRITERION in roles[1:] and _sureness(header) > 0.5:
        i = roles.index(Role.CRITERION)
        return above + [[row[i], *row[:i], *row[i + 1 :]] for row in (header, *below)]
    return rows


def _level_columns(row: Row) -> list[int]:
    """A table with one criterion may have no column for its name."""
    first = 0 if row[0] and read_label(row[0]).is_sure and not role_of(row[0]) else 1
    labels = {
        i: read_label(row[i]) for i in range(first, len(row)) if row[i] and not role_of(row[i])
    }
    counted = [i for i, label in labels.items() if label.points is not None]
    # Beside levels with points, a heading that has none and names no level is some other column.
    return [i for i, label in labels.items() if len(counted) < 3 or i in counted or label.is_sure]


def _sureness(row: Row) -> float:
    """The share of a row's headings that could only be levels."""
    columns = _level_columns(row)
    if len(columns) < 2 or any(len(row[i].split()) > _LONGEST_HEADING for i in columns):
        return 0.0
    return sum(read_label(row[i]).is_sure for i in columns) / len(columns)


def _header_in(rows: Table, fitting: Role) -> tuple[int, float] | None:
    """The row that names the levels, and how plain that is. Its corner may be the `fitting` one."""
    for place, row in enumerate(rows[:HEADER_AMONG]):
        corner, below = role_of(row[0]), rows[place + 1 : place + 2]
        bonus = 0.25 * (corner is fitting)
        if below and _sureness(row) + bonus > 0.5:
            return place, _sureness(row) + bonus
        if sum(map(_names_its_level, row[1:])) > 1:
            return place - 1, 0.5
        named = [i for i in _level_columns(row) if len(row[i].split()) <= 5]
        if below and (bonus or not row[0]) and len(named) > 1:  # [Criteria | Seed | Sprout | Tree]
            return place, max(0.25 + bonus, _sureness(below[0]))
    return None


def _names_its_level(cell: str) -> bool:
    label, words = split_label(cell)
    return bool(label.name and words) or (label.rank is not None and label.points is not None)


def _a_criterion_a_row(rows: Table, start: int, caption: Heading) -> list[Criterion]:
    header = rows[start] if start >= 0 else [""] * len(rows[0])
    body: list[tuple[Heading, Row, dict[int, Label]]] = []
    labels = {i: read_label(header[i]) for i in _level_columns(header)}
    labels = labels or {
        i: Label() for i in range(1, len(header)) if role_of(header[i]) in (None, Role.LEVEL)
    }
    first = labels
    for place, row in enumerate(rows[start + 1 :]):
        is_unnamed = not row[0] or role_of(row[0]) is not None
        if body and row[0] == header[0] != "" and _sureness(row) == 1:  # other levels from here on
            labels = (
                {i: read_label(row[i]) for i in _level_columns(row)} if row != header else first
            )
            continue
        if _is_header(row, labels) and (is_unnamed or place == 0 or row[1:] == header[1:]):
            if row[1:] == header[1:]:  # as on each page
                continue
            more = {i: read_label(row[i]) for i in labels}
            if not body:
                first = labels = {i: joined(label, more[i]) for i, label in labels.items()}
            elif all(label.points is not None and label.rank is None for label in more.values()):
                body[-1] = (*body[-1][:2], {i: joined(labels[i], more[i]) for i in labels})
            else:
                labels = more
            if is_unnamed or row[0] == header[0] or any(each.rank for each in more.values()):
                continue
        if 0 in labels or role_of(row[0]) is Role.DESCRIPTOR:
            name = caption if not body else None
        else:
            name = read_heading(row[0]) if row[0] else None
        if is_footer(row[0]):
            continue
        if name:
            body.append((name, row, labels))
        elif body and any(row[i] for i in labels):  # it runs on from the row above
            longer = [f"{a}\n{b}".strip() for a, b in zip(body[-1][1], row, strict=True)]
            body[-1] = body[-1][0], longer, body[-1][2]
    if any(len(filled_in(row)) > 1 for _, row, _ in body):
        body = [each for each in body if len(filled_in(each[1])) > 1 or _is_a_name(each[1][0])]
    headings = weighed(header, [(heading, row) for heading, row, _ in body])
    return [
        _criterion(heading, row, labels)
        for heading, (_, row, labels) in zip(headings, body, strict=True)
    ]


def _is_header(row: Row, labels: dict[int, Label]) -> bool:
    """A second line of the header, or the header again, or one criterion's own points."""
    cells = [row[i] for i in labels]
    return all(cells) and all(
        not split_label(cell)[1] or cell == labels[i].name
        for i, cell in zip(labels, cells, strict=True)
    )


def _is_a_name(cell: str) -> bool:
    """Alone in its row, [Creativity] is a criterion, and [PART ONE] or a footnote is not."""
    name = read_heading(cell)
    is_short = len(name.name.split()) <= 4 and not name.about and not cell.endswith(".")
    return is_short and not cell.isupper() and not _SECTION.search(cell)


def _criterion(heading: Heading, row: Row, labels: dict[int, Label]) -> Criterion:
    cells = {i: row[i] for i in labels if not _DOES_NOT_APPLY.fullmatch(row[i])}
    own = {i: _own_label(cell) for i, cell in cells.items() if cell}
    counted = all(label.points is not None for label, _ in own.values())
    if len(own) > 1 and (counted or not any(label.name for label in labels.values())):
        described = [(joined(labels[i], label), words) for i, (label, words) in own.items()]
        plain = replace(heading, times=1, most=None) if counted else heading
        return criterion_of(plain, described)
    built = criterion_of(heading, [(labels[i], cell) for i, cell in cells.items()])
    # A row that is worth less often leaves its top cells blank.
    blank = next((place for place, level in enumerate(built.levels) if level.descriptor), 0)
    if blank and len(own) > 1 and not heading.most:
        return built.model_copy(update={"levels": built.levels[blank:]})
    return built


def _own_label(cell: str) -> Described:
    """[10 pts: The claim is clear] [The claim is clear (10 pts)]"""
    if last := _POINTS_LAST.search(cell):
        label = read_label(last[0].strip("()[].\n"))
        if label.points is not None:
            return label, cell[: last.start()]
    return split_label(cell)


def _by_points(rows: Table) -> list[Criterion]:
    """[Thesis | 10 points | It takes a side], with no levels."""
    header, *body = [row for row in rows if len(filled_in(row)) > 1] or rows
    roles = [role_of(cell) for cell in header]
    if roles[0] is not Role.CRITERION or None in roles or Role.LEVEL in roles:
        return []
    named = [(read_heading(row[0]), row) for row in body if row[0] and not is_footer(row[0])]
    headings = weighed(header, named)
    return list(map(criterion_worth, headings)) if all(h.most for h in headings) else []


def _under_headings(rows: Table) -> list[Criterion]:
    """Two columns, of levels and their descriptors, with each criterion's name above its own."""
    if len(rows[0]) != 2:
        return []
    found = criteria_listed("\n".join("\t".join(row) for row in rows if not all(map(role_of, row))))
    return found if len(found) > 1 else []
