"""The essay proper: the student's own running text, the same however it was laid out.

Every stage reads this text, so a heading, a citation or a wrapped line cannot move a score.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import regex

from scoring.feedback import SetAside
from scoring.text.citations import find_citations, find_note_marks
from scoring.text.rewritten import Rewritten
from scoring.text.surroundings import find_surroundings
from scoring.text.words import plain

_RUN = regex.compile(r"[^\s\0]+")
_GONE = "\0"  # `plain` leaves none of its own
# [hand?" (2.2.59). The]: without the citation, the second stop is one too many.
_STOPPED = regex.compile(r"(?r)[.!?]\"? *$")
_HYPHEN_AT_A_LINE_END = regex.compile(r"(?<=\p{L}-) *+\r?\n\s*+(?=\p{Ll})")


@dataclass(frozen=True)
class EssayProper(Rewritten):
    set_aside: tuple[SetAside, ...]  # in the original
    seams: tuple[int, ...]  # where citations stood, in `text`

    @classmethod
    def of(cls, original: str, *, whole: bool = False) -> Self:
        """With `whole`, nothing is set aside, and only the spacing is evened out."""
        flat = plain(original)
        set_aside = () if whole else _set_aside(flat)
        letters = list(flat)
        for span in set_aside:
            end = span.end + _has_a_spare_stop(flat, span)
            letters[span.start : end] = _GONE * (end - span.start)
        marked = "".join(letters)

        origins: list[tuple[int, int]] = []
        pieces, seams, position = [], [], 0
        for run in _RUN.finditer(marked):
            if origins:
                gap = marked[position : run.start()]
                if _GONE in gap and "\n" not in gap:
                    seams.append(len(origins))
                joint = _joint(gap, original, position, run[0])
                pieces.append(joint)
                origins += [(position, run.start())] * len(joint)
            pieces.append(original[run.start() : run.end()])
            origins += [(place, place + 1) for place in range(*run.span())]
            position = run.end()
        return cls(original, "".join(pieces), tuple(origins), set_aside, tuple(seams))


def _set_aside(flat: str) -> tuple[SetAside, ...]:
    marks = list(find_note_marks(flat))
    around = find_surroundings(flat, has_note_marks=bool(marks))
    return tuple(_apart([*around, *marks, *find_citations(flat)]))


def _apart(spans: Sequence[SetAside]) -> Iterator[SetAside]:
    end = 0
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if span.start >= end:
            end = span.end
            yield span


def _has_a_spare_stop(flat: str, span: SetAside) -> bool:
    is_stopped = _STOPPED.search(flat, max(0, span.start - 4), span.start)
    return span.kind == "citation" and flat[span.end : span.end + 1] == "." and bool(is_stopped)


def _joint(gap: str, original: str, position: int, following: str) -> str:
    """What stands between two runs of letters: a paragraph's end, a space or nothing."""
    if "\n" in gap:
        return "\n\n"
    if gap.endswith(_GONE) and not following[0].isalnum():  # [sleep (Doc. A).]
        return ""
    return "" if _HYPHEN_AT_A_LINE_END.match(original, position) else " "
