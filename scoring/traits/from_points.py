"""Content from key points: the whole of a short answer's, and named reasons in an essay's.

Students see these reasons, so none of them quotes a point.
"""

from collections.abc import Iterator, Sequence

from scoring.feedback import HIGHEST_SCORE, LOWEST_SCORE, Reason, Score, Task, Trait
from scoring.points.tally import JudgedPoint, Tally
from scoring.task.understanding import understand
from scoring.traits.overall import add_up, adjustment, margin_of

_SCALE = HIGHEST_SCORE - LOWEST_SCORE
# What all of the points would be worth in an essay, where much else counts too.
_ESSAY_MADE, _ESSAY_MISSING, _ESSAY_CONTRADICTED = 0.5, 0.5, 1.5
_ANY_CONTRADICTION = 0.5  # one false statement costs this much, however many points there are
_SHORT_CONTRADICTED = 0.5  # of the point's worth, on top of not earning it
_LESS_SURE = 0.5  # of the cost, for a contradiction that only the teacher is shown
_WITHOUT_A_REQUIRED_POINT = 3.5
_LEAST_MARGIN = 0.75
_MUCH_UNSURE = 0.3  # of a short answer's points, which is a point and a half of its score


def is_scored_by_points(judged: Sequence[JudgedPoint], task: Task) -> bool:
    """An opinion has no right answer, so even a short one is scored as writing."""
    return bool(judged) and understand(task).is_short and not understand(task).is_opinion


def short_content(judged: Sequence[JudgedPoint]) -> Score:
    tally = Tally.of(judged)
    made, unsure, wrong = tally.best("made"), tally.best("unsure"), tally.contradicted
    earned = _SCALE * tally.share(*made)
    reasons = [
        _reason("key_points_made", earned, made, tally),
        _reason("key_points_unsure", _SCALE * tally.credit - earned, unsure, tally),
        _reason("key_points_missing", 0.0, tally.best("missing"), tally),
        _reason(
            "key_points_contradicted", -_SCALE * _SHORT_CONTRADICTED * _cost(tally), wrong, tally
        ),
    ]
    doubtful = [*unsure, *(each for each in wrong if not each.idea.is_for_student)]
    margin = _LEAST_MARGIN + _SCALE * tally.share(*doubtful) * 0.75
    return _capped(LOWEST_SCORE, [*filter(None, reasons)], margin, tally)


def with_key_points(
    traits: dict[Trait, Score], judged: Sequence[JudgedPoint], task: Task
) -> dict[Trait, Score]:
    """On a question of opinion only a required point counts, since either side may be taken."""
    if not judged or "content" not in traits:
        return traits
    content, tally = traits["content"], Tally.of(judged)
    moves = [] if understand(task).is_opinion else [*filter(None, _essay_reasons(tally))]
    # What the end of the scale took off stays off, or a strong essay could be false for nothing.
    clipped = [r.points for r in content.reasons if r.feature == "scale_limit" and r.points < 0]
    reasons = [*content.reasons, *(adjustment("before_key_points", p) for p in clipped), *moves]
    return traits | {"content": _capped(content.baseline, reasons, margin_of(content), tally)}


def point_flags(judged: Sequence[JudgedPoint], task: Task) -> Iterator[str]:
    """A score that hangs on what the model could not judge waits for the teacher."""
    tally = Tally.of(judged)
    decides = is_scored_by_points(judged, task)
    if tally.required("unsure") or (decides and tally.share(*tally.best("unsure")) > _MUCH_UNSURE):
        yield "key_points_unsure"


def _essay_reasons(tally: Tally) -> Iterator[Reason | None]:
    made, missing, wrong = tally.best("made"), tally.best("missing"), tally.contradicted
    yield _reason("key_points_made", _ESSAY_MADE * tally.share(*made), made, tally)
    yield _reason("key_points_missing", -_ESSAY_MISSING * tally.share(*missing), missing, tally)
    surest = max(map(_sureness, wrong), default=0)
    cost = _ANY_CONTRADICTION * surest + _ESSAY_CONTRADICTED * _cost(tally)
    yield _reason("key_points_contradicted", -cost, wrong, tally)


def _cost(tally: Tally) -> float:
    return sum(tally.share(each) * _sureness(each) for each in tally.contradicted)


def _sureness(contradicted: JudgedPoint) -> float:
    return 1.0 if contradicted.idea.is_for_student else _LESS_SURE


def _capped(baseline: float, reasons: list[Reason], margin: float, tally: Tally) -> Score:
    total = baseline + sum(r.points for r in reasons if r.feature != "scale_limit")
    if tally.required("missing", "contradicted") and total > _WITHOUT_A_REQUIRED_POINT:
        reasons = [*reasons, adjustment("required_point", _WITHOUT_A_REQUIRED_POINT - total)]
    return add_up(baseline, reasons, margin)


def _reason(name: str, points: float, about: Sequence[JudgedPoint], tally: Tally) -> Reason | None:
    if not about:
        return None
    reason, count = (
        adjustment(name, points),
        f"{len(about)} of {max(len(about), len(tally.groups))}",
    )
    spans = dict.fromkeys(each.idea.evidence for each in about if each.idea.evidence)
    return reason.model_copy(
        update={"message": f"{reason.label}: {count}. {reason.message}", "spans": tuple(spans)}
    )
