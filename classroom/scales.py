"""Turns scores on 1–6 into the teacher's own scale, and the teacher's marks back."""

import math
from itertools import pairwise
from typing import Literal

import numpy as np

from classroom.errors import RefusedError
from scoring.feedback import HIGHEST_SCORE, LOWEST_SCORE, Value

ScaleKind = Literal["six", "four", "percent", "letters", "points"]
SCALE_NAMES: dict[ScaleKind, str] = {
    "six": "1–6",
    "four": "1–4",
    "percent": "Percent",
    "letters": "Letters",
    "points": "Points",
}
_BOUNDS = {"six": (1, 6), "four": (1, 4), "percent": (0, 100)}
MOST_POINTS = 10_000
_ENDS = (LOWEST_SCORE, HIGHEST_SCORE)


class ScaleStep(Value):
    """A letter starts at its score. A percent runs in a straight line to the next step's."""

    score: float
    percent: float
    letter: str


# Over half of real essays score 3 or less, so a 3 has to be an ordinary pass.
DEFAULT_TABLE = tuple(
    ScaleStep(score=score, percent=percent, letter=letter)
    for score, percent, letter in [
        (1.0, 50, "F"),
        (1.5, 60, "D"),
        (2.0, 70, "C-"),
        (2.5, 73, "C"),
        (3.0, 77, "C+"),
        (3.25, 80, "B-"),
        (3.5, 83, "B"),
        (4.0, 87, "B+"),
        (4.5, 90, "A-"),
        (5.0, 93, "A"),
        (5.5, 97, "A+"),
        (6.0, 100, "A+"),
    ]
)


class Mark(Value):
    """A score as one scale shows it."""

    kind: ScaleKind
    value: str  # "3.7", "84" or "B+"
    score: float  # on 1–6
    percent: float
    most: float | None = None  # on a scale of points

    @property
    def short(self) -> str:
        return f"{self.value}%" if self.kind == "percent" else self.value

    @property
    def points(self) -> float:
        return self.percent if self.kind == "letters" else float(self.value)

    @property
    def out_of(self) -> float:
        return self.most or _BOUNDS.get(self.kind, _BOUNDS["percent"])[1]

    @property
    def long(self) -> str:
        stands_alone = self.kind in ("percent", "letters")
        return self.short if stands_alone else f"{self.value} of {self.out_of:g}"


def in_points(points: float, most: float, least: float = 0) -> Mark:
    """`least` is what the weakest work earns, which is a score of 1."""
    score = float(np.interp(points, (least, most), _ENDS))
    percent = round(100 * points / most, 2)
    return Mark(kind="points", value=f"{points:g}", score=score, percent=percent, most=most)


class Scale(Value):
    kind: ScaleKind = "six"
    table: tuple[ScaleStep, ...] = DEFAULT_TABLE
    out_of: float = 10  # for points, which run in a straight line from none at a score of 1

    @property
    def bounds(self) -> tuple[float, float] | None:
        """Letters have none."""
        return (0, self.out_of) if self.kind == "points" else _BOUNDS.get(self.kind)

    @property
    def letters(self) -> list[str]:
        return list(dict.fromkeys(step.letter for step in reversed(self.table)))

    def show(self, score: float) -> Mark:
        if self.bounds is None:
            step = next(step for step in reversed(self.table) if step.score <= score + 1e-9)
            shown = self.read(step.letter)
        elif self.kind == "percent":
            shown = self.read(f"{self._percent(score):.0f}")
        elif self.kind == "points":
            exact = np.interp(score, _ENDS, self.bounds)
            steps = [math.floor(2 * exact + 0.5) / 2, self.out_of]  # half points, and full marks
            shown = self.read(str(min(steps, key=lambda s: (s > self.out_of, abs(s - exact)))))
        else:
            value = f"{np.interp(score, _ENDS, self.bounds):.1f}"
            shown = self.read(value).model_copy(update={"value": value})
        return shown.model_copy(update={"score": score})

    def read(self, typed: str) -> Mark:
        """The mark that a teacher typed."""
        if self.bounds is None:
            return self._read_letter(typed.strip())
        low, high = self.bounds
        try:
            number = float(typed.strip().removesuffix("%").replace(",", "."))
        except ValueError:
            number = float("nan")
        if not low <= number <= high:
            raise RefusedError(f"“{typed}” is not a mark from {low:g} to {high:g}.")
        if self.kind == "points":
            return in_points(number, high)
        if self.kind == "percent":
            percents, scores = zip(*((s.percent, s.score) for s in self.table), strict=True)
            score, percent = float(np.interp(number, percents, scores)), number
        else:
            score = float(np.interp(number, (low, high), _ENDS))
            percent = round(self._percent(score))
        return Mark(kind=self.kind, value=f"{number:g}", score=score, percent=percent)

    def show_total(self, total: Mark) -> Mark:
        """A rubric's total stays in points, unless the scale is percents or letters."""
        reached = [step for step in self.table if step.percent <= total.percent] or self.table[:1]
        values = {"percent": f"{round(total.percent, 1):g}", "letters": reached[-1].letter}
        if self.kind not in values:
            return total
        return total.model_copy(
            update={"kind": self.kind, "value": values[self.kind], "most": None}
        )

    def restate(self, mark: Mark) -> Mark:
        """A mark stays as the teacher typed it for as long as this scale has such a mark."""
        same = mark.kind == self.kind and mark.most in (None, self.out_of)
        if same and (self.kind != "letters" or mark.value in self.letters):
            return self.read(mark.value)
        return self.show(mark.score)

    def check(self) -> None:
        if not 0 < self.out_of <= MOST_POINTS:
            raise RefusedError(f"Points must be out of more than 0, and at most {MOST_POINTS:,}.")
        rising = all(a.score < b.score and a.percent < b.percent for a, b in pairwise(self.table))
        if len(self.table) < 2 or self.table[0].score != LOWEST_SCORE:
            raise RefusedError("The table needs two rows or more, and its lowest score must be 1.")
        if not rising:
            raise RefusedError("Each row of the table needs a higher score and a higher percent.")
        first, last = self.table[0], self.table[-1]
        if last.score > HIGHEST_SCORE or first.percent < 0 or last.percent > 100:
            raise RefusedError("In the table, scores run from 1 to 6 and percents from 0 to 100.")
        if not all(step.letter.strip() for step in self.table):
            raise RefusedError("Every row of the table needs a letter.")

    def _percent(self, score: float) -> float:
        steps = self.table
        return float(np.interp(score, [s.score for s in steps], [s.percent for s in steps]))

    def _read_letter(self, typed: str) -> Mark:
        rows = [step for step in self.table if step.letter.casefold() == typed.casefold()]
        if not rows:
            raise RefusedError(f"“{typed}” is not one of the letters in the scale's table.")
        end = next((s.score for s in self.table if s.score > rows[-1].score), HIGHEST_SCORE)
        middle = (rows[0].score + end) / 2
        return Mark(kind="letters", value=rows[0].letter, score=middle, percent=rows[0].percent)
