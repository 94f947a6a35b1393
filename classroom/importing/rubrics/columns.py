"""The columns of a rubric that are not levels: names, weights, and room for the marker's notes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from classroom.importing.rubrics.building import UnclearRubricError
from classroom.importing.rubrics.labels import Heading, read_heading, read_label
from classroom.importing.text import one_line


class Role(Enum):
    """Each value matches the whole of a heading."""

    ABOUT = r"about|criteri\w+ description|(guiding )?questions?"
    CRITERION = (
        r"(\w+ )?(criteri(a|on)|categor(y|ies)|traits?|dimensions?|elements?|skills?|domains?"
        r"|components?|aspects?|strands?|requirements?)( ?[/\\].*| name)?|areas?|standards?"
        r"|المعيار|المعايير"
    )
    LEVEL = (
        r"((performance|achievement|score) )?(levels?|bands?|ratings?|grades?)"
        r"( name| of \D+| ?[/\\].*)?|performance|المستوى"
    )
    POINTS = (
        r"((max\w*|total|possible) )?(points?|pts|marks?|scores?)"
        r"( (possible|available|value|range))?|out of|max(imum)?|possible|value|worth|الدرجة"
    )
    WEIGHT = r"weight(s|ing)?( ?\(?%\)?)?|multiplier|%|percent(age)?|الوزن"
    DESCRIPTOR = r"(\w+ )?(descript\w+|definitions?|characteristics)|what it looks like|الوصف"
    NOTES = (
        r"((teacher|student|your|my)(.s)? )?(comments?|notes?|feedback|examples?|totals?)|#|no"
        r"|(points|score|marks?) (earned|awarded|given)|(your|my|self|peer|teacher|student)[ -]\w+"
    )


_FOOTER = re.compile(
    r"(?i)(((grand|overall|final) )?totals?\b.*|(final|overall) (score|grade|mark)s?"
    r"|((teacher|student|additional)(.s)? )?(comments?|notes?|feedback|name)(:.*)?"
    r"|(date|class|period|teacher|student)(:.*)?|المجموع)[\s:_]*"
)


def role_of(heading: str) -> Role | None:
    words = one_line(heading[:80]).strip("*:. ")
    return next((role for role in Role if re.fullmatch(role.value, words, re.IGNORECASE)), None)


def is_footer(cell: str) -> bool:
    return bool(_FOOTER.fullmatch(one_line(cell).strip("* ")))


def weighed(header: Sequence[str], rows: Sequence[tuple[Heading, Sequence[str]]]) -> list[Heading]:
    """The headings, with what other columns say of each one's worth and meaning."""
    headings = [heading for heading, _ in rows]
    for column, title in enumerate(header):
        role, cells = role_of(title), [row[column] for _, row in rows]
        if column == 0:
            continue
        if role in (Role.ABOUT, Role.DESCRIPTOR):
            headings = [
                replace(h, about=c or h.about) for h, c in zip(headings, cells, strict=True)
            ]
        elif role in (Role.WEIGHT, Role.POINTS):
            # Under "Score" stands one student's mark, unless it says what that is out of.
            is_a_mark = title.casefold().startswith("score")
            amounts = [None if is_a_mark else _amount(cell) for cell in cells]
            unread = (h for h, amount in zip(headings, amounts, strict=True) if amount is None)
            if role is Role.WEIGHT and any(cells) and (row := next(unread, None)):
                raise UnclearRubricError(f"has no weight for “{row.name}”, so give it a number")
            total = sum(amount or 0 for amount in amounts)
            headings = [
                _worth(heading, read_heading(cell), amount, total if role is Role.WEIGHT else None)
                for heading, cell, amount in zip(headings, cells, amounts, strict=True)
            ]
    return headings


def _amount(cell: str) -> float | None:
    said = read_heading(cell)
    return said.most or (
        said.times
        if said.times != 1
        else read_label(re.sub("^[x×]", "", cell.lower().rstrip("x×"))).points
    )


def _worth(heading: Heading, said: Heading, amount: float | None, weights: float | None) -> Heading:
    """Bare weights that add up to 1 or 100 are shares of 100 points. Others multiply."""
    if said.most or said.times != 1:
        return replace(heading, times=said.times, most=said.most)
    if not amount:
        return heading
    if weights is None or abs(weights - 100) <= 1:
        return replace(heading, most=amount)
    if abs(weights - 1) <= 0.01 and amount < 1:
        return replace(heading, most=100 * amount)
    return replace(heading, times=amount)
