"""What the tagger can say about a word, and how words become the encoder's input."""

from collections.abc import Sequence
from functools import lru_cache

from tokenizers import Tokenizer

INFLECTIONS = ("NN", "NNS", "VB", "VBZ", "VBD", "VBN", "VBG")
ACTIONS = ("keep", "delete", "replace", "join", "hyphenate", "split", *INFLECTIONS)
CASES = ("keep", "capital", "lower")
# The first two classes of the gap head; the rest are words.
NO_INSERTION, RARE_INSERTION = "", "<rare>"

_BEGIN, _END = 0, 2
_PIECES_PER_WORD = 6
_ATTACHED = frozenset(
    [
        ",",
        ".",
        "!",
        "?",
        ";",
        ":",
        ")",
        "%",
        "'",
        "'s",
        "'m",
        "'re",
        "'ve",
        "'ll",
        "'d",
        "n't",
        "nt",
    ]
)


def is_attached(word: str) -> bool:
    """Whether the word is written with no space before it."""
    return word.lower() in _ATTACHED


def encode(tokenizer: Tokenizer, words: Sequence[str]) -> tuple[list[int], list[int]]:
    """Piece ids, and the position of the begin mark, of each word's first piece and of the end."""
    ids, positions = [_BEGIN], [0]
    for index, word in enumerate(words):
        spaced = word if index == 0 or is_attached(word) else f" {word}"
        positions.append(len(ids))
        ids += _pieces(tokenizer, spaced)
    return [*ids, _END], [*positions, len(ids)]


@lru_cache(50_000)
def _pieces(tokenizer: Tokenizer, word: str) -> list[int]:
    return tokenizer.encode(word, add_special_tokens=False).ids[:_PIECES_PER_WORD]
