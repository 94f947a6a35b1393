"""Rebuilds paragraphs from the lines of a PDF, which records none."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low

from classroom.importing.text import join_paragraphs

_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*([^\W\d][\w'’.-]*,? ){0,2}\d{1,3}( ?(of|/) ?\d+)?[-–\s]*")
_SENTENCE_END = re.compile(r"[.!?…:؟][\"'”’)\]]*$")
_HYPHENATED = re.compile(r"([^\W\d]+)[-\u2010]$")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")
_SHORT = 0.6  # of the text's width


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    depth: float  # of the baseline, from the top of the page
    in_margin: bool  # where a running head or a page number would be
    left: float
    right: float
    size: float
    first_word_width: float


@dataclass(frozen=True)
class _Layout:
    left: float
    right: float
    leading: float

    def share_filled(self, line: Line) -> float:
        return (line.right - self.left) / max(self.right - self.left, 1.0)

    def room_to_spare(self, line: Line, following: Line) -> float:
        """Above zero if the next word would have fitted, so that the line did not wrap."""
        return self.right - line.right - following.first_word_width - line.size / 2

    def is_marked_break(self, line: Line, following: Line) -> bool:
        """By a gap, or by an indent."""
        if following.page == line.page and following.depth - line.depth > 1.2 * self.leading:
            return True
        # A second line that hangs under a bullet or a reference is indented too.
        return following.left - line.left > 0.6 * line.size and (
            _ends_sentence(line) or self.room_to_spare(line, following) > 0
        )


def reflow(pages: list[list[Line]]) -> str:
    lines = _without_running_heads(pages)
    if not lines:
        return ""
    whole = "".join(line.text for line in lines)
    if len(_RIGHT_TO_LEFT.findall(whole)) > len(whole) / 2:
        lines = [replace(line, left=-line.right, right=-line.left) for line in lines]
    paragraphs = [lines[0].text]
    for line, is_break in zip(lines[1:], _breaks(lines), strict=True):
        if is_break:
            paragraphs.append(line.text)
        else:
            paragraphs[-1] = _join(paragraphs[-1], line.text)
    return join_paragraphs(paragraphs)


def _without_running_heads(pages: list[list[Line]]) -> list[Line]:
    def pattern(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    repeats = Counter(
        key for page in pages for key in {pattern(line) for line in page if line.in_margin}
    )
    heads = {key for key, count in repeats.items() if count > max(1, len(pages) / 2)}
    return [
        line
        for page in pages
        for line in page
        if not (line.in_margin and (pattern(line) in heads or _is_page_number(line, len(pages))))
    ]


def _is_page_number(line: Line, pages: int) -> bool:
    """ "Rivera 2" on the second page is one, and "English 9" on the first is not."""
    if not _PAGE_NUMBER.fullmatch(line.text):
        return False
    return line.text.isdigit() or any(
        int(number) in (line.page + 1, pages) for number in re.findall(r"\d+", line.text)
    )


def _breaks(lines: list[Line]) -> list[bool]:
    pairs = list(pairwise(lines))
    layout = _measure(lines)
    marked = [layout.is_marked_break(*pair) for pair in pairs]
    marks_paragraphs = any(
        is_marked and _ends_sentence(line)
        for is_marked, (line, _) in zip(marked, pairs, strict=True)
    )
    # Some programs wrap by counting letters, which leaves room on lines that did wrap.
    raggedness = max(
        [0.0]
        + [
            layout.room_to_spare(line, following)
            for line, following in pairs
            if following.text[:1].islower() and layout.share_filled(line) > _SHORT
        ]
    )

    def ends_early(line: Line, following: Line) -> bool:
        if layout.room_to_spare(line, following) <= raggedness:
            return False
        if layout.share_filled(line) < _SHORT:
            return _ends_sentence(line) or not following.text[:1].islower()
        return _ends_sentence(line) and (line.page != following.page or not marks_paragraphs)

    return [is_marked or ends_early(*pair) for is_marked, pair in zip(marked, pairs, strict=True)]


def _measure(lines: list[Line]) -> _Layout:
    steps = [
        (following.depth - line.depth, following.text[:1].islower())
        for line, following in pairwise(lines)
        if line.page == following.page and following.depth > line.depth
    ]
    in_mid_sentence = [step for step, continues in steps if continues]
    return _Layout(
        left=min(line.left for line in lines),
        right=max(line.right for line in lines),
        leading=median_low(in_mid_sentence or [step for step, _ in steps] or [0.0]),
    )


def _ends_sentence(line: Line) -> bool:
    return bool(_SENTENCE_END.search(line.text))


def _join(text: str, line: str) -> str:
    tail = text[-50:]
    if (head := _HYPHENATED.search(tail)) and (rest := re.match(r"[^\W\d]+", line)):
        return text[:-1] + line if _is_one_word(head[1], rest[0]) else text + line
    return text + line if re.search(r"\S[-–—\xad]$", tail) else f"{text} {line}"


def _is_one_word(head: str, rest: str) -> bool:
    """True of "infor-mation" and "home-work", false of "well-known"."""
    from wordfreq import zipf_frequency  # slow to import, and most PDFs never need it

    rarer_half = min(zipf_frequency(head, "en"), zipf_frequency(rest, "en"))
    return rest.islower() and zipf_frequency(head + rest, "en") >= min(3.3, rarer_half - 1)
