"""Puts new words into a sentence with the spaces and capitals that they need."""

from collections.abc import Sequence
from typing import NamedTuple

from scoring.encoders.tagger.labels import is_attached
from scoring.text.document import Word

END_MARKS = (".", "?", "!")


class _Piece(NamedTuple):
    text: str
    leans_left: bool
    leans_right: bool


def match_case(new: str, old: str) -> str:
    if len(old) > 1 and old.isupper():
        return new.upper()
    return _capital(new) if new == "i" or (old[:1].isupper() and old != "I") else new


def splice(
    tokens: Sequence[Word], first: int, last: int, words: Sequence[str]
) -> tuple[int, int, str]:
    """The range and its new text, when tokens `first` to `last` give way to `words`.

    The range takes in a whole written word on each side, so "do" and "n't" stay together.
    """
    before, after = _neighbour(tokens, first - 1, -1), _neighbour(tokens, last, 1)
    middle = [_Piece(word, is_attached(word) or word == "-", word == "-") for word in words]
    tail = _piece(tokens, after)
    opens = first == 0 and tokens[0].text[0].isupper()
    if (words and words[-1] in END_MARKS) or (opens and not words):
        tail = [piece._replace(text=_capital(piece.text)) for piece in tail]
    elif opens:
        middle[0] = middle[0]._replace(text=_capital(words[0]))
        if (
            last == 0
            and tokens[0].text.istitle()
            and not tokens[0].is_name
            and tokens[0].text != "I"
        ):
            tail = [piece._replace(text=piece.text[0].lower() + piece.text[1:]) for piece in tail]

    text, glued = "", True
    for piece in (*_piece(tokens, before), *middle, *tail):
        text += piece.text if glued or piece.leans_left else f" {piece.text}"
        glued = piece.leans_right
    covered = [*before, *range(first, last), *after]
    return tokens[covered[0]].start, tokens[covered[-1]].end, text


def _capital(word: str) -> str:
    return word[:1].upper() + word[1:]


def _touches_next(tokens: Sequence[Word], index: int) -> bool:
    return 0 <= index < len(tokens) - 1 and tokens[index].end == tokens[index + 1].start


def _neighbour(tokens: Sequence[Word], index: int, step: int) -> list[int]:
    """The token at `index` and those written onto it, in the direction of `step`."""
    found = [index] if 0 <= index < len(tokens) else []
    while found and _touches_next(tokens, min(found[-1], found[-1] + step)):
        found.append(found[-1] + step)
    return sorted(found)


def _piece(tokens: Sequence[Word], indexes: Sequence[int]) -> list[_Piece]:
    if not indexes:
        return []
    left, right = tokens[indexes[0]].text, tokens[indexes[-1]].text
    return [
        _Piece(
            "".join(tokens[index].text for index in indexes),
            _touches_next(tokens, indexes[0] - 1) and (is_attached(left) or not left[0].isalnum()),
            _touches_next(tokens, indexes[-1]) and not (is_attached(right) or right[-1].isalnum()),
        )
    ]
