"""Spellings that mean the same, made the same: no diacritics or tatweel, one alef and one ya."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import regex

from scoring.feedback import Span
from scoring.text.rewritten import Rewritten
from scoring.text.words import plain

_LETTER = regex.compile(r"\P{M}\p{M}*|\p{M}+")
_SILENT = regex.compile(r"[\p{M}\p{Cf}ـ]")
_VARIANTS = str.maketrans("أإآٱىیک", "ااااييك")
# After Larkey's light stemmer: affixes go, as long as three letters stay.
_PREFIX = regex.compile(r"^(?:و(?=...))?(?:(?:[بكف]?ال|لل)(?=..))?")
_SUFFIX = regex.compile(r"(?<=...)(?:ات|ان|ون|ين|ي|ت)?(?:ها|هم|نا|ه|ة|ا)?$")


@lru_cache(4096)
def _fold_letter(letter: str) -> str:
    return _SILENT.sub("", unicodedata.normalize("NFKC", letter)).translate(_VARIANTS)


def fold(text: str) -> str:
    return "".join(map(_fold_letter, _LETTER.findall(text)))


def stem(word: str) -> str:
    return _SUFFIX.sub("", _PREFIX.sub("", word, count=1), count=1)


@dataclass(frozen=True)
class Folded(Rewritten):
    @classmethod
    def of(cls, original: str) -> "Folded":
        letters = _LETTER.finditer(original)
        origins = tuple(letter.span() for letter in letters for _ in _fold_letter(letter[0]))
        return cls(original, fold(original), origins)

    def spelling_of(self, piece: str) -> str:
        """A piece of the folded text as it was first written."""
        start = plain(self.text).find(piece)
        if start < 0:  # a Latin keyword, which has lost its capitals
            return piece
        span = self.in_original(Span(start=start, end=start + len(piece)))
        return self.original[span.start : span.end]
