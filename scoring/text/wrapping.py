"""Tells a line that merely ran out of room from the end of a paragraph."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median, mode
from typing import NamedTuple

import regex

LINE = regex.compile(r"\S(?:[^\n]*\S)?")
FINISHED = regex.compile(r"(?r)[.!?…؟:][\"')\]»]*+(?:\[?\d{1,2}\]?|\p{No}+)?$")
_LIST_ITEM = regex.compile(r"(?:[-*•·▪]|\(?\d{1,2}[.)]|\(?[a-z]\)) ")
_SENTENCE_OPENER = regex.compile(r"(?:^|[.!?] +)(\p{L})")
_DANGLING = regex.compile(
    r"(?r)(?:[,;]|\b(?:a|an|and|as|because|but|for|from|if|my|of|or|our|than|the|their|with|your))$"
)
_OPENS_A_PARAGRAPH = regex.compile(
    r"(?:first|second|third|last)(?:ly)?\b|(?:finally|overall|next|all in all|to (?:conclude|sum)"
    r"|in (?:conclusion|summary|the end)|(?:another|one) \w*+ ?(?:reason|way|thing|benefit)"
    r"|(?:the|my|a) (?:first|second|third|last|final|next)|some (?:people|may|might))\b",
    regex.IGNORECASE,
)
_NARROWEST, _WIDEST = 25, 170  # characters in a typical full line


class _Break(NamedTuple):
    start: int
    end: int
    before: str
    after: str
    newlines: int
    indent: int

    @property
    def is_finished(self) -> bool:
        return bool(FINISHED.search(self.before[-12:]))

    @property
    def reach(self) -> int:
        """How long the line would be with the next word on it."""
        return len(self.before) + 1 + len(self.after.split(None, 1)[0])


def soft_breaks(text: str) -> list[tuple[int, int]]:
    """The runs of space, each with a line break in it, that stand inside a paragraph."""
    breaks = [
        _Break(one.end(), two.start(), one[0], two[0], gap.count("\n"), len(gap.split("\n")[-1]))
        for one, two in pairwise(LINE.finditer(text))
        for gap in [text[one.end() : two.start()]]
        if not _LIST_ITEM.match(two[0])
    ]
    full = _full_lines(breaks, len(text))
    soft = [*(_in_wrapped_text(breaks, full) if full else ()), *_strays(breaks, text)]
    return sorted({(found.start, found.end) for found in soft})


def _full_lines(breaks: Sequence[_Break], length: int) -> list[_Break]:
    """Lines of one length that stop in mid-sentence, if such lines make up the text."""
    unfinished = [b for b in breaks if not b.is_finished and len(b.before) >= _NARROWEST]
    if len(unfinished) < 2:
        return []
    width = median(len(b.before) for b in unfinished)
    full = [b for b in unfinished if 0.7 * width <= len(b.before) <= 1.3 * width]
    # Each line of a poem starts with a capital, and is not all capitals.
    verses = sum(b.after[0].isupper() and not b.after.isupper() for b in full)
    is_wrapped = (
        width <= _WIDEST
        and len(full) >= max(2, 0.6 * len(unfinished))
        and verses <= 0.6 * len(full)
        and sum(len(b.before) for b in full) >= 0.3 * length
    )
    return full if is_wrapped else []


def _in_wrapped_text(breaks: Sequence[_Break], full: Sequence[_Break]) -> Iterator[_Break]:
    newlines, indent = mode(b.newlines for b in full), mode(b.indent for b in full)
    widest, reaches = max(len(b.before) for b in full), sorted(b.reach for b in full)
    # A program breaks every line at one margin, and a person only near it.
    is_exact = reaches[len(reaches) // 6] > widest
    margin = widest + 1 if is_exact else reaches[len(reaches) // 10]

    def is_marked(found: _Break) -> bool:
        return found.newlines > newlines or found.indent > indent

    body = [b for b in breaks if full[0].start < b.start < full[-1].start]
    marks_paragraphs = any(map(is_marked, body))
    has_paragraphs = any(b.is_finished and b.reach < margin for b in body)
    for found in breaks:
        is_full = found.reach >= margin and len(found.before) <= 1.3 * widest
        is_nearly_full = found.reach > 0.7 * margin
        if found.after[0].isupper() and _stands_apart(found, margin):
            is_soft = False
        elif is_marked(found):
            is_soft = is_full and not found.is_finished and not marks_paragraphs
        elif marks_paragraphs:
            is_soft = is_nearly_full
        elif found.is_finished:
            is_soft = is_full and not (has_paragraphs and _OPENS_A_PARAGRAPH.match(found.after))
        else:
            is_soft = is_full or (not is_exact and (is_nearly_full or found.after[0].islower()))
        if is_soft:
            yield found


def _stands_apart(found: _Break, margin: int) -> bool:
    """[Works Cited] or [Sincerely,] follows, or a title that fills its line comes before."""
    is_a_label = len(found.after) < margin / 3 and not found.after.endswith(
        (*'.!?")', " or", " and")
    )
    return is_a_label or (found.start == len(found.before) and _is_titled(found.before))


def _is_titled(line: str) -> bool:
    words = line.split()
    return sum(map(str.istitle, words)) > 0.6 * len(words) or words[0].lower() == "dear"


def _strays(breaks: Sequence[_Break], text: str) -> Iterator[_Break]:
    """[we should↵start later], but a writer who uses no capitals starts paragraphs that way."""
    openers = _SENTENCE_OPENER.findall(text)
    uses_capitals = 2 * sum(map(str.isupper, openers)) > len(openers)
    for found in breaks:
        runs_on = uses_capitals or _DANGLING.search(found.before[-12:])
        # Not [Dear principal,] or a title.
        is_prose = found.before.count(" ") >= 2 and not _is_titled(found.before)
        if found.after[0].islower() and runs_on and is_prose and not found.is_finished:
            yield found
