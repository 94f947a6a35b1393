"""Lays short texts end to end, so that a network's weights are fetched once for many of them.

There is no padding and each piece has its own int8 scale, so a text's result is the same to the
bit whatever it is packed with.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

_PIECES_A_PACK = 256  # more would overflow the processor's cache
Inputs = dict[str, NDArray[np.int64]]
AXES = {"ids": {1: "pieces"}, "places": {1: "pieces"}, "lengths": {0: "texts"}}


def packs(texts: Sequence[Sequence[int]]) -> Iterator[slice]:
    """Runs of texts, in order and of much the same size."""
    ends = np.cumsum([len(ids) for ids in texts])
    first = 0
    if len(texts):
        count = max(1, round(ends[-1] / _PIECES_A_PACK))
        for last in np.unique(ends.searchsorted(ends[-1] * np.arange(1, count + 1) // count)):
            yield slice(first, first := last + 1)


def packed(texts: Sequence[Sequence[int]]) -> Inputs:
    return {
        "ids": np.concatenate(texts, dtype=np.int64)[None],
        "places": np.concatenate([np.arange(len(ids)) for ids in texts], dtype=np.int64)[None],
        "lengths": np.array([len(ids) for ids in texts], np.int64),
    }
