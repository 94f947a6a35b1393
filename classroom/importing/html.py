"""The text of a web page, as a reader sees it."""

import re
from collections.abc import Mapping

from lxml import etree

from classroom.importing.archives import damaged
from classroom.importing.lettering import Look
from classroom.importing.text import join_paragraphs, one_line, tidy

_BLOCK_TAGS = (
    "p|div|h[1-6]|li|[oud]l|d[dt]|table|t[rdh]|caption|blockquote|pre|hr|section|article|aside"
    "|header|footer|main|figure|figcaption|address|center"
)
_DEEPEST = 10_000
_BLOCK = re.compile(_BLOCK_TAGS)
_GONE = {"script", "style", "title", "template", "xml", "rt", "del", "s", "strike"}
_GONE_STYLE = re.compile("display:none|visibility:hidden|text-decoration(-line)?:line-through")
_LEVEL_STYLE = re.compile("vertical-align:(sup|sub)")
_FONT_STYLE = re.compile(r"(?<!-)font-family:[\"']?(\w+)")
_OPENS_AS_MARKUP = re.compile(rf"(?i)<({_BLOCK_TAGS}|span|html|body|meta|link|!doctype)[\s>]")
_BREAKS_AS_MARKUP = re.compile(r"(?i)[.!?”\"] ?<br ?/?>|</p>\s*<p[ >]")


class _Reader:
    """A target for lxml's parser, which closes every tag that it opens."""

    def __init__(self, name: str, markup: str) -> None:
        self._name = name
        self.blocks: list[list[str]] = [[]]
        self.heading: list[str] | None = None
        self._open = [("", Look())]  # the role that each open element plays, and its look
        self._classes: dict[str, str] = {}
        self._sheet: list[str] = []
        self._preformatted = 0
        parser = etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True)
        etree.fromstring(f"<html>{tidy(markup)}".encode(), parser)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > _DEEPEST:  # each stray closing tag is looked for in all of them
            raise damaged(self._name)
        look = self._look(tag, attributes)
        is_note_link = tag == "a" and attributes.get("href", "").startswith("#")
        self._open.append(("note" if is_note_link else tag, look))
        self._preformatted += tag == "pre"
        if tag == "br":
            self.blocks[-1].append(look.shown("\n"))
        elif _BLOCK.fullmatch(tag) and not look.gone:
            self.blocks.append([])
            if tag == "h1" and self.heading is None:
                self.heading = self.blocks[-1]

    def end(self, tag: str) -> None:
        _, look = self._open.pop()
        self._preformatted -= tag == "pre"
        if tag == "style":
            self._learn_classes()
        elif _BLOCK.fullmatch(tag) and not look.gone:
            self.blocks.append([])

    def data(self, data: str) -> None:
        role, look = self._open[-1]
        if role == "style":
            self._sheet.append(data)
        if role == "note" and data.strip().isdecimal():
            look = look._replace(level="sup")
        self.blocks[-1].append(look.shown(data if self._preformatted else re.sub(r"\s", " ", data)))

    def close(self) -> None:
        """lxml asks for it."""

    def text(self) -> str:
        return join_paragraphs(re.sub(" +", " ", "".join(block)) for block in self.blocks)

    def _look(self, tag: str, attributes: Mapping[str, str]) -> Look:
        outer = self._open[-1][1]
        rules = [self._classes.get(name, "") for name in attributes.get("class", "").split()]
        style = _squeezed(";".join([*rules, attributes.get("style", "")]))
        level, font = _LEVEL_STYLE.search(style), _FONT_STYLE.search(style)
        is_gone = tag in _GONE or "hidden" in attributes or bool(_GONE_STYLE.search(style))
        return Look(
            level=tag if tag in ("sup", "sub") else level[1] if level else outer.level,
            font=font[1] if font else attributes.get("face", outer.font).partition(",")[0],
            gone=outer.gone or is_gone,
        )

    def _learn_classes(self) -> None:
        """Word and Google Docs put their formatting in rules such as `span.c3 {…}`."""
        sheet, self._sheet = "".join(self._sheet), []
        for rule in sheet.split("}"):
            selector, _, style = rule.partition("{")
            if name := re.fullmatch(r"\w*\.([\w-]+)", selector.strip()):
                self._classes[name[1]] = _squeezed(style)[:500]


def _squeezed(style: str) -> str:
    return "".join(style.lower().split())


def html_text(name: str, markup: str) -> str:
    return _Reader(name, markup).text()


def html_heading_and_text(name: str, markup: str) -> tuple[str, str]:
    """The first <h1>, and the text without it."""
    reader = _Reader(name, markup)
    heading = one_line("".join(reader.heading or []))
    reader.blocks = [block for block in reader.blocks if block is not reader.heading]
    return heading, reader.text()


def is_markup(cell: str) -> bool:
    """True of what an online editor saved, false of an essay that only mentions a tag."""
    if _OPENS_AS_MARKUP.match(cell) and (cell.endswith(">") or "</p>" in cell):
        return True
    return bool(_BREAKS_AS_MARKUP.search(cell))
