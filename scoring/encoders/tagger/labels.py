"""What the tagger can say about a word, and how words become the encoder's input."""

from collections.abc import Sequence

from lemminflect import getAllLemmas, getInflection
from tokenizers import Tokenizer

INFLECTIONS = ("NN", "NNS", "VB", "VBZ", "VBD", "VBN", "VBG")
ACTIONS = ("keep", "delete", "replace", "join", "hyphenate", *INFLECTIONS)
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


def inflect(word: str, tag: str) -> str | None:
    """The lower-case form of a dictionary word under a Penn tag: ("went", "VBZ") gives "goes"."""
    part_of_speech = "NOUN" if tag.startswith("NN") else "VERB"
    lemmas = getAllLemmas(word.lower(), part_of_speech).get(part_of_speech)
    forms = getInflection(lemmas[0], tag, inflect_oov=False) if lemmas else ()
    return str(forms[0]) if forms else None


def encode(tokenizer: Tokenizer, words: Sequence[str]) -> tuple[list[int], list[int]]:
    """Piece ids, and the position of the begin mark, of each word's first piece and of the end."""
    ids, positions = [_BEGIN], [0]
    for index, word in enumerate(words):
        spaced = word if index == 0 or is_attached(word) else f" {word}"
        positions.append(len(ids))
        ids += tokenizer.encode(spaced, add_special_tokens=False).ids[:_PIECES_PER_WORD]
    return [*ids, _END], [*positions, len(ids)]
