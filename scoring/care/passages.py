"""Cuts any text into the short passages that the screen reads, with no parser."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from scoring.feedback import LanguageCode
from scoring.text.folding import fold
from scoring.text.words import plain

_LONGEST_SENTENCE, _WINDOW, _STRIDE = 32, 22, 11  # words
_PIECE = regex.compile(r"\S{1,40}")  # a longer word is a held key, or a script with no spaces
_ENDED = regex.compile(r"""[.!?…؟]["')\]]*$""")
_LETTER, _ARABIC = regex.compile(r"\p{L}"), regex.compile(r"\p{Arabic}")


@dataclass(frozen=True)
class Passage:
    start: int
    end: int
    text: str  # as the models read it
    language: LanguageCode


def passages(text: str) -> Iterator[Passage]:
    """Each sentence. A long one comes as overlapping parts, so that no clause is drowned."""
    readable = plain(text)
    for words in _sentences(readable):
        size = len(words) if len(words) <= _LONGEST_SENTENCE else _WINDOW
        last = len(words) - size
        for first in (*range(0, last, _STRIDE), last):
            start, end = words[first][0], words[first + size - 1][1]
            if _LETTER.search(readable, start, end):
                yield passage_of(readable[start:end], start, end)


def passage_of(words: str, start: int, end: int) -> Passage:
    words = " ".join(words.split())
    if 2 * len(_ARABIC.findall(words)) > len(_LETTER.findall(words)):
        return Passage(start, end, fold(words), "ar")
    return Passage(start, end, words, "en")


def _sentences(readable: str) -> Iterator[list[tuple[int, int]]]:
    words: list[tuple[int, int]] = []
    for piece in _PIECE.finditer(readable):
        new_line = words and "\n" in readable[words[-1][1] : piece.start()]
        if new_line and not piece[0][0].islower():
            yield words
            words = []
        words.append(piece.span())
        if _ENDED.search(piece[0]):
            yield words
            words = []
    if words:
        yield words
