"""A long passage that has nothing to do with the prompt or with the rest of the essay."""

from collections.abc import Iterator

import numpy as np

from scoring.text.document import Sentence
from scoring.text.essay import Essay
from scoring.vectors import Vectors, unit

_FEWEST_WORDS = 45
_EVERY_SENTENCE_UP_TO = 120  # in a longer essay, only paragraph breaks are tried, and so many
_MOST_COMPARED = 600  # sentences, evenly spread, since the pairs grow with the square


def weakest_link(essay: Essay, prompt: Vectors) -> tuple[float, tuple[Sentence, ...]]:
    """The passage least tied to everything else, and how well it is tied, from 0 to 1.

    An honest anecdote wanders too, but some sentence of it comes back to the point.
    """
    lengths = np.array([len(sentence.words) for sentence in essay.sentences], np.float32)
    compared = slice(None, None, 1 + len(lengths) // _MOST_COMPARED)
    likeness = essay.vectors[compared] @ essay.vectors[compared].T
    weakest: tuple[float, tuple[Sentence, ...]] = (1.0, ())
    for block in _blocks(essay):
        inside = np.zeros(len(lengths), bool)
        inside[block] = True
        some = inside[compared]
        is_short = min(lengths[inside].sum(), lengths[~inside].sum()) < _FEWEST_WORDS
        if is_short or some.sum() < 2 or some.all():
            continue
        passage, rest = (unit(lengths[side] @ essay.vectors[side]) for side in (inside, ~inside))
        if passage @ prompt < rest @ prompt:
            closest = np.sort(likeness[some][:, ~some].max(axis=1))[-2:].mean()
            link = float(closest + passage @ rest + passage @ prompt) / 3
            if link < weakest[0]:
                weakest = (link, essay.sentences[block])
    return weakest


def _blocks(essay: Essay) -> Iterator[slice]:
    sentences = essay.sentences
    count = len(sentences)
    breaks = [i for i in range(1, count) if sentences[i].paragraph != sentences[i - 1].paragraph]
    breaks = breaks[:: 1 + len(breaks) // _EVERY_SENTENCE_UP_TO]
    yield from map(slice, breaks, breaks[1:])
    for cut in range(1, count) if count <= _EVERY_SENTENCE_UP_TO else breaks:
        yield slice(cut, count)
        yield slice(0, cut)
