"""Moves scores to a teacher's own standard, from a few of their marks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scoring.feedback import AnyAssessment, Assessment, Score, Trait
from scoring.traits.overall import DEFAULT_WEIGHTS, add_up, adjustment, combine, margin_of

_ONE_MARKS_NOISE = 0.62  # the standard deviation of a rater's mark around our score
# Most teachers mark much as the raters did, and some far from them: how far, and how often.
_STANDARDS, _SHARES = np.array([0.2, 0.9]), np.array([0.8, 0.2])
_ODD = 1.0  # a mark counts as no further than this from the pattern of the others
_MARKS_TO_HALF_TRUST_A_SPREAD, _MOST_STRETCH = 25, 0.5


@dataclass(frozen=True)
class Calibration:
    shift: float = 0.0
    stretch: float = 0.0  # more than -1, so the order of the class never changes
    centre: float = 0.0

    @classmethod
    def fit(cls, pairs: Sequence[tuple[Score, float]]) -> "Calibration":
        """Each pair is the model's uncalibrated overall score and the teacher's mark on 1–6."""
        if not pairs:
            return cls()
        scores, count = np.array([score.score for score, _ in pairs]), len(pairs)
        gaps = np.array([mark for _, mark in pairs]) - scores
        usual = np.median(gaps) if count >= 3 else 0.0  # fewer marks have no pattern
        gaps = gaps.clip(usual - _ODD, usual + _ODD)

        variances = _STANDARDS**2 + _ONE_MARKS_NOISE**2 / count
        belief = _SHARES * np.exp(-(gaps.mean() ** 2) / variances / 2) / np.sqrt(variances)
        shift = gaps.mean() * np.average(_STANDARDS**2 / variances, weights=belief)
        wider = np.sqrt(((scores + gaps).var() + 0.25) / (scores.var() + 0.25)) - 1
        stretch = wider * (count - 1) / (count + _MARKS_TO_HALF_TRUST_A_SPREAD)
        return cls(
            float(shift), float(stretch.clip(-_MOST_STRETCH, _MOST_STRETCH)), float(scores.mean())
        )

    def apply(self, feedback: AnyAssessment) -> AnyAssessment:
        if feedback.overall is None or self == Calibration():
            return feedback
        traits = {trait: self._move(score) for trait, score in feedback.traits.items()}
        overall = combine(traits, DEFAULT_WEIGHTS)
        return feedback.model_copy(update={"traits": traits, "overall": overall})

    def points_for(self, score: float) -> float:
        return self.shift + self.stretch * (score - self.centre)

    def _move(self, score: Score) -> Score:
        moved = adjustment("teacher_standard", self.points_for(score.score))
        return add_up(score.baseline, [*score.reasons, moved], margin_of(score))


def marked_pairs(
    marked: Iterable[tuple[Assessment, float]], weights: Mapping[Trait, float] = DEFAULT_WEIGHTS
) -> list[tuple[Score, float]]:
    """A mark on a flagged essay answers the flag, and says little about the teacher's standard."""
    return [
        (combine(feedback.traits, weights), mark)
        for feedback, mark in marked
        if feedback.overall and not feedback.flags
    ]


def essays_to_mark(overalls: Sequence[Score], count: int = 5) -> list[int]:
    """Positions of essays spread from weak to strong, which show a teacher's standard soonest."""
    ranked = sorted(range(len(overalls)), key=lambda index: overalls[index].score)
    count = min(count, len(ranked))
    return [ranked[int((step + 0.5) * len(ranked) / count)] for step in range(count)]
