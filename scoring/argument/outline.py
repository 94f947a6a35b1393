"""The elements of an argument, and what it surely lacks."""

from dataclasses import dataclass
from itertools import pairwise

from scoring.argument.moves import Move, moves_of
from scoring.feedback import Element, ElementKind, Span
from scoring.reader.heads import KINDS
from scoring.reader.limits import limits
from scoring.text.essay import Essay

_NO_SIGN_OF_EVIDENCE = 0.3


@dataclass(frozen=True)
class Outline:
    elements: tuple[Element, ...]
    strongest: dict[ElementKind, float]  # the best chance that any sentence has
    missing: tuple[ElementKind, ...]
    unsupported: tuple[Span, ...]

    def of_kind(self, kind: ElementKind) -> list[Element]:
        return [element for element in self.elements if element.kind == kind]

    def supported_claims(self, text: str) -> list[tuple[int, Element]]:
        """Each claim that opens its support, with how many words follow it in its paragraph."""
        by_paragraph: dict[int, Element] = {}
        for claim, following in pairwise(self.elements):
            end = (text + "\n").index("\n", claim.end)
            if (claim.kind, following.kind) == ("claim", "evidence") and following.start < end:
                by_paragraph.setdefault(end, claim)
        return [(len(text[claim.end : end].split()), claim) for end, claim in by_paragraph.items()]


def outline(essay: Essay) -> Outline | None:
    """None unless the task asks the writer to make a case."""
    if not essay.makes_a_case:
        return None
    elements = essay.appraisal.elements
    strongest = dict(zip(KINDS, essay.appraisal.roles.max(axis=0).tolist(), strict=False))
    found = {element.kind for element in elements}
    missing = tuple(
        kind
        for kind, limit in limits().missing_below.items()
        if strongest[kind] < limit and kind not in found
    )
    moves = moves_of(elements, essay.document.plain)
    unsupported = (
        Span(start=move.elements[0].start, end=move.elements[-1].end)
        for place, move in enumerate(moves)
        # The opening's claims only preview the body.
        if any(earlier.of_kind("evidence") for earlier in moves[:place]) and _is_bare(move, essay)
    )
    return Outline(elements, strongest, missing, tuple(unsupported))


def _is_bare(move: Move, essay: Essay) -> bool:
    if move.kind != "reason" or move.of_kind("evidence"):
        return False
    start, end = move.elements[0].start, move.elements[-1].end
    inside = [s.start < end and start < s.end for s in essay.document.sentences]
    chances = essay.appraisal.roles[inside, KINDS.index("evidence")]
    return bool(chances.max() < _NO_SIGN_OF_EVIDENCE)
