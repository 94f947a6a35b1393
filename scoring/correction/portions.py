"""Hands LanguageTool a very long sentence in portions, since its time grows with the square."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

import regex

from scoring.correction.languagetool import RuleMatch

_LONGEST = 700  # characters: some 130 words without a stop
_NEAR_A_CUT = 15
_GAP = regex.compile(r"(?P<stop>[.!?؟][\"')]?)?\s++")


def check_in_portions(check: Callable[[str], list[RuleMatch]], text: str) -> list[RuleMatch]:
    """A portion's edges look like faults, so matches beside a cut are dropped."""
    matches = []
    for start, end in pairwise([0, *_cuts(text), len(text)]):
        first, last = start and start + _NEAR_A_CUT, end if end == len(text) else end - _NEAR_A_CUT
        moved = (
            replace(m, start=start + m.start, end=start + m.end) for m in check(text[start:end])
        )
        matches += [match for match in moved if first <= match.start and match.end <= last]
    return matches


def _cuts(text: str) -> Iterator[int]:
    opening = 0
    for gap in _GAP.finditer(text):
        if gap["stop"] or "\n" in gap[0]:
            opening = gap.end()
        elif gap.end() - opening > _LONGEST:
            opening = gap.end()
            yield opening
