"""Key points of which the student need give only some."""

from collections.abc import Sequence

from scoring.points.tally import JudgedPoint
from scoring.points.terms import how_many_will_do

_UNSAID = {"status": "missing", "evidence": None, "is_for_student": True}


def as_alternatives(judged: Sequence[JudgedPoint], prompt: str) -> list[JudgedPoint]:
    """For [Name two…] of a longer list of terms, all but the best count as one."""
    count = how_many_will_do(prompt, ", ".join(each.point.text for each in judged))
    if not count or any(each.point.one_of for each in judged):
        return _without_rivalry(judged)
    alike = _without_rivalry([_in_set(each, "any") for each in judged])
    best = sorted(alike, key=lambda each: -each.credit)[: count - 1]
    return [_in_set(each, "") if each in best else each for each in alike]


def _without_rivalry(judged: Sequence[JudgedPoint]) -> list[JudgedPoint]:
    """To give one of several answers is not to deny the others, though it can read so."""
    given = {
        (each.point.one_of, each.idea.evidence)
        for each in judged
        if each.point.one_of and each.idea.status in ("made", "unsure")
    }
    return [
        each._replace(idea=each.idea.model_copy(update=_UNSAID))
        if each.idea.status == "contradicted" and (each.point.one_of, each.idea.evidence) in given
        else each
        for each in judged
    ]


def _in_set(judged: JudgedPoint, name: str) -> JudgedPoint:
    return judged._replace(point=judged.point.model_copy(update={"one_of": name}))
