"""The text of a web page, as a reader sees it."""

import re
from html.parser import HTMLParser

from classroom.importing.text import join_paragraphs, one_line

_BLOCK = re.compile(
    "p|div|h[1-6]|li|[oud]l|d[dt]|table|t[rdh]|caption|blockquote|pre|hr|section|article|aside"
    "|header|footer|main|figure|figcaption|address|center"
)
_UNSEEN = {"script", "style", "title", "template", "xml"}


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[list[str]] = [[]]
        self.heading: list[str] | None = None
        self.unseen_tag: str | None = None
        self.preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self.unseen_tag = self.unseen_tag or tag
        elif tag == "br":
            self.blocks[-1].append("\n")
        elif _BLOCK.fullmatch(tag):
            self.blocks.append([])
            self.preformatted |= tag == "pre"
            if tag == "h1" and self.heading is None:
                self.heading = self.blocks[-1]

    def handle_endtag(self, tag: str) -> None:
        if tag == self.unseen_tag:
            self.unseen_tag = None
        elif _BLOCK.fullmatch(tag):
            self.blocks.append([])
            self.preformatted &= tag != "pre"

    def handle_data(self, data: str) -> None:
        if not self.unseen_tag:
            self.blocks[-1].append(data if self.preformatted else re.sub(r"\s", " ", data))

    def read(self, markup: str) -> None:
        self.feed(markup.replace("<![", "<! ["))  # a comment to browsers; can crash HTMLParser
        self.close()

    def text(self) -> str:
        return join_paragraphs(re.sub(" +", " ", "".join(block)) for block in self.blocks)


def html_text(markup: str) -> str:
    reader = _Reader()
    reader.read(markup)
    return reader.text()


def html_heading_and_text(markup: str) -> tuple[str, str]:
    """The first <h1>, and the text without it."""
    reader = _Reader()
    reader.read(markup)
    heading = one_line("".join(reader.heading or []))
    reader.blocks = [block for block in reader.blocks if block is not reader.heading]
    return heading, reader.text()
