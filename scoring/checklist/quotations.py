"""Finds what stands in quotation marks, however loosely they were typed."""

import regex

from scoring.feedback import Span
from scoring.text.words import WORD, plain

_PARAGRAPH = regex.compile(r"[^\n]+")
_PAIRED = regex.compile(r'"([^"]*)"')
# With a mark missing, only those that plainly open and close can be trusted.
_TIDY = regex.compile(r'(?<![\w.?!])"(\w[^"]{0,600})"(?!\w)')
_SINGLE = regex.compile(r"(?<![\w'\"])'{1,2}(\w(?:[^'\"]|(?<=\w)'(?=\w)){1,600}+)'{1,2}(?!\w)")
_SMALL_WORD = 3  # letters; a title gives the longer ones capitals


def find_quotations(plain_text: str, prompt: str) -> tuple[Span, ...]:
    """Without their marks, and leaving out titles and the prompt's own words."""
    given = " ".join(WORD.findall(plain(prompt).lower()))
    found: list[Span] = []
    for paragraph in _PARAGRAPH.finditer(plain_text):
        marks = paragraph[0].count('"')
        pattern = _SINGLE if not marks else _TIDY if marks % 2 else _PAIRED
        for match in pattern.finditer(plain_text, *paragraph.span()):
            words = WORD.findall(match[1])
            if words and " ".join(words).lower() not in given and not _is_a_title(words):
                found.append(Span(start=match.start(1), end=match.end(1)))
    return tuple(found)


def _is_a_title(words: list[str]) -> bool:
    long = [word for word in words if len(word) > _SMALL_WORD]
    return len(long) > 1 and all(word.istitle() for word in long)
