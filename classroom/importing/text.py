"""Bytes into text, and text into tidy paragraphs."""

import re
from collections.abc import Iterable

from bs4 import UnicodeDammit

from classroom.importing.limits import MAX_TEXT_BYTES, MEGABYTE
from classroom.importing.uploads import UnreadableFileError

_LINE_BREAK = re.compile("\r\r\n|\r\n?|[\v\f\x85\u2028\u2029]")
# Controls, soft hyphens, zero-width spaces and byte order marks: unseen, yet they split words.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ud800-\udfff]")


def check_text_size(name: str, size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise UnreadableFileError(
            f"{name} holds more than the limit of {MAX_TEXT_BYTES // MEGABYTE} MB of text."
        )


def decode(name: str, data: bytes) -> str:
    check_text_size(name, len(data))
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text.rstrip("\0"):
        raise UnreadableFileError(
            f"{name} is not text in a known encoding, so save it again as UTF-8."
        )
    return text


def tidy(text: str) -> str:
    return _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text)).strip()


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def join_paragraphs(paragraphs: Iterable[str]) -> str:
    """One blank line parts paragraphs, and a line break inside a paragraph stays."""
    lines = tidy("\n\n".join(paragraphs)).split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in lines))
