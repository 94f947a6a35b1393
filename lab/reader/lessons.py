"""What the network is shown, as plain arrays, so that training needs no corpus and no parser."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

UNKNOWN = -100  # torch's losses pass over it
ADDS, FILLER, STRAY, NONSENSE = range(4)  # what a piece does for the essay


class Showing(NamedTuple):
    """One text with its labels."""

    ids: NDArray[np.uint16]
    origins: NDArray[np.int8]
    labels: NDArray[np.int8]  # a row a piece: its kind, element, quality and use
    expected_words: float
    standard: int  # whose marks these are
    marks: NDArray[np.float32]  # z-scores, with the overall mark last
    weights: NDArray[np.float32]  # how much each counts; 0 where it is not known
    looseness: float  # how freely these raters' zero and spread may differ from the reader's
    answers: int
    muddled: int


class Lead(NamedTuple):
    """One showing of a lesson must beat another by so many standard deviations of a mark."""

    better: int
    worse: int
    mark: int
    margin: float


class Lesson(NamedTuple):
    showings: tuple[Showing, ...]
    leads: tuple[Lead, ...] = ()
