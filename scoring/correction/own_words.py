"""Words that no dictionary has, and that are the student's own and no slip.

Pages import this, so it loads no dictionary.
"""

from functools import lru_cache

import regex

from scoring.feedback import Correction, Span, Task
from scoring.text.words import WORD, plain

_BEFORE, _AFTER = r"(?<![\w\p{M}])", r"(?![\w\p{M}])"
# [agoges] [agoge's], and the particles that Arabic writes onto the front of a word.
_ENDING, _ARABIC_PARTICLES = "(?:e?s|'s)?", "[وف]?(?:[بك]?ال|لل|[بكل])?"


def find_known_words(text: str, task: Task) -> tuple[Span, ...]:
    """Where the essay uses the class's word list, in any case."""
    if not task.known_words:
        return ()
    found = _pattern_for(task.known_words).finditer(plain(text))
    return tuple(Span(start=match.start(), end=match.end()) for match in found if match[0])


def unknown_word(text: str, correction: Correction) -> str | None:
    """The word in lower case, if this correction doubts its spelling and a teacher may not."""
    word = plain(text[correction.start : correction.end]).lower()
    is_doubted = correction.pattern in ("spelling", "unknown_word", "two_words")
    return word if is_doubted and WORD.fullmatch(word) else None


@lru_cache(16)
def _pattern_for(words: tuple[str, ...]) -> "regex.Pattern[str]":
    entries = [r"\s+".join(map(regex.escape, plain(entry).split())) for entry in words]
    listed = "|".join(sorted(filter(None, entries), key=len, reverse=True)) or "(?!)"
    return regex.compile(f"{_BEFORE}{_ARABIC_PARTICLES}(?:{listed}){_ENDING}{_AFTER}", regex.I)
