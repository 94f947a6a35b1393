"""A sentence with its labels, in the form that preparing hands to fitting."""

from collections.abc import Iterable
from typing import NamedTuple

from scoring.encoders.tagger.labels import NO_INSERTION


class Tagged(NamedTuple):
    """A word. A label that is None is unknown, and is left to the teacher or out of the loss."""

    word: str
    action: str | None = "keep"
    case: str | None = "keep"
    replacement: str | None = None
    gap: str | None = NO_INSERTION  # the one before the word

    @property
    def is_faulty(self) -> bool:
        return bool(self.gap) or not {self.action, self.case} <= {"keep", None}


END = Tagged("", None, None)  # closes every sentence, to hold the last gap


def sound(words: Iterable[str]) -> list[Tagged]:
    return [*map(Tagged, words), END]


def unlabelled(words: Iterable[str]) -> list[Tagged]:
    return [Tagged(word, None, None, None, None) for word in (*words, "")]
