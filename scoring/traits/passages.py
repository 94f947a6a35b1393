"""Shares the reader's part of a score out over the passages that earned it."""

import tomllib
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from scoring.argument.moves import Move, moves_of
from scoring.feedback import Element, Quality, Reason, Span, Trait
from scoring.locations import ASSETS
from scoring.text.document import spans_of
from scoring.text.essay import Essay
from scoring.text.words import opening_of
from scoring.traits.model import Additive
from scoring.vectors import Vectors

_WORDING = tomllib.loads((ASSETS / "passages.toml").read_text("utf-8"))
_LABELS, _MESSAGES = _WORDING["labels"], _WORDING["messages"]
_MOST_PASSAGES, _MOST_MARKED, _OPENING = 8, 3, 44
_STANDS_OUT = 1.25  # times the essay's own worth for each word


class _Passage(NamedTuple):
    name: str
    label: str
    spans: tuple[Span, ...]
    quality: Quality | None = None


def for_content(essay: Essay, points: float) -> list[Reason]:
    """Each passage gets its share of all that the essay's words do for content."""
    rows, empty = list(essay.rows), set(essay.empty)
    words = essay.appraisal.substance[rows] * [s not in empty for s in essay.sentences]
    values = words * np.exp(essay.appraisal.worth["content"][rows]).astype(np.float64)
    passages = list(_argued(essay) if essay.makes_a_case else _divided(essay))
    shares = [_covered(essay, passage.spans) for passage in passages]
    rest = 1 - sum(shares, np.zeros(len(rows), np.float32))
    unplaced = spans_of(s for s, share in zip(essay.sentences, rest, strict=True) if share > 0.5)
    if unplaced and values @ rest > 0:
        passages.append(_Passage("others", _LABELS["others"], unplaced))
        shares.append(rest)
    total = sum(float(values @ share) for share in shares)

    reasons = [
        _earned(essay, passage, points * value / total, count, value / count * words.sum() / total)
        for passage, share in zip(passages, shares, strict=True)
        for value, count in [(float(values @ share), float(words @ share))]
        if value > 0
    ]
    if empty:
        reasons.append(_worded("adds_nothing", 0.0, spans_of(essay.empty)))
    return [*reasons, _about_length(essay, "length_expected", 0.0)]


def for_manner(essay: Essay, trait: Trait, additive: Additive) -> Iterator[Reason]:
    """For another trait: the paragraphs above what is typical, and those below."""
    appraisal, rows = essay.appraisal, list(essay.rows)
    for_amount = additive.per_mark * appraisal.for_amount[trait]
    if for_amount:
        yield _about_length(essay, "amount", for_amount)
    weights = appraisal.substance[rows].astype(np.float64) + 1e-9
    weights /= weights.sum()
    worth = appraisal.worth[trait][rows]
    rest = float(additive.for_mark(appraisal.marks[trait])) - for_amount
    points = weights * (rest + additive.per_mark * (worth - weights @ worth))
    empty = set(essay.empty)
    paragraphs = np.array([sentence.paragraph for sentence in essay.sentences])
    is_better = np.bincount(paragraphs, points)[paragraphs] > 0
    for side, sign, chosen in (("better", 1, is_better), ("worse", -1, ~is_better)):
        if points[chosen].sum():
            label, verdict = _WORDING[side][trait]
            ranked = [row for row in np.argsort(-sign * points / weights) if chosen[row]]
            if sign > 0:
                ranked = [row for row in ranked if essay.sentences[row] not in empty]
            yield Reason(
                feature=f"{side}_passages",
                points=points[chosen].sum(),
                label=label,
                message=_MESSAGES["manner"].format(verdict=verdict, effect=_effect(sign)),
                spans=spans_of(essay.sentences[row] for row in sorted(ranked[:_MOST_MARKED])),
            )


def _argued(essay: Essay) -> Iterator[_Passage]:
    moves = moves_of(essay.appraisal.elements, essay.document.plain)
    for kind in ("lead", "position", "conclusion"):
        if elements := [e for move in moves if move.kind == kind for e in move.elements]:
            quality = _quality([element for element in elements if element.kind == kind])
            yield _Passage(kind, _LABELS[kind], spans_of(elements), quality)
    for kind in ("reason", "objection"):
        chosen = [move for move in moves if move.kind == kind][:_MOST_PASSAGES]
        for number, move in enumerate(chosen, 1):
            yield _Passage(f"{kind}_{number}", _label(move), spans_of(move.elements))


def _label(move: Move) -> str:
    if move.kind == "objection":
        return str(_LABELS["answered" if move.of_kind("rebuttal") else "unanswered"])
    if not move.of_kind("evidence"):
        return str(_LABELS["bare"])
    label = _LABELS["backed" if move.of_kind("claim") else "evidence"]
    return str(label.format(quality=_quality(move.of_kind("evidence"))))


def _quality(elements: Sequence[Element]) -> Quality | None:
    return max(elements, key=lambda element: element.end - element.start).quality


def _divided(essay: Essay) -> Iterator[_Passage]:
    """Into paragraphs, or where there is just one, into runs of sentences."""
    paragraphs = [list(run) for _, run in groupby(essay.sentences, lambda s: s.paragraph)]
    if 1 < len(paragraphs) <= _MOST_PASSAGES:
        for paragraph in paragraphs:
            number = paragraph[0].paragraph + 1
            label = _LABELS["paragraph"].format(number=number)
            yield _Passage(f"paragraph_{number}", label, spans_of(paragraph))
        return
    size = len(essay.rows) // _MOST_PASSAGES + 1
    for start in range(0, len(essay.rows), size):
        rows, run = essay.rows[start : start + size], essay.sentences[start : start + size]
        label = _LABELS["sentences" if len(rows) > 1 else "sentence"]
        label = label.format(number=rows[0] + 1, last=rows[-1] + 1)
        yield _Passage(f"sentence_{rows[0] + 1}", label, spans_of(run))


def _covered(essay: Essay, spans: Sequence[Span]) -> Vectors:
    """The share of each sentence that lies inside them."""
    starts, ends = np.array([(s.start, s.end) for s in essay.sentences]).reshape(-1, 2).T
    inside = sum((ends.clip(max=s.end) - starts.clip(min=s.start)).clip(min=0) for s in spans)
    return np.asarray(inside / (ends - starts))


def _earned(
    essay: Essay, passage: _Passage, points: float, words: float, richness: float
) -> Reason:
    first = passage.spans[0]
    opening = f"“{opening_of(essay.document.text[first.start : first.end], _OPENING)}”"
    if passage.quality:
        weight = _MESSAGES["rated"].format(quality=passage.quality)
    elif 1 / _STANDS_OUT < richness < _STANDS_OUT:
        weight = _MESSAGES["even"].format(words=_about(words))
    else:
        weight = _MESSAGES["richer" if richness > 1 else "thinner"]
    message = _MESSAGES["earns"].format(
        label=passage.label, opening=opening, points=points, weight=weight
    )
    return Reason(
        feature=passage.name,
        points=points,
        label=passage.label,
        value=opening,
        message=message,
        spans=passage.spans,
    )


def _about_length(essay: Essay, name: str, points: float) -> Reason:
    words, expected = _about(float(essay.appraisal.substance.sum())), essay.appraisal.expected_words
    reason = _worded(name, points, (), words=words, expected=expected, effect=_effect(points))
    return reason.model_copy(update={"value": f"about {words} words of {expected} expected"})


def _worded(name: str, points: float, spans: tuple[Span, ...], **blanks: object) -> Reason:
    message = _MESSAGES[name].format(**blanks)
    return Reason(feature=name, points=points, label=_LABELS[name], message=message, spans=spans)


def _effect(points: float) -> str:
    return "raised" if points > 0 else "lowered"


def _about(words: float) -> int:
    return max(1, round(words))
