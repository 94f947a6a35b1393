"""Cuts an essay into paragraphs and runs, so that every view marks the same places."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from scoring.feedback import Span, Value
from scoring.text.words import plain

_PARAGRAPH = re.compile(r"\S(?:[^\n]*\S)?")
_ARABIC = re.compile("[\u0621-\u064a\ufb50-\ufefc]")
_LEAST_ARABIC = 0.4  # of the words


def direction(text: str) -> Literal["rtl", "auto"]:
    """By most of its words: "auto" goes by the first letter, which may start an English name."""
    words = text.split()
    arabic = sum(bool(_ARABIC.search(word)) for word in words)
    return "rtl" if arabic > _LEAST_ARABIC * len(words) else "auto"


class Run(Span):
    """A stretch of text that the same spans cover throughout."""

    text: str
    covering: tuple[int, ...]  # positions in the sequence of spans that was passed
    ending: tuple[int, ...]  # those of them whose last run this is


class Paragraph(Value):
    runs: tuple[Run, ...]


def cut_into_runs(text: str, spans: Sequence[Span]) -> list[Paragraph]:
    """Spans may overlap and cross paragraphs.

    A span with nothing to see, such as a missing comma, is a run of its own whose text is
    empty or blank: draw a caret there. A span past the edge of a paragraph moves to that edge.
    """
    lines = plain(text)  # has a space where a line was only wrapped
    text = re.sub("\r?\n|\r", lambda match: lines[match.start() : match.end()], text)
    bounds = [match.span() for match in _PARAGRAPH.finditer(text)]
    if not bounds:
        return []
    pieces: list[list[tuple[int, int, int]]] = [[] for _ in bounds]
    for index, span in enumerate(spans):
        for paragraph, start, end in _pieces(span, bounds):
            pieces[paragraph].append((start, end, index))
    last_end = {index: end for inside in pieces for _, end, index in inside}
    return [
        Paragraph(runs=_runs(text, bound, inside, last_end))
        for bound, inside in zip(bounds, pieces, strict=True)
    ]


def _pieces(span: Span, bounds: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
    clipped = [
        (paragraph, max(start, span.start), min(end, span.end))
        for paragraph, (start, end) in enumerate(bounds)
        if max(start, span.start) < min(end, span.end)
    ]
    if clipped:
        return clipped
    paragraph = max((i for i, (start, _) in enumerate(bounds) if start <= span.start), default=0)
    start, end = bounds[paragraph]
    point = min(max(span.start, start), end)
    return [(paragraph, point, point)]


def _runs(
    text: str, bound: tuple[int, int], pieces: list[tuple[int, int, int]], last_end: dict[int, int]
) -> tuple[Run, ...]:
    cuts = sorted({*bound, *(cut for start, end, _ in pieces for cut in (start, end))})
    covering: dict[tuple[int, int], list[int]] = {stretch: [] for stretch in pairwise(cuts)}
    position = {cut: place for place, cut in enumerate(cuts)}
    for start, end, index in pieces:
        for stretch in list(pairwise(cuts[position[start] : position[end] + 1])) or [(start, end)]:
            covering.setdefault(stretch, []).append(index)
    return tuple(
        Run(
            start=start,
            end=end,
            text=text[start:end],
            covering=tuple(indexes),
            ending=tuple(index for index in indexes if last_end[index] == end),
        )
        for (start, end), indexes in sorted(covering.items())
    )
