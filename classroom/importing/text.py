"""Bytes into text, and text into tidy paragraphs."""

import re
from collections.abc import Iterable
from contextlib import suppress

from classroom.importing.encodings import ALIKE, encoding_of
from classroom.importing.limits import MAX_TEXT_BYTES, MEGABYTE
from classroom.importing.uploads import UnreadableFileError

_LINE_BREAK = re.compile("\r\r\n|\r\n?|[\v\f\x85\u2028\u2029]")
# Controls, soft hyphens, zero-width spaces and byte order marks: unseen, yet they split words.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")  # can make a name read as another
_STRAY_NULS = 3  # more mean a file that is not text


def check_text_size(name: str, size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise UnreadableFileError(
            f"{name} holds more than the limit of {MAX_TEXT_BYTES // MEGABYTE} MB of text."
        )


def decode(name: str, data: bytes) -> str:
    check_text_size(name, len(data))
    encoding = encoding_of(data)
    if encoding in ALIKE:
        raise UnreadableFileError(
            f"{name} is in an older Chinese or Korean encoding, and it cannot be told which, so "
            "save it again as UTF-8."
        )
    with suppress(UnicodeError):
        text = data.decode(encoding).rstrip("\0")
        if text.count("\0") <= min(len(text) // 50, _STRAY_NULS):
            return text.removeprefix("\ufeff")
    raise UnreadableFileError(f"{name} is not text in a known encoding, so save it again as UTF-8.")


def tidy(text: str) -> str:
    return _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text)).strip()


def one_line(text: str) -> str:
    return " ".join(_REORDERING.sub("", tidy(text)).split())


def join_paragraphs(paragraphs: Iterable[str]) -> str:
    """One blank line parts paragraphs, and a line break inside a paragraph stays."""
    lines = tidy("\n\n".join(paragraphs)).split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in lines))


def is_email(text: str) -> bool:
    return bool(re.fullmatch(r"[^\s@]+@\S+", text))
