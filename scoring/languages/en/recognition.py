"""Tells even very weak English from another language, before any model runs."""

from collections.abc import Sequence

from spacy.lang.en.stop_words import STOP_WORDS

from scoring.text.lexicon import is_ordinary

_WINDOW = 25
_MOST_FOREIGN = 0.3


def is_english(words: Sequence[str]) -> bool:
    # Counted in letters, since some languages put no spaces between words.
    foreign_script = sum(len(word) for word in words if min(word) > "\u024f")
    windows = [words[start : start + _WINDOW] for start in range(0, len(words), _WINDOW)]
    foreign = sum(len(window) for window in windows if _is_foreign(window))
    return max(foreign_script / sum(map(len, words)), foreign / len(words)) <= _MOST_FOREIGN


def _is_foreign(words: Sequence[str]) -> bool:
    """Even very weak English keeps its small words, or spells most of the longer ones."""
    longer = [word for word in words if len(word) > 3 and word.isalpha()]
    small_share = sum(word in STOP_WORDS for word in words) / len(words)
    return (
        len(longer) >= 3 and small_share < 0.25 and sum(map(is_ordinary, longer)) < len(longer) / 2
    )
