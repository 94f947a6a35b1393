"""Saves an assignment's Settings page: all that the teacher changed there, and nothing else."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from classroom.coursework.rescoring import set_task
from classroom.errors import ChangedElsewhereError, RefusedError
from classroom.jobs import queue
from classroom.marking.assignments import Assignment, describe, make_task, set_rubric
from classroom.scales import Scale
from classroom.storage.database import writing
from classroom.storage.ownership import own_assignment
from scoring.feedback import TRAITS, Task

Options = Mapping[str, Any]  # one entry for each field on the page
_NAMES = {
    "source": "reading passage",
    "text_type": "type of text",
    "grade": "grade level",
    "words": "length expected",
    "demands": "checklist",
    "out_of": "points",
    "table": "table of percents and letters",
    "hidden_kinds": "highlights to dismiss",
} | {trait: f"weight of {trait.replace('_', ' ')}" for trait in TRAITS}


def options_of(assignment: Assignment) -> Options:
    rubric = assignment.rubric
    return {
        **dict(assignment.task),
        **{trait: round(100 * rubric.weights.get(trait, 0)) for trait in TRAITS},
        "title": assignment.whole_title,
        "classes": sorted(assignment.classes.values()),
        "scale": rubric.scale.kind,
        "out_of": rubric.scale.out_of,
        "table": [step.model_dump() for step in rubric.scale.table],
        "hidden_kinds": sorted(assignment.policy.hidden_kinds),
    }


def changes_in(typed: Options, was: Options) -> Options:
    return {field: value for field, value in typed.items() if value != was[field]}


def save_options(teacher: int, assignment_id: int, changes: Options, was: Options | None) -> bool:
    """All or nothing. Gives whether the essays are to be scored again.

    It refuses to replace a field that no longer holds what it `was`, unless that is None.
    """
    with writing() as session:
        row = own_assignment(session, teacher, assignment_id)
        stored = options_of(describe(session, row))
        clashes = [f for f in changes if was and stored[f] not in (was[f], changes[f])]
        if clashes:
            listed = " and the ".join(_NAMES.get(f, f.replace("_", " ")) for f in clashes)
            raise ChangedElsewhereError(f"Another window changed the {listed}. Nothing was saved.")
        new = {**stored, **changes}
        weights = row.rubric.weights | {t: changes[t] / 100 for t in TRAITS if t in changes}
        set_rubric(row, row.rubric.model_copy(update={"scale": _scale(new), "weights": weights}))
        row.policy = row.policy.model_copy(update={"hidden_kinds": frozenset(new["hidden_kinds"])})
        task = make_task(**{field: new[field] for field in Task.model_fields})
        drafts = set_task(session, row, task, new["title"], new["classes"])
    queue.enqueue(drafts)
    return bool(drafts)


def _scale(options: Options) -> Scale:
    try:
        table = sorted(options["table"], key=lambda row: row["score"] or 0)
        return Scale.model_validate(
            {"kind": options["scale"], "table": table, "out_of": options["out_of"]}
        )
    except ValidationError:
        raise RefusedError("Fill in every cell of the table.") from None
