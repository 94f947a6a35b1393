"""Decides, before any model runs, whether a text can be read at all."""

import regex
from spacy.lang.en.stop_words import STOP_WORDS

from scoring.feedback import MAX_ESSAY_CHARACTERS, MAX_ESSAY_WORDS, Task
from scoring.text.lexicon import is_ordinary
from scoring.text.words import WORD, count_words, plain

_WINDOW = 25
_MOST_FOREIGN = 0.3
_LEAST_ARABIC = 0.4  # English terms are common in Arabic essays, and longer than Arabic words
_ARABIC = regex.compile(r"\p{Arabic}")


def refusal(text: str, task: Task) -> str | None:
    """The flag that says why the text cannot be read, if it cannot."""
    if len(text) > MAX_ESSAY_CHARACTERS or count_words(text) > MAX_ESSAY_WORDS:
        return "too_long"
    words = WORD.findall(plain(text).lower())
    if not words:
        return "empty"
    if task.language == "ar":
        arabic = sum(len(word) for word in words if _ARABIC.search(word))
        return None if arabic >= _LEAST_ARABIC * sum(map(len, words)) else "wrong_language"
    # Counted in letters, since some languages put no spaces between words.
    foreign_script = sum(len(word) for word in words if min(word) > "\u024f")
    windows = [words[start : start + _WINDOW] for start in range(0, len(words), _WINDOW)]
    foreign = sum(len(window) for window in windows if _is_foreign(window))
    if max(foreign_script / sum(map(len, words)), foreign / len(words)) > _MOST_FOREIGN:
        return "wrong_language"
    return None


def _is_foreign(words: list[str]) -> bool:
    """Even very weak English keeps its small words, or spells most of the longer ones."""
    longer = [word for word in words if len(word) > 3 and word.isalpha()]
    small_share = sum(word in STOP_WORDS for word in words) / len(words)
    return (
        len(longer) >= 3 and small_share < 0.25 and sum(map(is_ordinary, longer)) < len(longer) / 2
    )
