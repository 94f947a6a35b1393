"""Scores an essay's traits, with the reasons that make up each score."""

from collections import defaultdict

from scoring.document import spans_of
from scoring.essay import Essay
from scoring.features.catalog import FEATURES, measure
from scoring.feedback import Reason, Score, Task, Trait
from scoring.overall import add_up, adjustment, margin_of
from scoring.traits.model import TraitModel

_OFF_TOPIC_CONTENT = 1.5
_NOTICEABLE = 0.005


def score_traits(model: TraitModel, essay: Essay, task: Task) -> dict[Trait, Score]:
    values = measure(essay, model.typical)
    for_task = [
        adjustment(name, points) for name, points in model.task_points(task).items() if points
    ]
    scores = {}
    for trait, additive in model.traits.items():
        points: dict[str, float] = defaultdict(float)
        for name, curve in additive.curves.items():
            points[FEATURES[name].shown_with or name] += float(curve.at(values[name]))
        reasons = [
            _reason(essay, name, total, values[name], model.typical[name])
            for name, total in points.items()
        ]
        scores[trait] = add_up(additive.baseline, [*reasons, *for_task], additive.margin)
    return scores


def off_topic(content: Score) -> Score:
    """However well developed, ideas on another subject do not answer the prompt."""
    unlimited = content.score - sum(r.points for r in content.reasons if r.feature == "scale_limit")
    lowered = adjustment("off_topic", min(0.0, _OFF_TOPIC_CONTENT - unlimited))
    return add_up(content.baseline, [*content.reasons, lowered], margin_of(content))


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
        value=shown,
        typical=usual,
        message=f"{feature.label}: {shown}, where a typical essay has {usual}. This {effect} the score.",
        spans=spans_of(feature.locate(essay)) if feature.locate else (),
    )
