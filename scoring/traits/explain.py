"""Scores an essay's traits, with the reasons that make up each score."""

import math
from collections import defaultdict
from collections.abc import Collection

from scoring.features.catalog import FEATURES, GROUPS, measure
from scoring.feedback import Reason, Score, Task, Trait
from scoring.task.understanding import understand
from scoring.text.document import spans_of
from scoring.text.essay import Essay
from scoring.traits.model import TraitModel
from scoring.traits.overall import add_up, adjustment, margin_of

_CEILINGS: dict[str, tuple[Trait, float]] = {
    "off_topic": ("content", 1.5),
    "out_of_order": ("organization", 2.0),
}
_NOTICEABLE = 0.005


def score_traits(model: TraitModel, essay: Essay, task: Task) -> dict[Trait, Score]:
    values = measure(essay, model.typical)
    for_task = [
        adjustment(name, points)
        for name, points in model.task_points(task.grade, understand(task).has_reading).items()
        if points
    ]
    scores = {}
    for trait, additive in model.traits.items():
        points: dict[str, float] = defaultdict(float)
        for name, curve in additive.curves.items():
            points[FEATURES[name].shown_with or name] += float(curve.at(values[name]))
        reasons = [
            _reason(essay, name, total, values[name], model.typical[name])
            for name, total in points.items()
            if not math.isnan(values[name])
        ]
        if additive.impression:
            reasons.append(adjustment("impression", float(additive.impression.at(essay.state))))
        scores[trait] = add_up(additive.baseline, [*reasons, *for_task], additive.margin)
    return scores


def apply_flags(scores: dict[Trait, Score], flags: Collection[str]) -> dict[Trait, Score]:
    """No rated essay was off topic or shuffled, so the model cannot know what those cost."""
    capped = dict(scores)
    for flag, (trait, ceiling) in _CEILINGS.items():
        if flag in flags:
            score = scores[trait]
            total = score.baseline + sum(
                r.points for r in score.reasons if r.feature != "scale_limit"
            )
            lowered = adjustment(flag, min(0.0, ceiling - total))
            capped[trait] = add_up(score.baseline, [*score.reasons, lowered], margin_of(score))
    return capped


def _reason(essay: Essay, name: str, points: float, value: float, typical: float) -> Reason:
    feature = FEATURES[name]
    shown, usual = feature.unit.format(value), feature.unit.format(typical)
    effect = (
        "raised" if points > _NOTICEABLE else "lowered" if points < -_NOTICEABLE else "did not move"
    )
    return Reason(
        feature=name,
        points=points,
        label=feature.label,
        is_about_errors=feature in GROUPS["errors"],
        value=shown,
        typical=usual,
        message=f"{feature.label}: {shown}, against a typical {usual}. This {effect} the score.",
        spans=spans_of(feature.locate(essay)) if feature.locate else (),
    )
