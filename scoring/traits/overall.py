"""Sums: a score from its reasons, and the overall score from the traits."""

import math
from collections.abc import Mapping, Sequence

from scoring.feedback import HIGHEST_SCORE, LOWEST_SCORE, Reason, Score, Trait
from scoring.wording import ADJUSTMENTS, TRAIT_NAMES

DEFAULT_WEIGHTS: dict[Trait, float] = {
    "content": 0.45,
    "organization": 0.25,
    "word_choice": 0.10,
    "sentence_fluency": 0.10,
    "conventions": 0.10,
}
# These are about the assignment or the teacher, not a trait, so the overall score names them too.
_SHOWN_APART = ("grade_level", "reading_based", "off_topic", "teacher_standard")
_MIDDLE = (LOWEST_SCORE + HIGHEST_SCORE) / 2  # the traits start from different places
_SHARED_ERROR = 0.8  # the assumed correlation between two traits' errors


def adjustment(name: str, points: float) -> Reason:
    label, message = ADJUSTMENTS[name]
    return Reason(feature=name, points=points, label=label, message=message)


def add_up(baseline: float, reasons: Sequence[Reason], margin: float) -> Score:
    """The score and its range. Staying on the scale is a reason too, so the sum always holds."""
    kept = [reason for reason in reasons if reason.feature != "scale_limit"]
    total = baseline + sum(reason.points for reason in kept)
    score = _on_scale(total)
    if score != total:
        kept.append(adjustment("scale_limit", score - total))
    return Score(
        score=score,
        low=_on_scale(score - margin),
        high=_on_scale(score + margin),
        baseline=baseline,
        reasons=tuple(sorted(kept, key=lambda reason: -abs(reason.points))),
    )


def margin_of(score: Score) -> float:
    return max(score.score - score.low, score.high - score.score)


def combine(traits: Mapping[Trait, Score], weights: Mapping[Trait, float]) -> Score:
    used = {trait: weight for trait, weight in weights.items() if weight > 0 and trait in traits}
    if not used:
        raise ValueError("Give at least one trait a weight above zero.")
    margin = 0.0
    reasons = []
    apart: dict[str, float] = {}
    for trait, weight in used.items():
        score, share = traits[trait], weight / sum(used.values())
        margin += share * margin_of(score)
        own = score.score - _MIDDLE
        for reason in score.reasons:
            if reason.feature in _SHOWN_APART:
                own -= reason.points
                apart[reason.feature] = apart.get(reason.feature, 0.0) + share * reason.points
        reasons.append(
            Reason(
                feature=trait,
                points=share * own,
                label=TRAIT_NAMES[trait],
                message=f"{TRAIT_NAMES[trait]} counts for {share:.0%} of the overall score.",
            )
        )
    reasons += [adjustment(name, points) for name, points in apart.items()]
    # Raters do not charge one slip three times, and doing so marks English learners down.
    twice = sum(
        weight / sum(used.values()) * error_points(traits[trait])
        for trait, weight in used.items()
        if trait != "conventions" and "conventions" in used
    )
    if twice:
        reasons.append(adjustment("errors_counted_once", -twice))
    return add_up(_MIDDLE, reasons, margin * narrowing(used))


def error_points(score: Score) -> float:
    """What errors did to a score, less any part that the end of the scale took back."""
    points = sum(reason.points for reason in score.reasons if reason.is_about_errors)
    clipped = sum(reason.points for reason in score.reasons if reason.feature == "scale_limit")
    return sorted((0.0, points + clipped, points))[1]


def narrowing(weights: Mapping[Trait, float]) -> float:
    """The traits' errors partly cancel, so a blend of them is surer than any one."""
    concentration = sum(weight**2 for weight in weights.values()) / sum(weights.values()) ** 2
    return math.sqrt(_SHARED_ERROR + (1 - _SHARED_ERROR) * concentration)


def _on_scale(score: float) -> float:
    return min(HIGHEST_SCORE, max(LOWEST_SCORE, score))
