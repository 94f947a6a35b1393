"""Pairs of essays that share long passages. It is only shown: no score knows of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby

import numpy as np
import regex
from numpy.typing import NDArray

from classroom.marking.markbook import Markbook, Work
from classroom.views.excerpts import excerpts
from classroom.views.insights import quotable
from scoring.feedback import MAX_ESSAY_CHARACTERS, Feedback, Span

Runs = NDArray[np.int64]  # a hash for each run of `_RUN` words, in the text's order
_RUN = 5
_LONGEST_GAP = 4  # words, so that a passage outlasts a changed word or two
_FEWEST_IN_A_PASSAGE, _FEWEST_IN_A_PAIR = 15, 25
_MOST_HOLDERS = 8  # beyond this, each essay is paired with the first one only
MOST_PAIRS = 200
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
# Two students may well quote the same line. A stray mark must not hide a whole paragraph.
_QUOTED = regex.compile(r"[\"“«][^\"“”«»\n]{1,300}[\"”»]")


@dataclass(frozen=True)
class Side:
    work: Work
    text: str
    passages: tuple[Span, ...]
    words: int


@dataclass(frozen=True)
class SharingPair:
    first: Side
    second: Side

    @property
    def words(self) -> int:
        return min(self.first.words, self.second.words)


def sharing_pairs(book: Markbook) -> list[SharingPair]:
    """The most words first. The task's own words, quotations and headings are not counted."""
    task, works = book.assignment.task, [work for work in quotable(book) if work.scores]
    whole = excerpts([work.id for work in works])
    works = [work for work in works if work.id in whole]
    own = [_own_words(whole[work.id]) for work in works]
    runs = list(map(_runs, own))
    given = _runs(f"{task.prompt}\n{task.source}\n{task.model_answer}")
    pairs = []
    for one, other in _likeliest(runs, given):
        shared = np.setdiff1d(np.intersect1d(runs[one], runs[other]), given)
        pair = SharingPair(
            *(
                _side(works[i], whole[works[i].id].text, own[i], np.isin(runs[i], shared))
                for i in (one, other)
            )
        )
        if pair.words >= _FEWEST_IN_A_PAIR:
            pairs.append(pair)
    return sorted(pairs, key=lambda pair: -pair.words)[:MOST_PAIRS]


def _own_words(feedback: Feedback) -> str:
    """With the rest blanked out, so that every offset holds."""
    text = feedback.text[:MAX_ESSAY_CHARACTERS]
    for aside in feedback.set_aside:
        text = text[: aside.start] + " " * (aside.end - aside.start) + text[aside.end :]
    return str(_QUOTED.sub(lambda quoted: " " * len(quoted[0]), text))


def _runs(text: str) -> Runs:
    words = np.array([hash(word.casefold()) for word in _WORD.findall(text)], np.int64)
    runs = np.zeros(max(0, len(words) - _RUN + 1), np.int64)
    for place in range(_RUN):
        runs = runs * 1_000_003 + words[place : place + len(runs)]  # it wraps, as a hash should
    return runs


def _likeliest(runs: Sequence[Runs], given: Runs) -> list[tuple[int, int]]:
    """Sorting all the runs together finds the pairs without comparing every two essays."""
    if not runs:
        return []
    distinct = [np.unique(own) for own in runs]
    every, writers = np.concatenate(distinct), np.repeat(range(len(runs)), list(map(len, distinct)))
    order = np.argsort(every, kind="stable")
    every, writers = every[order], writers[order]
    repeats = every[1:] == every[:-1]
    wanted = np.flatnonzero(np.append(repeats, False) | np.append(False, repeats))
    wanted = wanted[~np.isin(every[wanted], given)]
    holders = Counter(
        tuple(writer for _, writer in held)
        for _, held in groupby(
            zip(every[wanted].tolist(), writers[wanted].tolist(), strict=True), lambda run: run[0]
        )
    )
    counts = Counter[tuple[int, int]]()
    for sharing, many in holders.items():
        few = len(sharing) <= _MOST_HOLDERS
        for pair in combinations(sharing, 2) if few else ((sharing[0], w) for w in sharing[1:]):
            counts[pair] += many
    return [pair for pair, count in counts.most_common(2 * MOST_PAIRS) if count >= _RUN]


def _side(work: Work, text: str, own: str, is_shared: NDArray[np.bool_]) -> Side:
    places = [word.span() for word in _WORD.finditer(own)]
    shared = sorted(
        {start + step for start in np.flatnonzero(is_shared).tolist() for step in range(_RUN)}
    )
    long = [words for words in _stretches(shared) if len(words) >= _FEWEST_IN_A_PASSAGE]
    passages = (Span(start=places[words[0]][0], end=places[words[-1]][1]) for words in long)
    return Side(work, text, tuple(passages), sum(map(len, long)))


def _stretches(positions: Sequence[int]) -> Iterator[list[int]]:
    stretch: list[int] = []
    for position in positions:
        if stretch and position - stretch[-1] > _LONGEST_GAP + 1:
            yield stretch
            stretch = []
        stretch.append(position)
    yield stretch
