"""Cheap facts about raw text, available before any model has loaded."""

import regex

_LOOKALIKES = str.maketrans("‘’‛ʼ“”„\u2028\u2029\x0b\x0c\x85", "''''\"\"\"\n\n\n\n\n")
# Astral characters count twice in Java, and invisible ones confuse every tokenizer.
_UNREADABLE = regex.compile(r"[^\x00-\uffff]|[\p{C}\p{Z}\p{So}\ufe0f\u20e3--\n]", regex.V1)
_WRAPPED_LINE = regex.compile(
    r"""(?<=[\w,;] *)\n(?= *\p{Ll})|(?<=^[^\n]{55,100}[\w,;] *)\n(?=\w)""", regex.MULTILINE
)
WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:'\p{L}+)*")


def count_words(text: str) -> int:
    """As a word processor counts: whatever stands between spaces."""
    return len(text.split())


def plain(text: str) -> str:
    """The text as the models read it, with every character still at its own offset."""
    text = text.replace("\r\n", " \n").replace("\r", "\n").translate(_LOOKALIKES)
    return _WRAPPED_LINE.sub(" ", _UNREADABLE.sub(" ", text))
