"""The body of a Word document, as it reads with every tracked change accepted."""

import re
from collections.abc import Iterator
from zipfile import ZipFile, ZipInfo

from lxml import etree

from classroom.importing.archives import damaged, open_zip, unpack
from classroom.importing.text import check_text_size, join_paragraphs
from classroom.importing.uploads import UnreadableFileError

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A Fallback repeats a text box for old versions of Word, and "rt" is a pronunciation guide.
_NOT_TEXT = {"del", "moveFrom", "pPr", "rPr", "Fallback", "rt"}
_OFF = {"0", "false", "off"}


def body_part(archive: ZipFile) -> ZipInfo | None:
    """Word for the web calls it document2.xml."""
    parts = (m for m in archive.infolist() if re.fullmatch(r"word/document\d*\.xml", m.filename))
    return next(parts, None)


def docx_text(name: str, data: bytes) -> str:
    archive = open_zip(name, data)
    part = body_part(archive)
    if part is None:
        raise damaged(name)
    check_text_size(name, part.file_size)
    try:
        root = etree.fromstring(
            unpack(name, archive, part), etree.XMLParser(resolve_entities=False)
        )
    except etree.XMLSyntaxError as error:
        raise damaged(name) from error
    text = join_paragraphs(["".join(_pieces(root, []))])
    if not text and root.find(".//{*}blip") is not None:
        raise UnreadableFileError(f"{name} holds a picture and no text, so ask for a typed copy.")
    return text


def _pieces(parent: etree._Element, boxes: list[etree._Element]) -> Iterator[str]:
    """Text boxes wait in `boxes`, so that they never cut the sentence they are anchored in."""
    for element in parent.iterchildren(etree.Element):
        tag = etree.QName(element).localname
        if tag in _NOT_TEXT or _is_unseen(tag, element):
            continue
        if tag == "t":
            yield element.text or ""
        elif tag in _CHARACTERS:
            yield _CHARACTERS[tag]
        elif tag == "txbxContent":
            boxes.append(element)
        else:
            yield from _pieces(element, boxes)
        if tag == "p" and not _has_deleted_end(element):
            yield "\n\n"
            while boxes:
                yield from _pieces(boxes.pop(0), [])


def _has_deleted_end(paragraph: etree._Element) -> bool:
    return any(
        paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{change}") is not None
        for change in ("del", "moveFrom")
    )


def _is_unseen(tag: str, element: etree._Element) -> bool:
    """Hidden text, or the "Click here to enter text" of a form that was left blank."""
    path = {"r": "{*}rPr/{*}vanish", "sdt": "{*}sdtPr/{*}showingPlcHdr"}.get(tag)
    switch = element.find(path) if path else None
    return switch is not None and not _OFF.intersection(switch.values())
