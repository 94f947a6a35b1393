"""An essay's argument as a short outline, for the teacher and the student alike."""

from collections import Counter

from classroom.exporting.contents import OutlineLine
from scoring.feedback import Element, Feedback, Task
from scoring.task.understanding import understand
from scoring.text.words import opening_of

_QUOTE_LENGTH = 110
_PLAIN_KINDS = {
    "lead": "opening",
    "claim": "reason",
    "counterclaim": "the other side’s view",
    "rebuttal": "your answer to the other side",
}
_FOR_STUDENTS = {"strong": "Strong", "adequate": "Good", "weak": "Needs work"}


def outline_lines(
    feedback: Feedback, task: Task | None = None, *, for_student: bool = False
) -> tuple[OutlineLine, ...]:
    """Given the task, an analysis or a lab conclusion is not faulted for having one side."""
    lines = []
    for element, following in zip(feedback.elements, [*feedback.elements[1:], None], strict=False):
        quote = opening_of(feedback.text[element.start : element.end], _QUOTE_LENGTH)
        note = _support(feedback, element, following) if element.kind == "claim" else ""
        label, quality = element.kind.capitalize(), quality_of(element, for_student=for_student)
        lines.append(OutlineLine(label=label, quote=quote, note=note, quality=quality))
    spared = () if task is None or _has_another_side(task) else ("counterclaim", "rebuttal")
    missing = (kind for kind in feedback.missing if kind not in spared)
    return (*lines, *(OutlineLine(label=kind.capitalize(), note="Not found") for kind in missing))


def quality_of(element: Element, *, for_student: bool) -> str:
    if element.quality is None:
        return ""
    return _FOR_STUDENTS[element.quality] if for_student else element.quality.capitalize()


def argument_in_brief(feedback: Feedback) -> str:
    """Such as: Strong: position. Good: reason (2). Needs work: evidence."""
    sentences = []
    for quality, word in _FOR_STUDENTS.items():
        kinds = Counter(
            _PLAIN_KINDS.get(e.kind, e.kind) for e in feedback.elements if e.quality == quality
        )
        if listed := ", ".join(kind + f" ({n})" * (n > 1) for kind, n in kinds.items()):
            sentences.append(f"{word}: {listed}.")
    return " ".join(sentences)


def _has_another_side(task: Task) -> bool:
    asked = understand(task)
    is_demanded = any(demand.kind == "counterargument" for demand in asked.demands)
    return is_demanded or asked.text_type not in ("analysis", "explanation", "comparison")


def _support(feedback: Feedback, claim: Element, following: Element | None) -> str:
    """Nothing is said of a claim unless it is plain either way."""
    if any(claim.start <= span.start < claim.end for span in feedback.unsupported):
        return "No evidence follows"
    return "Evidence follows" if following and following.kind == "evidence" else ""
