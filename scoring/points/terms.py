"""Answers that are only a term or a list of terms, where the network has no statement to read."""

import re

from scoring.task.cues import NUMBER, value_of
from scoring.text.words import WORD, plain

_BETWEEN = re.compile(r"\s*(?:,(?!\d)(?: (?:and|or)\b)?|\s(?:and|or|/|&)\s)\s*", re.IGNORECASE)
_EITHER = re.compile(r"\s(?:or|/)\s", re.IGNORECASE)
_ARTICLES = frozenset(["a", "an", "the"])
_OF_A_STATEMENT = frozenset(["it", "they", "he", "she", "is", "are", "was", "no", "yes", "not"])
_LONGEST_TERM = 2  # words
_ASKS_FOR = re.compile(
    rf"\b(?:name|(?:list|give|state|identify)(?! an?\b)) (?:any )?({NUMBER}|an?)\b", re.IGNORECASE
)


def bare_words(text: str) -> tuple[str, ...]:
    """Its words without case or articles. A lone "A" is the answer to a choice, and stays."""
    words = WORD.findall(plain(text).casefold())
    return tuple(words[1:] if len(words) > 1 and words[0] in _ARTICLES else words)


def terms_in(text: str) -> list[str]:
    """Empty unless that is all there is.

    >>> terms_in("Solid, liquid and a gas."), terms_in("It melts or boils."), terms_in("1,200")
    (['Solid', 'liquid', 'a gas'], [], ['1,200'])
    """
    items = _BETWEEN.split(text.strip().rstrip("."))
    are_terms = all(
        0 < len(words) <= _LONGEST_TERM and _OF_A_STATEMENT.isdisjoint(words)
        for words in map(bare_words, items)
    )
    return items if are_terms else []


def how_many_will_do(prompt: str, answer: str) -> int | None:
    """Of a list of terms, where that is fewer than all.

    >>> how_many_will_do("Name two states of matter.", "Solid, liquid, gas")
    2
    >>> how_many_will_do("What does a leaf make?", "Oxygen or glucose")
    1
    >>> how_many_will_do("What are the roots?", "2 or -2"), how_many_will_do("Name one.", "Red Sea")
    (None, None)
    """
    terms, asked = terms_in(answer), _ASKS_FOR.search(prompt)
    if asked:
        count = value_of(asked[1])
    elif _EITHER.search(answer) and not re.search(r"\d", answer):
        count = 1
    else:
        return None
    return count if count < len(terms) else None
