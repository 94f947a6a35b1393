"""Cheap facts about raw text, available before any model has loaded."""

import unicodedata
from textwrap import shorten

import regex

from scoring.text.wrapping import soft_breaks

_LOOKALIKES = str.maketrans("‘’‛ʼ“”„\u2028\u2029\x0b\x0c\x85", "''''\"\"\"\n\n\n\n\n")
# Mathematical letters, which people paste as bold or italic.
_STYLED = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x1D400, 0x1D6A4)}
_AS_PLAIN = _LOOKALIKES | _STYLED
# Astral characters count twice in Java, and invisible ones confuse every tokenizer.
_UNREADABLE = regex.compile(r"[^\x00-\uffff]|[\p{C}\p{Z}\p{So}\ufe0f\u20e3--\n]", regex.V1)
# A held-down key, or a row of marks. The tokenizer and LanguageTool take minutes over a long one.
_OVERLONG = (
    regex.compile(r"(?<!\S)(\S{160})\S++"),
    regex.compile(r"((?:[^\w\s] ?){10})(?:[^\w\s] *+)++"),
)
_BETWEEN_WORDS = regex.compile(r"\s+|—|-{2,}|(?<!\d)–|–(?!\d)")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")
WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:'\p{L}+)*")


def count_words(text: str) -> int:
    """The one count. [well-known] is one word, [bus—our] is two, and a lone dash is none."""
    return sum(bool(_LETTER_OR_DIGIT.search(piece)) for piece in _BETWEEN_WORDS.split(text))


def opening_of(text: str, length: int) -> str:
    """Its first words, in so many characters at most."""
    return regex.sub(r"[.,;:]…$", "…", shorten(text, length, placeholder="…"))


def plain(text: str) -> str:
    """The text as the models read it, with every character still at its own offset."""
    text = text.replace("\r\n", " \n").replace("\r", "\n").translate(_AS_PLAIN)
    text = _UNREADABLE.sub(" ", text)
    for pattern in _OVERLONG:
        text = pattern.sub(lambda run: run[1].ljust(len(run[0])), text)
    letters = list(text)
    for start, end in soft_breaks(text):
        letters[start:end] = " " * (end - start)
    return "".join(letters)
