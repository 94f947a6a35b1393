"""A teacher's own rubric: its criteria, their levels, and what each one is drafted from."""

from typing import Self

from pydantic import Field, model_validator

from scoring.feedback import Value

MOST_CRITERIA, MOST_LEVELS, _MOST_POINTS = 50, 20, 1_000


class Level(Value):
    name: str
    points: float
    descriptor: str = ""
    least: float | None = None  # where the level is a range, such as 18 to 20 points

    @property
    def worth(self) -> str:
        return f"{self.points:g}" if self.least is None else f"{self.least:g} to {self.points:g}"

    def allows(self, points: float) -> bool:
        return (self.points if self.least is None else self.least) <= points <= self.points


class Criterion(Value):
    name: str
    levels: tuple[Level, ...] = Field(min_length=2)  # the best first
    about: str = ""
    links: tuple[str, ...] = ()  # `classroom.marking.linking` names them; none means by hand

    @property
    def most(self) -> float:
        return self.levels[0].points

    def level(self, name: str | None) -> Level | None:
        return next((level for level in self.levels if level.name == name), None)

    def shade(self, name: str) -> int:
        """From 1 for the lowest level to 6 for the best."""
        place = [level.name for level in self.levels].index(name)
        return round(6 - 5 * place / (len(self.levels) - 1))


class MarkScheme(Value):
    """Marks are kept by the names of criteria and levels, so they outlast edits to the rest."""

    title: str
    criteria: tuple[Criterion, ...] = Field(min_length=1)

    @property
    def most(self) -> float:
        return sum(criterion.most for criterion in self.criteria)

    def criterion(self, name: str | None) -> Criterion | None:
        return next((each for each in self.criteria if each.name == name), None)

    @model_validator(mode="after")
    def _can_be_marked_by(self) -> Self:
        """Each message finishes a sentence that starts with the rubric's name."""
        if len(self.criteria) > MOST_CRITERIA:
            raise ValueError(f"has more than {MOST_CRITERIA} criteria")
        if twice := _repeated([criterion.name for criterion in self.criteria]):
            raise ValueError(f"has two criteria called “{twice}”, so rename one")
        for criterion in self.criteria:
            where, levels = f"under “{criterion.name}”", criterion.levels
            if len(levels) > MOST_LEVELS:
                raise ValueError(f"has more than {MOST_LEVELS} levels {where}")
            if twice := _repeated([level.name for level in levels]):
                raise ValueError(f"has two levels called “{twice}” {where}, so rename one")
            if not all(0 <= level.points <= _MOST_POINTS for level in levels):
                raise ValueError(f"has points {where} that are not from 0 to {_MOST_POINTS:,}")
            if criterion.most == levels[-1].points:
                raise ValueError(f"gives every level {where} the same points")
        return self


class MarkedRow(Value):
    """One criterion of one essay. A row that waits for the teacher has no level and no points."""

    criterion: str
    level: str | None = None
    points: float | None = None


def _repeated(names: list[str]) -> str:
    return next((name for place, name in enumerate(names) if name in names[:place]), "")
