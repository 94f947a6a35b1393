"""A story from the writer's life uses words far from the prompt's, and is still to the point."""

from collections.abc import Sequence

from scoring.text.document import Word

_FIRST_PERSON = frozenset("i me my mine myself we us our".split())
_PERSONAL, _TOLD = 0.015, 0.06  # shares of the words: in the first person, and that or past
_FEWEST_AFTER = 25  # words


def is_an_anecdote(start: int, end: int, essay_words: Sequence[Word]) -> bool:
    """Only if the essay goes on after it, as it would not after another essay pasted on."""
    words = [word for word in essay_words if start <= word.start < end]
    personal = sum(word.lower in _FIRST_PERSON for word in words) / max(1, len(words))
    past = sum(word.tag == "VBD" for word in words) / max(1, len(words))
    goes_on = sum(word.start > end for word in essay_words) >= _FEWEST_AFTER
    return goes_on and personal >= _PERSONAL and personal + past >= _TOLD
