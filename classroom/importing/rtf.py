"""The text of an RTF file, with every tracked change accepted.

striprtf's own reader keeps deleted text and drops formatting, so only its tables are used.
"""

import re
from typing import NamedTuple

from striprtf.striprtf import charset_map, destinations, specialchars

from classroom.importing.archives import damaged
from classroom.importing.lettering import Look, joined_halves
from classroom.importing.text import check_text_size, join_paragraphs

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<bytes>(?:\\'[0-9a-fA-F]{2})++)"
    r"|\\(?P<sign>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_PARAGRAPH_ENDS = ("par", "sect", "page", "row", "cell", "nestcell", "\n", "\r")
_CHARACTERS = specialchars | dict.fromkeys(_PARAGRAPH_ENDS, "\n\n") | {"_": "-"}
_NOT_TEXT = (destinations | {"*", "colortbl"}) - {"field", "fldrslt"}
_LEVELS = {"super": "sup", "sub": "sub", "nosupersub": "", "up": "sup", "dn": "sub"}
_GONE = {"deleted", "v", "strike", "striked"}


class _Group(NamedTuple):
    """What a pair of braces sets, until it closes."""

    skipped: bool = False
    lists_fonts: bool = False
    font: int = 0
    level: str = ""
    gone_by: frozenset[str] = frozenset()
    stand_ins: int = 1  # how many characters follow a Unicode one, for old readers


class _Reader:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._group = _Group()
        self._outer: list[_Group] = []
        self._code_page = "cp1252"
        self._usual_font = 0
        self._font_names: dict[int, str] = {}
        self._font_pages: dict[int, str] = {}
        self._to_skip = 0

    def read(self, markup: str) -> None:
        place = 0
        while token := _TOKEN.search(markup, place):
            place = token.end()
            if token["brace"] == "{":
                self._outer.append(self._group)
                self._to_skip = 0
            elif token["brace"]:
                if len(self._outer) <= 1:
                    return
                self._group, self._to_skip = self._outer.pop(), 0
            elif token["word"] == "bin":
                place += max(int(token["number"] or 0), 0)
            elif self._group.skipped:
                continue
            elif token["text"]:
                self._add_bytes(token["text"].encode("latin-1"))
            elif token["bytes"]:
                self._add_bytes(bytes.fromhex(token["bytes"].replace("\\'", "")))
            else:
                self._obey(token["word"] or token["sign"], int(token["number"] or 1))

    def _obey(self, word: str, number: int) -> None:
        group = self._group
        if word == "fonttbl":
            group = group._replace(lists_fonts=True)
        elif word in _NOT_TEXT:
            group = group._replace(skipped=True)
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word == "u":
            self._add(chr(number % 0x10000))
            self._to_skip = group.stand_ins
        elif word == "uc":
            group = group._replace(stand_ins=max(number, 0))
        elif word == "ansicpg":
            self._code_page = {10000: "mac_roman"}.get(number, f"cp{number or 1252}")
        elif word == "fcharset" and number > 2 and number in charset_map:
            self._font_pages[group.font] = charset_map[number]
        elif word in ("f", "deff"):
            self._usual_font = number if word == "deff" else self._usual_font
            group = group._replace(font=number)
        elif word == "plain":
            group = group._replace(font=self._usual_font, level="", gone_by=frozenset())
        elif word in _LEVELS:
            group = group._replace(level=_LEVELS[word] if number else "")
        elif word in _GONE:
            gone_by = group.gone_by | {word} if number else group.gone_by - {word}
            group = group._replace(gone_by=gone_by)
        self._group = group

    def _add_bytes(self, data: bytes) -> None:
        data, self._to_skip = data[self._to_skip :], max(self._to_skip - len(data), 0)
        font = self._group.font
        if self._group.lists_fonts:
            self._font_names.setdefault(font, data.decode("latin-1").strip("; "))
        else:
            page = "ascii" if data.isascii() else self._font_pages.get(font, self._code_page)
            self._add(data.decode(page, "replace"))

    def _add(self, text: str) -> None:
        group = self._group
        font = "" if text.isspace() else self._font_names.get(group.font, "")
        self.pieces.append(Look(group.level, font, bool(group.gone_by)).shown(text))


def rtf_text(name: str, data: bytes) -> str:
    check_text_size(name, len(data))
    reader = _Reader()
    try:
        reader.read(data.decode("latin-1"))  # byte for byte: the file names its own code pages
    except LookupError as error:
        raise damaged(name) from error
    return join_paragraphs([joined_halves("".join(reader.pieces))])
