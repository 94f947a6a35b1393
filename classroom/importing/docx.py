"""The body of a Word document, as it reads with every tracked change accepted."""

import re
from collections.abc import Iterator, Mapping
from zipfile import ZipFile, ZipInfo

from lxml import etree

from classroom.importing.archives import damaged, only_a_picture, open_zip, unpack
from classroom.importing.lettering import Look
from classroom.importing.text import check_text_size, join_paragraphs

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A Fallback repeats a text box for old versions of Word, and "rt" is a pronunciation guide.
_NOT_TEXT = {"del", "moveFrom", "pPr", "rPr", "Fallback", "rt"}
_LEVELS = {"superscript": "sup", "subscript": "sub"}
_GONE = ("vanish", "strike", "dstrike")
_OFF = {"0", "false", "off"}


def body_part(archive: ZipFile) -> ZipInfo | None:
    return _part(archive, "document")


def _part(archive: ZipFile, stem: str) -> ZipInfo | None:
    """Word for the web adds a number: document2.xml."""
    parts = (m for m in archive.infolist() if re.fullmatch(rf"word/{stem}\d*\.xml", m.filename))
    return next(parts, None)


def docx_text(name: str, data: bytes) -> str:
    root, looks = _opened(name, data)
    text = _text_in(root, looks)
    if not text and root.find(".//{*}blip") is not None:
        raise only_a_picture(name)
    return text


def docx_tables(name: str, data: bytes) -> list[list[list[str]]]:
    """Each table's first row is the paragraph above it. A merged cell is followed by blanks."""
    root, looks = _opened(name, data)
    tables = []
    for table in root.iterfind(".//{*}tbl"):
        above = (_text_in(p, looks) for p in table.itersiblings("{*}p", preceding=True))
        rows = [[next(filter(None, above), "")]]
        for row in table.iterfind("{*}tr"):
            cells = [""] * _columns(row.find("{*}trPr/{*}gridBefore"), 0)
            for cell in (c for c in row.iter("{*}tc") if next(c.iterancestors("{*}tr")) is row):
                span = _columns(cell.find("{*}tcPr/{*}gridSpan"), 1)
                cells += [_text_in(cell, looks), *[""] * (span - 1)]
            rows.append(cells)
        tables.append(rows)
    return tables


def _columns(element: etree._Element | None, usual: int) -> int:
    return int(said) if re.fullmatch("[0-9]{1,2}", said := _value(element)) else usual


def _opened(name: str, data: bytes) -> tuple[etree._Element, dict[str, Look]]:
    """The body, and the look of each style."""
    archive = open_zip(name, data)
    part = body_part(archive)
    if part is None:
        raise damaged(name)
    root = _parsed(name, archive, part)
    styles = _part(archive, "styles")
    listed = _parsed(name, archive, styles).iterfind("{*}style") if styles else ()
    return root, {_value(style, "styleId"): _look(style, Look()) for style in listed}


def _text_in(parent: etree._Element, looks: Mapping[str, Look]) -> str:
    return join_paragraphs(["".join(_pieces(parent, [], looks, Look()))])


def _parsed(name: str, archive: ZipFile, part: ZipInfo) -> etree._Element:
    check_text_size(name, part.file_size)
    parser = etree.XMLParser(resolve_entities=False)
    try:
        return etree.fromstring(unpack(name, archive, part), parser)
    except etree.XMLSyntaxError as error:
        raise damaged(name) from error


def _pieces(
    parent: etree._Element, boxes: list[etree._Element], styles: Mapping[str, Look], look: Look
) -> Iterator[str]:
    """Text boxes wait in `boxes`, so that they never cut the sentence they are anchored in."""
    for element in parent.iterchildren(etree.Element):
        tag = element.tag.rpartition("}")[2]
        if tag in _NOT_TEXT or (tag == "sdt" and _is_on(element, "{*}sdtPr/{*}showingPlcHdr")):
            continue  # the latter is the "Click here to enter text" of a form that was left blank
        if tag == "t":
            yield look.shown(element.text or "")
        elif tag == "sym":
            yield look.shown(_symbol(element))
        elif tag in _CHARACTERS:
            yield look.shown(_CHARACTERS[tag])
        elif tag == "txbxContent":
            boxes.append(element)
        elif tag == "r":
            styled = styles.get(_value(element.find("{*}rPr/{*}rStyle")), look)
            yield from _pieces(element, boxes, styles, _look(element, styled))
        else:  # an equation has "sup" and "sub"
            inner = look._replace(level=tag) if tag in ("sup", "sub") else look
            yield from _pieces(element, boxes, styles, inner)
        if tag == "p" and not _has_deleted_end(element):
            yield "\n\n"
            waiting, boxes[:] = list(boxes), []
            for box in waiting:
                yield from _pieces(box, [], styles, Look())


def _look(owner: etree._Element, look: Look) -> Look:
    """Of a run or a style, on top of the look that it inherits."""
    if level := _value(owner.find("{*}rPr/{*}vertAlign")):
        look = look._replace(level=_LEVELS.get(level, ""))
    if font := _value(owner.find("{*}rPr/{*}rFonts"), "ascii"):
        look = look._replace(font=font)
    gone = any(_is_on(owner, f"{{*}}rPr/{{*}}{switch}") for switch in _GONE)
    return look._replace(gone=look.gone or gone)


def _symbol(element: etree._Element) -> str:
    code = _value(element, "char")
    if not re.fullmatch("[0-9A-Fa-f]{2,4}", code):
        return ""
    return Look(font=_value(element, "font")).shown(chr(int(code, 16)))


def _value(element: etree._Element | None, attribute: str = "val") -> str:
    """In whichever namespace: strict documents have their own."""
    pairs = [] if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == attribute), "")


def _has_deleted_end(paragraph: etree._Element) -> bool:
    return any(
        paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{change}") is not None
        for change in ("del", "moveFrom")
    )


def _is_on(element: etree._Element, path: str) -> bool:
    switch = element.find(path)
    return switch is not None and not _OFF.intersection(switch.values())
