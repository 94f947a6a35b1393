"""Groups an argument's elements as a teacher would: a reason with its evidence, and so on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scoring.feedback import Element, ElementKind

MoveKind = Literal["lead", "position", "reason", "objection", "conclusion"]
_STARTS: dict[ElementKind, MoveKind] = {
    "lead": "lead",
    "position": "position",
    "claim": "reason",
    "evidence": "reason",
    "counterclaim": "objection",
    "rebuttal": "objection",
    "conclusion": "conclusion",
}


@dataclass(frozen=True)
class Move:
    kind: MoveKind
    elements: tuple[Element, ...]

    def of_kind(self, kind: ElementKind) -> list[Element]:
        return [element for element in self.elements if element.kind == kind]


def moves_of(elements: Sequence[Element], text: str) -> list[Move]:
    moves: list[Move] = []
    for place, element in enumerate(elements):
        if moves and _continues(moves[-1], element, elements[place + 1 :], text):
            moves[-1] = Move(moves[-1].kind, (*moves[-1].elements, element))
        else:
            moves.append(Move(_STARTS[element.kind], (element,)))
    return moves


def _continues(move: Move, element: Element, later: Sequence[Element], text: str) -> bool:
    def are_together(first: Element, second: Element) -> bool:
        return "\n" not in text[first.end : second.start]

    last = move.elements[-1]
    match move.kind, element.kind:
        case "position", "claim":  # [… for three reasons: it is cheap, safe and fun.]
            is_backed = later and later[0].kind == "evidence" and are_together(element, later[0])
            return are_together(last, element) and (last.kind == "claim" or not is_backed)
        case "reason", "claim":
            return last.kind == "claim" and are_together(last, element)
        case "reason" | "objection", "evidence":
            return last.kind != "evidence" or are_together(last, element)
        case "objection", "counterclaim":
            return not move.of_kind("rebuttal") and are_together(last, element)
        case _:
            return move.kind == _STARTS[element.kind]
