"""From a heading and its described levels to a criterion, with the best level first."""

import re
from collections.abc import Sequence
from dataclasses import replace

from classroom.importing.rubrics.labels import Heading, Label
from classroom.importing.text import one_line
from classroom.schemes import Criterion, Level

Described = tuple[Label, str]
WHOLE_ESSAY = Heading("Overall")
_SHARES = {"Fully met": 1, "Mostly met": 0.75, "Partly met": 0.5, "Barely met": 0.25, "Not met": 0}
_FAULT = re.compile(
    r"(?i)\b(no|not|never|lacks?|lacking|little|missing|many errors|unclear|fails?|weak|few"
    r"|vague)\b"
)


class UnclearRubricError(Exception):
    """Its message finishes a sentence that starts with the rubric's name."""


def criterion_of(heading: Heading, described: Sequence[Described]) -> Criterion:
    if not heading.name:
        raise UnclearRubricError("has a criterion with no name, so give it one")
    if len(described) < 2:
        raise UnclearRubricError(f"has only one level under “{heading.name}”, so add another")
    counted = [label.points is not None for label, _ in described]
    if any(counted) and not all(counted):
        raise UnclearRubricError(
            f"gives points to only some levels under “{heading.name}”, so give them to all or none"
        )
    if not any(counted):
        ranked = _best_first(described)
        described = [
            (replace(label, points=len(ranked) - place), words)
            for place, (label, words) in enumerate(ranked)
        ]
    ordered = sorted(described, key=lambda each: -(each[0].points or 0))
    top = ordered[0][0].points
    factor = heading.most / top if heading.most and top else heading.times
    levels = tuple(
        Level(
            name=one_line(label.name) or f"{label.points:g}",
            points=round((label.points or 0) * factor, 2),
            least=None if label.least is None else round(label.least * factor, 2),
            descriptor=one_line(words),
        )
        for label, words in ordered
    )
    return Criterion(name=one_line(heading.name), about=one_line(heading.about), levels=levels)


def criterion_worth(heading: Heading) -> Criterion:
    """For a row that has points and no levels of its own, such as “Thesis: 10 points”."""
    shares = _SHARES if (heading.most or 0) > 1 else {"Met": 1, "Not met": 0}
    return criterion_of(heading, [(Label(name, share), "") for name, share in shares.items()])


def _best_first(described: Sequence[Described]) -> Sequence[Described]:
    """Levels are always listed in order, so the only question is which end is the best."""
    ranks = [label.rank for label, _ in described if label.rank is not None]
    if len(ranks) > 1 and ranks[0] != ranks[-1]:
        rises = ranks[0] < ranks[-1]
    else:
        first, last = (len(_FAULT.findall(words)) for _, words in (described[0], described[-1]))
        rises = first > last
    return described[::-1] if rises else described
