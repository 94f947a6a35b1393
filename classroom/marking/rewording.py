"""The teacher's changes to a draft's praise and next steps, one item at a time."""

from collections.abc import Callable

from classroom.errors import ChangedElsewhereError
from classroom.marking.review import short_enough
from classroom.storage.database import writing
from classroom.storage.ownership import own_draft
from classroom.storage.records import Edits, KnownStep
from scoring.feedback import Feedback

_Change = Callable[[Edits, Feedback | None], dict[str, object]]


def set_praise(teacher: int, draft_id: int, text: str, was: str) -> None:
    def change(edits: Edits, feedback: Feedback | None) -> dict[str, object]:
        suggested = feedback.strength.message if feedback and feedback.strength else ""
        _check_unchanged(suggested if edits.went_well is None else edits.went_well, was, text)
        return {"went_well": short_enough(text)}

    _edit(teacher, draft_id, change)


def write_step(teacher: int, draft_id: int, step_id: str, text: str, was: str = "") -> None:
    """Rewords the step with this id, or adds it. Its words are then the teacher's own."""

    def change(edits: Edits, feedback: Feedback | None) -> dict[str, object]:
        steps = _steps(edits, feedback)
        step = steps.get(step_id, KnownStep(id=step_id, start=0, end=0, message=was))
        _check_unchanged(step.message, was, text)
        steps[step_id] = step.model_copy(update={"message": short_enough(text), "kind": ""})
        return {"steps": tuple(steps.values())}

    _edit(teacher, draft_id, change)


def drop_step(teacher: int, draft_id: int, step_id: str) -> tuple[int, KnownStep] | None:
    """Gives its place and the step, for `put_step_back`, unless it had gone already."""
    dropped = []

    def change(edits: Edits, feedback: Feedback | None) -> dict[str, object]:
        steps = _steps(edits, feedback)
        if step_id not in steps:
            return {}
        dropped.append((list(steps).index(step_id), steps.pop(step_id)))
        return {"steps": tuple(steps.values())}

    _edit(teacher, draft_id, change)
    return next(iter(dropped), None)


def put_step_back(teacher: int, draft_id: int, place: int, step: KnownStep) -> None:
    def change(edits: Edits, feedback: Feedback | None) -> dict[str, object]:
        steps = list(_steps(edits, feedback).values())
        if all(other.id != step.id for other in steps):
            steps.insert(place, step)
        suggested = list(_steps(Edits(), feedback).values())
        return {"steps": None if steps == suggested else steps}

    _edit(teacher, draft_id, change)


def copy_advice(teacher: int, draft_id: int, source: Edits) -> Edits:
    """Takes the praise and steps of `source`, and gives the edits as they stood before."""
    advice: dict[str, object] = {"went_well": source.went_well, "steps": source.steps}
    return _edit(teacher, draft_id, lambda *_: advice)


def _steps(edits: Edits, feedback: Feedback | None) -> dict[str, KnownStep]:
    suggested = feedback.next_steps if feedback else ()
    steps = map(KnownStep.of, suggested if edits.steps is None else edits.steps)
    return {step.id: step for step in steps}


def _check_unchanged(stored: str, was: str, typed: str) -> None:
    if stored.strip() not in (was.strip(), typed.strip()):
        raise ChangedElsewhereError(f"Not saved, because this was changed meanwhile to “{stored}”")


def _edit(teacher: int, draft_id: int, change: _Change) -> Edits:
    with writing() as session:
        draft = own_draft(session, teacher, draft_id)
        edits = draft.edits or Edits()
        draft.edits = edits.but(**change(edits, draft.released_feedback or draft.feedback))
        return edits
