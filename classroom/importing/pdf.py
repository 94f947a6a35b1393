"""Reads a PDF's text layer as lines with their places on the page."""

import ctypes
import re
import threading
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from statistics import median_low
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from classroom.importing.archives import damaged, locked
from classroom.importing.lettering import Look, joined_halves
from classroom.importing.limits import MAX_PDF_PAGES
from classroom.importing.reflow import Line, reflow
from classroom.importing.uploads import UnreadableFileError

_PDFIUM = threading.Lock()  # PDFium is not thread-safe, and each browser tab is a thread
_LIGATURES = re.compile("[\ufb00-\ufb06]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LINE_END_HYPHENS = {"\x02": "-", "\ufffe": "-"}  # PDFium's stand-ins
_WORDS_ON_A_SCAN = 12  # a name typed above the picture, or a scanning app's advertisement


class _Glyph(NamedTuple):
    character: str
    after_space: bool
    left: float
    right: float
    baseline: float
    size: float


def pdf_text(name: str, data: bytes) -> str:
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PDF_PAGES:
                raise UnreadableFileError(f"{name} is past the limit of {MAX_PDF_PAGES} pages.")
            pages = [list(_lines(page, number)) for number, page in enumerate(document)]
            scans = sum(map(_is_scan, document, pages))
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise (locked if is_locked else damaged)(name) from error
    if not any(pages) or scans > len(pages) / 2:
        raise UnreadableFileError(
            f"{name} is a scan or a picture with no text layer, so ask for a typed copy."
        )
    text = reflow(pages)
    if len(_RIGHT_TO_LEFT.findall(text)) > len(text) / 3:
        raise UnreadableFileError(
            f"{name} is written right to left, which a PDF jumbles, so upload it as DOCX."
        )
    return text


def _is_scan(page: pypdfium2.PdfPage, lines: list[Line]) -> bool:
    words = sum(len(line.text.split()) for line in lines)
    return words <= _WORDS_ON_A_SCAN and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def _lines(page: pypdfium2.PdfPage, number: int) -> Iterator[Line]:
    """In the order written, which for a word processor is reading order, even in columns."""
    text_page = page.get_textpage()
    height = page.get_height()
    glyphs: list[_Glyph] = []
    spaced, reach = False, 0.0
    x, y = ctypes.c_double(), ctypes.c_double()
    for index in range(text_page.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(text_page, index))
        if character.isspace() or character == "\0":
            # PDFium makes up a line break around a superscript.
            spaced |= character not in "\r\n" or not raw.FPDFText_IsGenerated(text_page, index)
            continue
        left, bottom, right, top = text_page.get_charbox(index, loose=True)
        raw.FPDFText_GetCharOrigin(text_page, index, x, y)
        size = max(top - bottom, 1.0)
        if glyphs and abs(y.value - glyphs[0].baseline) > 0.65 * max(reach, size):
            yield _line(glyphs, number, height)  # it moved by more than a superscript rises
            glyphs = []
        if glyphs:
            spaced |= (
                not -size < left - glyphs[-1].right < size / 4 and glyphs[-1].baseline != y.value
            )
        else:
            reach = size
        character = _LINE_END_HYPHENS.get(character, character)
        glyphs.append(_Glyph(character, spaced and bool(glyphs), left, right, y.value, size))
        spaced = False
    if glyphs:
        yield _line(glyphs, number, height)


def _line(glyphs: list[_Glyph], page: int, height: float) -> Line:
    baseline = median_low(glyph.baseline for glyph in glyphs)
    size = median_low(glyph.size for glyph in glyphs)

    def shown(glyph: _Glyph) -> str:
        rise = (glyph.baseline - baseline) / size
        level = "sup" if rise > 0.15 else "sub" if rise < -0.08 and glyph.size < size else ""
        return " " * glyph.after_space + Look(level=level).shown(glyph.character)

    text = joined_halves("".join(map(shown, glyphs)))
    first_word = list(takewhile(lambda glyph: not glyph.after_space, glyphs))
    depth = height - baseline
    return Line(
        text=_LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text),
        page=page,
        depth=depth,
        from_edge=min(depth, baseline) / max(height, 1.0),
        left=min(glyph.left for glyph in glyphs),
        right=max(glyph.right for glyph in glyphs),
        size=size,
        first_word_width=max(g.right for g in first_word) - min(g.left for g in first_word),
    )
