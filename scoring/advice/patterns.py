"""Corrections grouped by the lesson that they call for, the commonest first."""

from collections import defaultdict
from collections.abc import Iterable

from scoring.feedback import Correction, Value
from scoring.wording import CATEGORY_NAMES, PATTERN_NAMES

_TIMES = ("once", "twice", "three times", "four times", "five times", "six times")


class Pattern(Value):
    name: str
    corrections: tuple[Correction, ...]

    @property
    def summary(self) -> str:
        count = len(self.corrections)
        return f"{self.name}, {_TIMES[count - 1] if count <= len(_TIMES) else f'{count} times'}"


def group_errors(corrections: Iterable[Correction]) -> list[Pattern]:
    groups: dict[str, list[Correction]] = defaultdict(list)
    for correction in corrections:
        groups[PATTERN_NAMES.get(correction.pattern, CATEGORY_NAMES[correction.category])].append(
            correction
        )
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    return [Pattern(name=name, corrections=tuple(found)) for name, found in ranked]
