"""LibreOffice's documents and sheets, as they read with every tracked change accepted."""

import io
from collections.abc import Iterator, Mapping
from itertools import chain, islice, repeat
from typing import Any, Literal
from zipfile import ZipFile

from classroom.importing.archives import library_errors, locked, only_a_picture, open_zip, unpack
from classroom.importing.grids import Grid, filled
from classroom.importing.lettering import Look
from classroom.importing.limits import MAX_COLUMNS, MAX_FILE_BYTES
from classroom.importing.text import check_text_size, join_paragraphs
from classroom.importing.uploads import UnreadableFileError

_KINDS: dict[bytes, Literal["odt", "ods"]] = {
    b"application/vnd.oasis.opendocument.text": "odt",
    b"application/vnd.oasis.opendocument.spreadsheet": "ods",
}
_CHARACTERS = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_PARAGRAPHS = ("text:p", "text:h")
_NOT_TEXT = {
    *("text:tracked-changes", "text:note", "text:ruby-text", "text:number", "office:annotation"),
    *("office:binary-data", "office:forms", "svg:title", "svg:desc"),
}


def opendocument_kind(name: str, archive: ZipFile) -> Literal["odt", "ods"] | None:
    label = next((m for m in archive.infolist() if m.filename == "mimetype"), None)
    return _KINDS.get(unpack(name, archive, label)) if label and label.file_size < 100 else None


def odt_text(name: str, data: bytes) -> str:
    with library_errors(name):
        document = _open(name, data)
        text = join_paragraphs(_paragraphs(document.body, _looks(document)))
        if not text and document.body.images:
            raise only_a_picture(name)
        return text


def odt_tables(name: str, data: bytes) -> list[list[list[str]]]:
    """Each table's first row is the paragraph above it."""
    with library_errors(name):
        document = _open(name, data)
        looks, tables, above = _looks(document), [], ""
        for element in document.body.children:
            if element.tag == "table:table":
                tables.append([[above], *filled(name, _rows(element, looks)).values()])
            elif element.tag in _PARAGRAPHS:
                above = "".join(_pieces(element, [], looks, Look())) or above
        return tables


def ods_grids(name: str, data: bytes) -> list[Grid]:
    with library_errors(name):
        document = _open(name, data)
        looks = _looks(document)
        hidden = {
            style.name
            for style in document.get_styles("table")
            if (style.get_properties() or {}).get("table:display") == "false"
        }
        return [
            Grid(filled(name, _rows(tab, looks)), tab=tab.name or "")
            for tab in document.body.get_elements("table:table")
            if tab.style not in hidden
        ]


def _open(name: str, data: bytes) -> Any:
    from odfdo import Document  # slow to import

    archive = open_zip(name, data)
    parts = archive.infolist()
    check_text_size(name, sum(part.file_size for part in parts if part.filename.endswith(".xml")))
    if sum(part.file_size for part in parts) > MAX_FILE_BYTES:
        raise UnreadableFileError(f"{name} would unpack to far more than any essay.")
    manifests = (unpack(name, archive, p) for p in parts if p.filename == "META-INF/manifest.xml")
    if b"encryption-data" in next(manifests, b""):
        raise locked(name)
    return Document(io.BytesIO(data))


def _looks(document: Any) -> dict[str, Look]:
    """By the name of the text style."""
    looks = {}
    for style in document.get_styles("text"):
        said = style.get_properties("text") or {}
        position = said.get("style:text-position", "0")
        is_crossed_out = said.get("style:text-line-through-style", "none") != "none"
        is_lowered = position.startswith(("sub", "-"))
        looks[style.name] = Look(
            level="sub" if is_lowered else "" if position.startswith("0") else "sup",
            font=said.get("style:font-name", "").rstrip("0123456789"),
            gone=is_crossed_out or said.get("text:display") == "none",
        )
    return looks


def _paragraphs(parent: Any, looks: Mapping[str, Look]) -> Iterator[str]:
    for element in parent.children:
        if element.tag in _PARAGRAPHS:
            frames: list[Any] = []  # wait, so that they never cut the sentence they are anchored in
            yield "".join(_pieces(element, frames, looks, Look()))
            for frame in frames:
                yield from _paragraphs(frame, looks)
        elif element.tag not in _NOT_TEXT:
            yield from _paragraphs(element, looks)


def _pieces(parent: Any, frames: list[Any], looks: Mapping[str, Look], look: Look) -> Iterator[str]:
    yield look.shown(parent.text or "")
    for element in parent.children:
        if element.tag in _CHARACTERS:
            yield look.shown(_CHARACTERS[element.tag])
        elif element.tag.startswith("draw:"):
            frames.append(element)
        elif element.tag not in _NOT_TEXT:
            style = element.get_attribute_string("text:style-name")
            yield from _pieces(element, frames, looks, looks.get(style, look))
        yield look.shown(element.tail or "")


def _rows(tab: Any, looks: Mapping[str, Look]) -> Iterator[list[str]]:
    """A row or a cell that repeats is stored once, and an empty one may repeat a million times."""
    for row in tab.get_elements("descendant::table:table-row"):
        runs = [
            ("\n".join(_paragraphs(cell, looks)), _times(cell, "columns")) for cell in row.children
        ]
        while runs and not runs[-1][0]:
            runs.pop()
        cells = list(islice(chain.from_iterable(repeat(*run) for run in runs), MAX_COLUMNS))
        yield from repeat(cells, _times(row, "rows"))


def _times(element: Any, unit: str) -> int:
    return int(element.get_attribute_string(f"table:number-{unit}-repeated") or 1)
