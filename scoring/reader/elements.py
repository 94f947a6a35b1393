"""From each piece's verdicts to the elements of an argument, with their quality."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit, log_softmax

from scoring.feedback import Element, Quality
from scoring.reader.heads import KINDS, MARKS, OWN, QUALITIES, Verdicts
from scoring.reader.limits import Limits
from scoring.reader.pieces import Pieces
from scoring.vectors import Vectors

_WORD = re.compile(r"\S+")
_FEWEST_WORDS = 3
_CONTENT = MARKS.index("content")
_EMPTY, _FULL = 0.5, 0.8  # shares of its words that add something
_WORTHY = 0.3  # standard deviations above a typical passage
_COST_OF_A_TURN = 1.5  # times how unlikely it is that an element opens at that word


def find_elements(
    text: str, pieces: Pieces, verdicts: Verdicts, limits: Limits
) -> Iterator[Element]:
    words = list(_WORD.finditer(text))
    # A paragraph break is a piece of its own, and shares its place with the word before.
    firsts = np.searchsorted(pieces.places, [word.start() for word in words])
    opens = verdicts.opens[firsts]
    odds = log_softmax(verdicts.kinds[firsts], axis=1) + limits.leanings
    kinds = _likeliest_path(odds, _COST_OF_A_TURN * -log_expit(opens))
    breaks = [0] + [
        index
        for index, (before, word) in enumerate(pairwise(words), 1)
        if kinds[index] != kinds[index - 1]
        or opens[index] > 0
        or "\n" in text[before.end() : word.start()]
    ]
    edges = [*firsts, len(pieces.places)]
    for start, end in pairwise([*breaks, len(words)]):
        inside = slice(edges[start], edges[end])
        own = pieces.origins[inside] == OWN
        # Each is a sum of logits, so its sign is the verdict on the student's own words.
        strays, nonsense = (own @ each[inside] for each in (verdicts.strays, verdicts.nonsense))
        is_element = kinds[start] < len(KINDS) and end - start >= _FEWEST_WORDS
        if is_element and max(strays, nonsense) <= 0:
            yield Element(
                start=words[start].start(),
                end=words[end - 1].end(),
                kind=KINDS[kinds[start]],
                quality=_quality(Verdicts(*(each[inside] for each in verdicts)), own, limits),
            )


def _quality(verdicts: Verdicts, own: NDArray[np.bool_], limits: Limits) -> Quality:
    """The raters' word for it, unless that is at odds with what the passage earns."""
    rated = QUALITIES[(verdicts.qualities.mean(axis=0) + limits.quality_leanings).argmax()]
    if not own.any():
        return rated
    adds, worth = expit(verdicts.adds[own]).mean(), verdicts.worth[own, _CONTENT].mean()
    if adds < _EMPTY:
        return "weak"
    is_at_odds = adds < _FULL if rated == "strong" else worth > _WORTHY
    return "adequate" if is_at_odds else rated


def _likeliest_path(odds: Vectors, turning_costs: Vectors) -> list[int]:
    """Viterbi, so that one odd word does not split an element."""
    totals = np.empty_like(odds)
    totals[0] = odds[0]
    for row in range(1, len(odds)):
        before = totals[row - 1]
        totals[row] = odds[row] + np.maximum(before, before.max() - turning_costs[row])
    path = [int(totals[-1].argmax())]
    for before, cost in zip(totals[-2::-1], turning_costs[:0:-1], strict=True):
        path.append(path[-1] if before[path[-1]] >= before.max() - cost else int(before.argmax()))
    return path[::-1]
