"""The additive model: each feature adds points through its own curve, and nothing else does."""

import re

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scoring.feedback import Task, Trait, Value
from scoring.locations import MODELS

MODEL_FILE = MODELS / "traits" / "model.json"
_DEFAULT_GRADE = 9
_POINTS_TO_A_READING = re.compile(
    r"\b(?:the|this|these|both) (?:article|passage|texts?|excerpt|reading|memoir|sources?|author)s?\b",
    re.IGNORECASE,
)


class Curve(Value):
    """Straight between the knots and flat beyond them, so no extreme value runs away."""

    knots: tuple[float, ...]
    points: tuple[float, ...]

    def at(self, values: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(np.interp(values, self.knots, self.points))  # type: ignore[arg-type]


class Additive(Value):
    baseline: float  # the score of an essay that is typical in every feature
    curves: dict[str, Curve]
    margin: float = 0.0


class TraitModel(Value):
    traits: dict[Trait, Additive]
    typical: dict[str, float]
    points_per_grade: float  # never above zero
    reading_points: float

    @classmethod
    def load(cls) -> "TraitModel":
        return cls.model_validate_json(MODEL_FILE.read_bytes())

    def task_points(self, task: Task) -> dict[str, float]:
        return {
            "grade_level": self.points_per_grade * (task.grade - _DEFAULT_GRADE),
            "reading_based": self.reading_points * has_reading(task),
        }


def has_reading(task: Task) -> bool:
    return bool(task.source.strip() or _POINTS_TO_A_READING.search(task.prompt))
