"""An essay's argument as a short outline, for the teacher and the student alike."""

from textwrap import shorten

from classroom.exporting.contents import OutlineLine
from scoring.feedback import Element, Feedback

_QUOTE_LENGTH = 110


def outline_lines(feedback: Feedback) -> tuple[OutlineLine, ...]:
    lines = []
    for element, following in zip(feedback.elements, [*feedback.elements[1:], None], strict=False):
        quote = shorten(feedback.text[element.start : element.end], _QUOTE_LENGTH, placeholder="…")
        note = _support(feedback, element, following) if element.kind == "claim" else ""
        lines.append(OutlineLine(label=element.kind.capitalize(), quote=quote, note=note))
    missing = (OutlineLine(label=kind.capitalize(), note="Not found") for kind in feedback.missing)
    return (*lines, *missing)


def _support(feedback: Feedback, claim: Element, following: Element | None) -> str:
    """Nothing is said of a claim unless it is plain either way."""
    if any(claim.start <= span.start < claim.end for span in feedback.unsupported):
        return "No evidence follows"
    return "Evidence follows" if following and following.kind == "evidence" else ""
