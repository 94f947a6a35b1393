"""Moves scores to a teacher's own standard, from a few of their marks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scoring.feedback import Feedback, Score
from scoring.overall import DEFAULT_WEIGHTS, add_up, adjustment, combine, margin_of

_MIDDLE = 3.5
# Priors, in marks' worth of evidence: a teacher's level differs more than their spread does.
_SHIFT_PRIOR, _STRETCH_PRIOR = 1.0, 10.0
# A mark further than this from the others' pattern counts for less and less (Huber's loss).
_USUAL_MISS = 0.6
_MOST_STRETCH = 0.5


@dataclass(frozen=True)
class Calibration:
    shift: float = 0.0
    stretch: float = 0.0  # more than -1, so the order of the class never changes

    @classmethod
    def fit(cls, pairs: Sequence[tuple[Score, float]]) -> "Calibration":
        """Each pair is the model's uncalibrated overall score and the teacher's mark on 1–6."""
        if not pairs:
            return cls()
        scores = np.array([score.score for score, _ in pairs])
        gaps = np.array([mark for _, mark in pairs]) - scores
        design = np.column_stack([np.ones_like(scores), scores - _MIDDLE])
        prior = np.diag([_SHIFT_PRIOR, _STRETCH_PRIOR])
        line = np.zeros(2)
        for _ in range(30):
            trust = _USUAL_MISS / np.maximum(np.abs(gaps - design @ line), _USUAL_MISS)
            line = np.linalg.solve(design.T * trust @ design + prior, design.T * trust @ gaps)
        return cls(float(line[0]), float(np.clip(line[1], -_MOST_STRETCH, _MOST_STRETCH)))

    def apply(self, feedback: Feedback) -> Feedback:
        if feedback.overall is None or self == Calibration():
            return feedback
        traits = {trait: self._move(score) for trait, score in feedback.traits.items()}
        overall = combine(traits, DEFAULT_WEIGHTS)
        return feedback.model_copy(update={"traits": traits, "overall": overall})

    def _move(self, score: Score) -> Score:
        moved = adjustment("teacher_standard", self.shift + self.stretch * (score.score - _MIDDLE))
        return add_up(score.baseline, [*score.reasons, moved], margin_of(score))


def essays_to_mark(overalls: Sequence[Score], count: int = 5) -> list[int]:
    """Positions of essays spread from weak to strong, which show a teacher's standard soonest."""
    ranked = sorted(range(len(overalls)), key=lambda index: overalls[index].score)
    count = min(count, len(ranked))
    return [ranked[int((step + 0.5) * len(ranked) / count)] for step in range(count)]
