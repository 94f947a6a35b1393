"""The text of a Markdown file, as it reads once it is laid out."""

import re

from markdown_it import MarkdownIt

from classroom.importing.html import html_text
from classroom.importing.lettering import Look
from classroom.importing.text import tidy
from scoring.feedback import MAX_ESSAY_CHARACTERS

# Google Docs writes each picture into the file, as `![][image1]` and `[image1]: <data:…>`.
_EMBEDDED = r"<?data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]*+>?"
_PICTURE = re.compile(
    rf"!\[[^\[\]\n]*\](\({_EMBEDDED}\)|\[image\d+\])|^\[[^\[\]\n]*\]: ?{_EMBEDDED}", re.MULTILINE
)
_FOOTNOTE = re.compile(r"\[\^(\d{1,3})\]:?")
# An indented paragraph is no block of code, and the student's line breaks stay.
_LAYOUT = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
_LAYOUT.disable("code")


def without_pictures(text: str) -> str:
    return _PICTURE.sub("", text)


def markdown_text(name: str, source: str) -> str:
    text = tidy(without_pictures(source))
    if len(text) > 2 * MAX_ESSAY_CHARACTERS:  # too long to be scored, and slow to lay out
        return text
    text = _FOOTNOTE.sub(lambda note: Look(level="sup").shown(note[1]), text)
    return html_text(name, _LAYOUT.render(text))
