"""Scores an essay's traits, with the reasons that make up each score."""

import math
from collections.abc import Collection, Sequence

from scoring.features.catalog import FEATURES, GROUPS, measure
from scoring.feedback import LOWEST_SCORE, Reason, Score, Task, Trait
from scoring.reader.detectors import detectors
from scoring.task.understanding import understand
from scoring.text.document import spans_of
from scoring.text.essay import Essay
from scoring.traits.model import Additive, TraitModel
from scoring.traits.overall import add_up, adjustment, margin_of
from scoring.traits.passages import for_content, for_manner

_CEILINGS: dict[str, tuple[Trait, float]] = {
    "off_topic": ("content", 1.5),
    "out_of_order": ("organization", 2.0),
}
_MOST_FOR_LOOSE_ORDER = 1.25  # set, since no rated essay was shuffled
_MUCH_EMPTY = 0.2  # of the words
_NOTICEABLE = 0.005


def score_traits(model: TraitModel, essay: Essay, task: Task) -> dict[Trait, Score]:
    asked = understand(task)
    if asked.is_short:
        is_unchecked = not (task.source.strip() or asked.is_opinion or asked.is_story)
        notes = [adjustment("facts_unchecked", 0.0)] if is_unchecked else []
        return {"content": _content(model.short_content, essay, notes)}

    for_task = [
        adjustment(name, points)
        for name, points in model.task_points(task.grade, asked.has_reading).items()
        if points
    ]
    values = measure(essay, model.typical)
    scores: dict[Trait, Score] = {}
    for trait, additive in model.traits.items():
        if trait == "content":
            scores[trait] = _content(additive, essay, for_task)
            continue
        reasons = [
            _reason(essay, name, float(curve.at(values[name])), values[name], model.typical[name])
            for name, curve in additive.curves.items()
            if not math.isnan(values[name])
        ]
        reasons += for_manner(essay, trait, additive)
        if trait == "word_choice":
            reasons += _for_empty_words(essay, reasons)
        if trait == "organization" and (loose := detectors().looseness(essay)):
            reasons.append(adjustment("loose_order", -_MOST_FOR_LOOSE_ORDER * loose))
        scores[trait] = add_up(additive.baseline, [*reasons, *for_task], additive.margin)
    return scores


def _for_empty_words(essay: Essay, reasons: Sequence[Reason]) -> list[Reason]:
    """Words are well chosen only if they say something, so empty ones give back their gains."""
    share = sum(len(sentence.words) for sentence in essay.empty) / max(1, len(essay.words))
    gained = sum(reason.points for reason in reasons)
    if share < _MUCH_EMPTY or gained <= 0:
        return []
    lowered = adjustment("empty_words", -share * gained)
    return [lowered.model_copy(update={"spans": spans_of(essay.empty)})]


def _content(additive: Additive, essay: Essay, others: list[Reason]) -> Score:
    """It starts from the bottom of the scale, so that every point is some passage's."""
    read = additive.baseline + float(additive.for_mark(essay.appraisal.marks["content"]))
    earned = for_content(essay, max(0.0, read - LOWEST_SCORE))
    return add_up(LOWEST_SCORE, [*earned, *others], additive.margin)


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
    if abs(points) <= _NOTICEABLE:
        effect = "This did not move the score."
    else:
        effect = f"This {'raised' if points > 0 else 'lowered'} the score."
    if shown != usual:
        compared = f"{shown}, against a typical {usual}"
    else:  # there is no figure, or rounding hides the difference
        shown, usual = "more than is typical" if value > typical else "less than is typical", ""
        compared = shown = "as is typical" if abs(points) <= _NOTICEABLE else shown
    return Reason(
        feature=name,
        points=points,
        label=feature.label,
        is_about_errors=feature in GROUPS["errors"],
        value=shown,
        typical=usual,
        message=f"{feature.label}: {compared}. {effect}",
        spans=spans_of(feature.locate(essay)) if feature.locate else (),
    )
