"""Finds passages that the student took from the prompt or the reading, or wrote twice."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

import regex

from scoring.feedback import Borrowed, Span, Task
from scoring.text.lexicon import is_ordinary
from scoring.text.words import WORD, plain

_SEED = 5  # words in a row that must match
_BRIDGE = 2  # words that may differ inside a passage, as when a slip is made in copying
_COPIED = 8  # below this, a shared phrase is just the topic's vocabulary
_REPEATED = 12
_QUOTATION = regex.compile(r"\"([^\"\n]+)\"|(?<!\w)'((?:[^'\n]|'(?=\w)){1,600}+)'(?!\w)")

Gram = tuple[str, ...]


def find_borrowed(plain_text: str, task: Task) -> tuple[Borrowed, ...]:
    words = list(WORD.finditer(plain_text))
    lowered = [word[0].lower() for word in words]
    quoted = [False] * len(words)
    origins: list[Literal["prompt", "source"] | None] = [None] * len(words)
    quotations = _quotations(plain_text, words)
    for quotation in quotations:
        quoted[quotation.start : quotation.stop] = [True] * len(quotation)

    readings: dict[Literal["prompt", "source"], str] = {
        "prompt": task.prompt,
        "source": task.source,
    }
    for origin, reading in readings.items():
        joined, grams = _index(reading)
        seeds = [index for index, gram in enumerate(_grams(lowered)) if gram in grams]
        exact = [q for q in quotations if f" {' '.join(lowered[q.start : q.stop])} " in joined]
        for run in (*_runs(seeds, _COPIED), *exact):
            origins[run.start : run.stop] = [origin] * len(run)

    passages: list[Borrowed] = []
    for index, (word, taken_from) in enumerate(zip(words, origins, strict=True)):
        if taken_from:
            start = word.start()
            if index and (origins[index - 1], quoted[index - 1]) == (taken_from, quoted[index]):
                start = passages.pop().start
            passages.append(
                Borrowed(start=start, end=word.end(), origin=taken_from, quoted=quoted[index])
            )
    return tuple(passages)


def find_given_terms(plain_text: str, task: Task) -> tuple[Span, ...]:
    """Words that no dictionary has but the assignment does, such as "zygomatic"."""
    given = "".join(_index(text)[0] for text in (task.prompt, task.source, task.model_answer))
    return tuple(
        Span(start=word.start(), end=word.end())
        for word in WORD.finditer(plain_text)
        if len(word[0]) > 5
        and word[0].islower()
        and not is_ordinary(word[0])
        and f" {word[0]} " in given
    )


def find_repeats(plain_text: str) -> tuple[Span, ...]:
    """The second and later copies of any passage."""
    words = list(WORD.finditer(plain_text))
    first_seen: dict[Gram, int] = {}
    seeds = [
        index
        for index, gram in enumerate(_grams([word[0].lower() for word in words]))
        if first_seen.setdefault(gram, index) < index
    ]
    return tuple(
        Span(start=words[run.start].start(), end=words[run[-1]].end())
        for run in _runs(seeds, _REPEATED)
    )


@lru_cache(16)
def _index(reading: str) -> tuple[str, frozenset[Gram]]:
    words = WORD.findall(plain(reading).lower())
    return f" {' '.join(words)} ", frozenset(_grams(words))


def _grams(words: Sequence[str]) -> Iterator[Gram]:
    return (tuple(words[start : start + _SEED]) for start in range(len(words) - _SEED + 1))


def _runs(seeds: Sequence[int], shortest: int) -> list[range]:
    runs: list[range] = []
    for seed in seeds:
        start = runs.pop().start if runs and seed <= runs[-1].stop + _BRIDGE else seed
        runs.append(range(start, seed + _SEED))
    return [run for run in runs if len(run) >= shortest]


def _quotations(plain_text: str, words: Sequence["regex.Match[str]"]) -> list[range]:
    starts = [word.start() for word in words]
    found = (
        range(bisect_left(starts, match.start()), bisect_left(starts, match.end()))
        for match in _QUOTATION.finditer(plain_text)
    )
    return [quotation for quotation in found if quotation]
