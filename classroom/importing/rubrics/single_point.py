"""A single-point rubric states each criterion's standard, and leaves the rest for remarks."""

import re
from dataclasses import replace

from classroom.importing.rubrics.building import criterion_of, criterion_worth
from classroom.importing.rubrics.cells import HEADER_AMONG, Table, filled_in
from classroom.importing.rubrics.columns import Role, is_footer, role_of
from classroom.importing.rubrics.labels import Label, read_heading, read_label
from classroom.schemes import Criterion

_STANDARD = re.compile(
    r"(?i)\b(criteri(a|on)|standards?|expectations?|targets?|goals?|proficient|meet(s|ing))\b"
)


def single_point(rows: Table) -> list[Criterion]:
    """[Concerns | Criteria | Advanced] over [ | Thesis: It takes a side. | ].

    The names may have a column of their own, as in [Criteria | Proficient].
    """
    start = next((i for i, row in enumerate(rows[:HEADER_AMONG]) if len(filled_in(row)) > 1), None)
    if start is None:
        return []
    header = rows[start]
    body = [row for row in rows[start + 1 :] if not is_footer(filled_in(row)[0])]
    used = [i for i in range(len(header)) if any(row[i] for row in body)]
    is_named = len(used) == 2 and (
        not header[used[0]] or role_of(header[used[0]]) is Role.CRITERION
    )
    if not (is_named or len(used) == 1) or not _STANDARD.search(header[used[-1]]):
        return []
    if is_named and all(read_label(row[used[0]]).is_sure for row in body):  # a list of levels
        return []
    return [_criterion(row[used[0]] * is_named, row[used[-1]]) for row in body if row[used[-1]]]


def _criterion(name: str, standard: str) -> Criterion:
    heading = read_heading(name or standard)
    words = standard if name else heading.about
    if heading.most:
        return criterion_worth(replace(heading, about=words))
    levels = [(Label("Exceeds", 3), ""), (Label("Meets", 2), words), (Label("Not yet", 1), "")]
    return criterion_of(replace(heading, about=words), levels)
