"""Reads a PDF's text layer as lines with their places on the page."""

import ctypes
import re
import threading
import unicodedata
from collections.abc import Iterator

import pypdfium2
from pypdfium2 import raw

from classroom.importing.archives import damaged, locked
from classroom.importing.limits import MAX_PDF_PAGES
from classroom.importing.reflow import Line, reflow
from classroom.importing.uploads import UnreadableFileError

_PDFIUM = threading.Lock()  # PDFium is not thread-safe, and each browser tab is a thread
_LIGATURES = re.compile("[\ufb00-\ufb06]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LINE_END_HYPHENS = {"\x02": "-", "\ufffe": "-"}  # PDFium's stand-ins
_WORDS_ON_A_SCAN = 12  # a name typed above the picture, or a scanning app's advertisement

_Box = tuple[float, float, float, float]  # left, bottom, right, top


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
    characters: list[tuple[str, _Box | None]] = []
    baseline = size = 0.0
    x, y = ctypes.c_double(), ctypes.c_double()
    for index in range(text_page.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(text_page, index))
        if character.isspace() or character == "\0":
            if characters:
                characters.append((" ", None))
            continue
        box = text_page.get_charbox(index, loose=True)
        raw.FPDFText_GetCharOrigin(text_page, index, x, y)
        if characters and abs(y.value - baseline) > 0.6 * size:  # more than a superscript rises
            yield _line(characters, number, height - baseline, height, size)
            characters = []
        if not characters:
            baseline, size = y.value, max(box[3] - box[1], 1.0)
        characters.append((_LINE_END_HYPHENS.get(character, character), box))
    if characters:
        yield _line(characters, number, height - baseline, height, size)


def _line(
    characters: list[tuple[str, _Box | None]], page: int, depth: float, height: float, size: float
) -> Line:
    # An emoji arrives as two UTF-16 halves.
    halves = "".join(character for character, _ in characters)
    text = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    boxes = [box for _, box in characters if box]
    first_word = boxes[: len(halves.split(" ")[0])]
    return Line(
        text=" ".join(text.split()),
        page=page,
        depth=depth,
        from_edge=min(depth, height - depth) / max(height, 1.0),
        left=min(box[0] for box in boxes),
        right=max(box[2] for box in boxes),
        size=size,
        first_word_width=max(box[2] for box in first_word) - min(box[0] for box in first_word),
    )
