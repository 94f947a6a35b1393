"""What the scorer found under each of a criterion's links, put on 1–6."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from classroom.marking.linking import CHECKLIST, DEMAND, ELEMENTS, KEY_POINTS, OVERALL
from classroom.schemes import Criterion
from classroom.storage.summary import Summary
from scoring.feedback import (
    HIGHEST_SCORE,
    LOWEST_SCORE,
    TRAITS,
    Assessment,
    Checked,
    ElementKind,
    Idea,
    Quality,
)
from scoring.wording import TRAIT_NAMES

# Of three levels these are the three. Of four, the lowest is left for an element that is missing.
_WORTH: dict[Quality, float] = {"strong": 5.6, "adequate": 3.9, "weak": 2.2}
# From a share done to a score. Only the whole of it earns the best of three or four levels.
_IN_PART = (0, 0.25, 0.5, 1), (LOWEST_SCORE, 2.5, 3.0, 4.45)
_BEGUN = 0.35  # of a demand that is unmet though something was found, as one quotation of two
_EARNED = {"made": 1.0, "missing": 0.0, "contradicted": -0.5, "unsure": None}
_WITHOUT_A_REQUIRED_POINT = 2.5


class Finding(NamedTuple):
    score: float | None  # None where the scorer cannot tell
    said: str  # for the teacher


def findings(criterion: Criterion, scores: Summary) -> list[Finding]:
    graded = [_finding(link, scores) for link in _graded(criterion)]
    items = demands_under(criterion, scores)
    return graded + [_checklist(items)] * bool(items)


def standing(criterion: Criterion, scores: Summary | None) -> float | None:
    """The mean of what can be told. Doing as asked does not lift work that is judged otherwise."""
    if scores is None or scores.overall is None:
        return None
    found = [finding.score for finding in findings(criterion, scores)]
    graded = _graded(criterion)
    known = [score for score in found[: len(graded)] if score is not None]
    done = found[-1] if len(found) > len(graded) else None
    if not known:
        return None if graded and done == HIGHEST_SCORE else done
    level = fmean(known)
    return level if done is None else (level + min(level, done)) / 2


def demands_under(criterion: Criterion, scores: Summary) -> list[Checked]:
    links = criterion.links
    return [item for item in scores.checklist if CHECKLIST in links or DEMAND + item.kind in links]


def key_points_in(scores: Assessment) -> list[Idea]:
    ideas = scores.relevance.ideas if scores.relevance else ()
    return [idea for idea in ideas if idea.origin == "answer" and idea.judged_by == "meaning"]


def _graded(criterion: Criterion) -> list[str]:
    return [link for link in criterion.links if link != CHECKLIST and not link.startswith(DEMAND)]


def _finding(link: str, scores: Summary) -> Finding:
    if link == KEY_POINTS:
        return _key_points(key_points_in(scores))
    if link in ELEMENTS:
        return _element(link, scores)
    name, score = "The essay", scores.overall if link == OVERALL else None
    if link in TRAITS:
        name, score = TRAIT_NAMES[link], scores.traits.get(link)
    if score is None:
        return Finding(None, f"{name} cannot be judged in so few words.")
    return Finding(score.score, f"{name} scores {score.score:.1f} of 6.")


def _element(kind: ElementKind, scores: Summary) -> Finding:
    if rated := scores.qualities.get(kind):
        counts = Counter(rated)
        listed = ", ".join(f"{counts[quality]} {quality}" for quality in _WORTH if counts[quality])
        said = (
            f"The {kind} is {rated[0]}." if len(rated) == 1 else f"{kind.capitalize()}: {listed}."
        )
        return Finding(fmean(_WORTH[quality] for quality in rated), said)
    if kind in scores.missing:
        return Finding(LOWEST_SCORE, f"No {kind} was found.")
    return Finding(None, f"The {kind} could not be judged.")


def _key_points(points: Sequence[Idea]) -> Finding:
    counted = [point for point in points if point.is_needed and point.share]
    if not counted:
        return Finding(None, "No key points were judged.")
    counts = Counter(point.status for point in counted)
    said = "Key points: " + ", ".join(f"{count} {status}" for status, count in counts.items()) + "."
    score = _on_six([(_EARNED[point.status], point.share) for point in counted])
    if score and any(p.required and p.status in ("missing", "contradicted") for p in counted):
        return Finding(min(score, _WITHOUT_A_REQUIRED_POINT), f"{said} A required one is not made.")
    return Finding(score, said)


def _checklist(items: Sequence[Checked]) -> Finding:
    words = {True: "met", False: "not met", None: "unsure"}
    said = " ".join(f"{item.demand.rstrip('.')}: {words[item.met]}." for item in items)
    done = [{True: 1.0, False: _BEGUN * bool(item.spans), None: None}[item.met] for item in items]
    return Finding(_on_six([(each, 1) for each in done]), said)


def _on_six(parts: Sequence[tuple[float | None, float]]) -> float | None:
    """From how much of each part is done, and its weight. Unsure ones are left out, up to half."""
    sure = [(done, weight) for done, weight in parts if done is not None]
    if sum(weight for _, weight in sure) <= sum(weight for _, weight in parts) / 2:
        return None
    done, weights = zip(*sure, strict=True)
    return HIGHEST_SCORE if min(done) == 1 else float(np.interp(fmean(done, weights), *_IN_PART))
