"""How the cost of reading a file grows: `python -m lab.bench.importing`.

Each kind of file is filled with one short pattern, as by a held-down key, at two sizes.
"""

import csv
import io
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from xml.sax.saxutils import escape

from classroom.importing import UnreadableFileError, read_files

_SMALL, _LARGE = 15_000, 60_000  # characters
_PATTERNS = [
    *'a@,"\t\n 1([<&{.-\\é`',
    *("A b ", "a@", "1_", "(1", "![", "[a](", "*a ", "<a ", "<!--", "<b>", "</p>", "<td>", " + "),
    *("{\\b ", "\\f1", "\\'e9", "{\\fonttbl ", "~~a", "[^1]", "> ", " - ", "\n[a]: b"),
]


def _sheet(*rows: list[str]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _zipped(name: str, text: str) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, text)
    return file.getvalue()


_FILES: dict[str, Callable[[str], bytes]] = {
    "text.txt": str.encode,
    "text.md": str.encode,
    "text.html": str.encode,
    "text.csv": str.encode,
    "text.rtf": lambda text: b"{\\rtf1 " + text.encode(),
    "text.docx": lambda text: _zipped("word/document.xml", f"<p><r><t>{escape(text)}</t></r></p>"),
    "cells.csv": lambda text: _sheet(["Name", "Identifier", "Other", "Essay"], [f"{text} x"] * 4),
    "header.csv": lambda text: _sheet(["Name", f"{text} x"], ["Ana", "A few words. " * 9]),
    "name.zip": lambda text: _zipped(f"{text[: len(text) // 4]}x.txt", "A few words."),
}


def _seconds(name: str, pattern: str, size: int) -> float:
    data = _FILES[name](pattern * (size // len(pattern)))
    start = time.process_time()
    with suppress(UnreadableFileError):
        read_files([(name, data)])
    return time.process_time() - start


def main() -> None:
    _seconds("text.txt", "A b ", _SMALL)  # loads the word lists
    print(f"File | Slowest pattern | {_SMALL:,} characters | {_LARGE:,} characters")
    for name in _FILES:
        large, pattern = max((_seconds(name, pattern, _LARGE), pattern) for pattern in _PATTERNS)
        print(f"{name} | {pattern!r} | {_seconds(name, pattern, _SMALL):.2f} s | {large:.2f} s")


if __name__ == "__main__":
    main()
