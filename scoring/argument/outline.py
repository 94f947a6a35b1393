"""From the sentences' roles to the elements of an argument, and what it surely lacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from scoring.argument.roles import KINDS, MODEL_FILE
from scoring.feedback import Element, ElementKind, Span, Value
from scoring.text.document import Document
from scoring.vectors import Vectors

LIMITS_FILE = MODEL_FILE.with_name("limits.json")
_POSITION, _EVIDENCE = KINDS.index("position"), KINDS.index("evidence")
_NO_SIGN_OF_EVIDENCE = 0.25


class Limits(Value):
    # A kind is missing when no sentence's chance of it reaches this. Kinds whose absence cannot
    # be told reliably have no limit.
    missing_below: dict[ElementKind, float]
    # Added to each kind's log chance, and last to the position's in the likeliest sentence.
    leanings: tuple[float, ...]


@cache
def _limits() -> Limits:
    return Limits.model_validate_json(LIMITS_FILE.read_bytes())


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


def choose_roles(chances: Vectors, leanings: Sequence[float]) -> list[int]:
    odds = np.log(chances + 1e-9) + leanings[:-1]
    odds[chances[:, _POSITION].argmax(), _POSITION] += leanings[-1]  # most essays have just one
    return odds.argmax(axis=1).tolist()


def outline(document: Document, chances: Vectors) -> Outline:
    elements: list[Element] = []
    unsupported = []
    sentences, roles = document.sentences, choose_roles(chances, _limits().leanings)
    for index, (sentence, role) in enumerate(zip(sentences, roles, strict=True)):
        if role == len(KINDS):
            continue
        continues = (
            index > 0
            and roles[index - 1] == role
            and sentences[index - 1].paragraph == sentence.paragraph
        )
        start = elements.pop().start if continues else sentence.start
        elements.append(Element(start=start, end=sentence.end, kind=KINDS[role]))
        if (
            KINDS[role] == "claim"
            and chances[index, role] >= 0.6
            and _stands_alone(document, chances, index)
        ):
            unsupported.append(Span(start=sentence.start, end=sentence.end))
    strongest = dict(zip(KINDS, chances.max(axis=0).tolist(), strict=False))
    missing = tuple(
        kind for kind, limit in _limits().missing_below.items() if strongest[kind] < limit
    )
    return Outline(tuple(elements), strongest, missing, tuple(unsupported))


def _stands_alone(document: Document, chances: Vectors, index: int) -> bool:
    """A claim in the body with no evidence near it. The opening's claims only preview the body."""
    paragraph = document.sentences[index].paragraph
    near = [
        i for i, s in enumerate(document.sentences) if s.paragraph == paragraph or i == index + 1
    ]
    evidence = chances[:, _EVIDENCE]
    in_the_body = bool((evidence[: near[0]] >= 0.5).any())
    return in_the_body and float(np.max(evidence[near])) < _NO_SIGN_OF_EVIDENCE
