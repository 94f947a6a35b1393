"""Which steps a revision met."""

from scoring.advice.steps import STEPS
from scoring.feedback import Assessment

_ONE_PLACE = 0.5  # a need falls by 1 for a place fixed, and by over this for a missing part added


def was_met(kind: str, before: Assessment, after: Assessment) -> bool | None:
    """None if it cannot be told: a teacher's step, one with no measure, or an unscored revision."""
    if not before.needs.get(kind) or kind not in STEPS or after.overall is None:
        return None
    was, now = before.needs[kind], after.needs.get(kind, 0.0)
    is_a_habit = bool(STEPS[kind].patterns) or kind == "exact_words"
    return now <= was / 2 if is_a_habit else now <= was - _ONE_PLACE
