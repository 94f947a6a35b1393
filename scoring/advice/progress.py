"""Which steps a revision met."""

from scoring.advice.wording import STEPS
from scoring.feedback import Feedback, Note

_ONE_PLACE = 0.5  # a need falls by 1 for a place fixed, and by over this for a missing part added


def was_met(step: Note, before: Feedback, after: Feedback) -> bool | None:
    """None if it cannot be told: a teacher's step, one with no measure, or an unscored revision."""
    if not before.needs.get(step.kind) or step.kind not in STEPS or after.overall is None:
        return None
    was, now = before.needs[step.kind], after.needs.get(step.kind, 0.0)
    is_a_habit = bool(STEPS[step.kind].patterns) or step.kind == "exact_words"
    return now <= was / 2 if is_a_habit else now <= was - _ONE_PLACE
