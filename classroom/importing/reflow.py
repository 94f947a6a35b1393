"""Rebuilds paragraphs from the lines of a PDF, which records none."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, takewhile
from operator import itemgetter
from statistics import median_low

from classroom.importing.text import join_paragraphs

_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*([^\W\d][\w'’.-]*,? ){0,2}\d{1,3}( ?(of|/) ?\d+)?[-–\s]*")
_SENTENCE_END = re.compile(r"[.!?…:؟][\"'”’)\]⁰¹²³⁴-⁹]*$")
_HYPHENATED = re.compile(r"([^\W\d]+)[-\u2010]$")
_MARGIN = 0.11  # of the page's height: where a running head or a page number would be
_SHORT = 0.6  # of the text's width


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    depth: float  # of the baseline, from the top of the page
    from_edge: float  # to the top or the bottom, as a share of the page's height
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

    def is_marked_break(self, line: Line, following: Line, after: Line) -> bool:
        """By a gap, or by an indent."""
        if following.page == line.page and following.depth - line.depth > 1.2 * self.leading:
            return True
        indent = 0.6 * line.size
        if following.left - after.left > indent and self.room_to_spare(following, after) <= 0:
            return True
        # A second line that hangs under a bullet or a reference is indented too.
        return following.left - line.left > indent and (
            _ends_sentence(line) or self.room_to_spare(line, following) > 0
        )


def reflow(pages: list[list[Line]]) -> str:
    lines = _without_running_heads(pages)
    if not lines:
        return ""
    pieces: list[str] = []
    for block in _blocks(lines):
        for line, is_break in zip(block, [True, *_breaks(block)], strict=True):
            if is_break:
                pieces.append("\n\n")
            else:
                pieces[-1] = _before(pieces[-1], line.text)
            pieces.append(line.text)
    return join_paragraphs(["".join(pieces)])


def _without_running_heads(pages: list[list[Line]]) -> list[Line]:
    def pattern(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    lines = [line for page in pages for line in page]
    repeats = Counter(
        key for key, _ in {(pattern(line), line.page) for line in lines if line.from_edge < _MARGIN}
    )
    usual_size = median_low([line.size for line in lines] or [0.0])

    def is_running_head(line: Line) -> bool:
        return line.from_edge < _MARGIN and (
            repeats[pattern(line)] > max(1, len(pages) / 2)
            or _is_page_number(line, len(pages))
            # A browser prints the date and the address, small, at the very edge.
            or (line.from_edge < _MARGIN / 2 and line.size < 0.85 * usual_size)
        )

    return [line for line in lines if not is_running_head(line)]


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Stretches that one pair of margins fits: the columns, slid over the first, and what spans
    them, such as a title."""
    starts = _column_starts(lines)
    if len(starts) == 1:
        yield lines
        return

    def column(place: float) -> int:
        return max(bisect_right(starts, place + 1) - 1, 0)

    def slid(line: Line) -> Line:
        shift = starts[column(line.left)] - starts[0]
        return replace(line, left=line.left - shift, right=line.right - shift)

    def crosses(line: Line) -> bool:
        return column(line.left) != column(line.right - 2)

    spans: list[bool] = []
    width = starts[1] - starts[0]
    for before, line in pairwise([lines[0], *lines]):
        # The last line of a paragraph that spans the columns may be short.
        follows_on = 0 < line.depth - before.depth < 3 * line.size and line.text[:1].islower()
        trails = crosses(before) and follows_on and abs(before.left - line.left) < 1
        is_centred = line.left - starts[column(line.left)] > 0.6 * width
        spans.append(crosses(line) or trails or is_centred)
    for is_spanning, pairs in groupby(zip(spans, lines, strict=True), key=itemgetter(0)):
        yield [line if is_spanning else slid(line) for _, line in pairs]


def _column_starts(lines: list[Line]) -> list[float]:
    """A column starts where the text climbs back up the page, clear to the right of the last."""
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    tops = [
        place
        for place, (line, following) in enumerate(pairwise(lines), start=1)
        if following.page == line.page
        and following.depth < line.depth
        and following.left > line.right
    ]
    starts = [left]
    for start in sorted(min(line.left for line in _column_from(lines, top)) for top in tops):
        if start - starts[-1] > (right - left) / 5:
            starts.append(start)
    if len(starts) == 1:
        # A short essay fills only the first column, and wraps far short of its title's end.
        wraps = [line.right for line, after in pairwise(lines) if after.text[:1].islower()]
        width = median_low(wraps) - left if len(wraps) >= 3 else 0
        starts += [left + 1.2 * width] if 0 < 1.3 * width < right - left else []
    # A text box beside the essay is no column: most lines run across its edge.
    crossed = [sum(line.left < start - 1 < line.right for line in lines) for start in starts]
    return [start for start, count in zip(starts, crossed, strict=True) if count < len(lines) / 2]


def _column_from(lines: list[Line], top: int) -> list[Line]:
    """Its first few lines, of which some are not indented."""
    edge = lines[top - 1].right
    return list(takewhile(lambda line: line.left > edge, lines[top : top + 6]))


def _is_page_number(line: Line, pages: int) -> bool:
    """True of "Rivera 2" on the second page, false of "English 9" on the first."""
    if len(line.text) > 80 or not _PAGE_NUMBER.fullmatch(line.text):
        return False
    return line.text.isdigit() or any(
        int(number) in (line.page + 1, pages) for number in re.findall(r"\d+", line.text)
    )


def _breaks(lines: list[Line]) -> list[bool]:
    pairs = list(pairwise(lines))
    layout = _measure(lines)
    marked = list(map(layout.is_marked_break, lines, lines[1:], lines[2:] + lines[-1:]))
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
            return True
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


def _before(text: str, line: str) -> str:
    """The text as it reads when the line runs on from it."""
    tail = text[-50:]
    if (head := _HYPHENATED.search(tail)) and (rest := re.match(r"[^\W\d]{1,50}", line)):
        return text[:-1] if _is_one_word(head[1], rest[0]) else text
    return text if re.search(r"\S[-–—\xad]$", tail) else f"{text} "


def _is_one_word(head: str, rest: str) -> bool:
    """True of "infor-mation" and "home-work", false of "well-known"."""
    from wordfreq import zipf_frequency  # slow to import, and most PDFs never need it

    rarer_half = min(zipf_frequency(head, "en"), zipf_frequency(rest, "en"))
    return rest.islower() and zipf_frequency(head + rest, "en") >= min(3.3, rarer_half - 1)
