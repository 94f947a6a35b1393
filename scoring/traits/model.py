"""The additive model: points come from each feature's curve and from the reader's mark."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scoring.feedback import Trait, Value
from scoring.locations import MODELS

MODEL_FILE = MODELS / "traits" / "model.json"
DEFAULT_GRADE = 9


class Curve(Value):
    """Straight between the knots and flat beyond them, so no extreme value runs away.

    A feature that does not apply is NaN, and earns nothing.
    """

    knots: tuple[float, ...]
    points: tuple[float, ...]

    def at(self, values: ArrayLike) -> NDArray[np.float64]:
        return np.nan_to_num(np.interp(values, self.knots, self.points))  # type: ignore[arg-type]


class Additive(Value):
    baseline: float  # the score of an essay that is typical in every way
    curves: dict[str, Curve]
    per_mark: float = 0.0  # points for each standard deviation of the reader's mark
    typical_mark: float = 0.0
    margin: float = 0.0

    def for_mark(self, marks: ArrayLike) -> NDArray[np.float64]:
        return self.per_mark * (np.asarray(marks, np.float64) - self.typical_mark)


class TraitModel(Value):
    traits: dict[Trait, Additive]
    short_content: Additive  # for answers and summaries of a few sentences
    typical: dict[str, float]
    points_per_grade: float  # never above zero
    reading_points: float

    @classmethod
    def load(cls) -> "TraitModel":
        return cls.model_validate_json(MODEL_FILE.read_bytes())

    def task_points(self, grade: int, reading: bool) -> dict[str, float]:
        return {
            "grade_level": self.points_per_grade * (grade - DEFAULT_GRADE),
            "reading_based": self.reading_points * reading,
        }
