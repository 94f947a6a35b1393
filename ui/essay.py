"""The essay with its highlights. essay.js draws it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from classroom.exporting.contents import Handback
from classroom.exporting.marking_up import describe_change
from classroom.exporting.runs import cut_into_runs, direction
from classroom.views.argument_map import quality_of
from scoring.feedback import (
    CATEGORIES,
    Borrowed,
    Correction,
    Element,
    Note,
    SetAside,
    Span,
    Wandering,
)
from scoring.wording import CATEGORY_NAMES, SET_ASIDE_NAMES
from ui import actions, markup

_ORIGINS = {"prompt": "the prompt", "source": "the reading"}


def draw(
    key: str,
    text: str,
    spans: Sequence[Span],
    *,
    handback: Handback | None = None,
    answer: Callable[[dict[str, Any]], None] = lambda _: None,
) -> None:
    """Corrections, comments, and other known spans are marked; a bare span is lit up.

    With a `handback` it is the student's copy, whose lessons' slips can be tried in place.
    `answer` is given what the teacher asks for: an `action`, and the `start`, `end` and `kind`.
    """
    for_teacher = handback is None
    exercises = _exercises(handback) if handback else {}
    marks = [exercises.get(span) or _mark(span, text, for_teacher=for_teacher) for span in spans]
    counts = Counter(mark["kind"] for mark in marks)
    kinds = sorted((kind for kind in CATEGORIES if counts[kind]), key=lambda kind: -counts[kind])
    layers = [{"key": k, "label": CATEGORY_NAMES[k], "count": counts[k]} for k in kinds]
    if exercises:
        layers = [{"key": "all", "label": "To fix", "count": len(exercises)}]
    elif for_teacher and (layers or counts["step"] or counts["element"]):
        layers.insert(0, {"key": "all", "label": "All", "count": sum(counts[k] for k in kinds)})
    if counts["step"]:
        layers.append({"key": "step", "label": "Next steps", "count": counts["step"]})
    if counts["element"]:
        layers.append({"key": "element", "label": "Argument", "count": counts["element"]})
    data = {
        "id": key,
        "teacher": for_teacher,
        "direction": direction(text),
        "layers": layers,
        "marks": marks,
        "paragraphs": [paragraph.model_dump()["runs"] for paragraph in cut_into_runs(text, spans)],
    }
    name = f"essay-{key}" if for_teacher else "student-essay"
    on_ask = actions.listener(name, "ask", lambda requests: list(map(answer, requests)))
    markup.component("essay")(data=data, key=name, on_ask_change=on_ask)


def word_to_list(text: str, correction: Correction) -> str | None:
    """What "This is a word" would add to the class's list."""
    from scoring.correction.own_words import unknown_word  # loads spaCy, which no student needs

    return unknown_word(text, correction)


def _exercises(handback: Handback) -> dict[Span, dict[str, object]]:
    return {
        each.correction: {
            "start": each.correction.start,
            "end": each.correction.end,
            "kind": each.correction.category,
            "label": lesson.name,
            "message": lesson.rule,
            "number": lesson.number,
            "correction": True,
            "replacement": each.correction.replacement,
            "exercise": each.right
            and {
                **each.model_dump(exclude={"correction"}),
                "triesFirst": int(handback.hints_first),
            },
        }
        for lesson in handback.lessons
        for each in lesson.exercises
    }


def _mark(span: Span, text: str, *, for_teacher: bool) -> dict[str, object]:
    mark: dict[str, object] = {"start": span.start, "end": span.end, "kind": "lit"}
    if isinstance(span, Correction):
        return mark | {
            "kind": span.category,
            "label": CATEGORY_NAMES[span.category],
            "message": span.message,
            "fix": describe_change(text, span),
            "replacement": span.replacement,
            "correction": True,
            "word": for_teacher and word_to_list(text, span),
        }
    if isinstance(span, Note) and span.kind:
        return mark | {"kind": "step", "label": "Next step", "message": span.message}
    if isinstance(span, Note):
        return mark | {"kind": "comment", "label": "Teacher’s comment", "message": span.message}
    if isinstance(span, Borrowed):
        how = "Quoted" if span.quoted else "Copied"
        note = "These words get no corrections and earn no credit for language."
        label = f"{how} from {_ORIGINS[span.origin]}"
        return mark | {"kind": "borrowed", "label": label, "message": note, "tag": how}
    if isinstance(span, SetAside):
        kind = SET_ASIDE_NAMES[span.kind]
        note = "This is not part of the essay itself, so it is neither scored nor corrected."
        return mark | {"kind": "aside", "label": kind, "message": note, "tag": kind}
    if isinstance(span, Wandering):
        return mark | {"kind": "wandering", "tag": "May wander"}
    if isinstance(span, Element):
        quality = quality_of(span, for_student=not for_teacher).lower()
        return mark | {
            "kind": "element",
            "tag": span.kind.capitalize() + f": {quality}" * bool(quality),
        }
    return mark
