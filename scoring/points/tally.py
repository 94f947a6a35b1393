"""What the judged key points come to, with their weights and their groups."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.feedback import Idea, IdeaStatus, KeyPoint

_BEST_FIRST: tuple[IdeaStatus, ...] = ("made", "unsure", "contradicted", "missing")


class JudgedPoint(NamedTuple):
    point: KeyPoint
    idea: Idea
    credit: float  # from 0 to 1; between them only for a point that is unsure


@dataclass(frozen=True)
class Tally:
    """Points that share a `one_of` count as one, by the best of them."""

    groups: tuple[tuple[JudgedPoint, ...], ...]  # each with its best first

    @classmethod
    def of(cls, judged: Sequence[JudgedPoint]) -> "Tally":
        groups: dict[str | int, list[JudgedPoint]] = defaultdict(list)
        for place, each in enumerate(judged):
            groups[each.point.one_of or place].append(each)
        return cls(tuple(tuple(sorted(group, key=_merit)) for group in groups.values()))

    def best(self, status: IdeaStatus) -> list[JudgedPoint]:
        return [group[0] for group in self.groups if group[0].idea.status == status]

    def share(self, *points: JudgedPoint) -> float:
        """Of all that an answer can earn. Any point of a group is worth its heaviest."""
        weights = {
            each.point: max(other.point.weight for other in group)
            for group in self.groups
            for each in group
        }
        whole = sum(weights[group[0].point] for group in self.groups)
        return sum(weights[each.point] for each in points) / whole

    @property
    def credit(self) -> float:
        return sum(self.share(group[0]) * group[0].credit for group in self.groups)

    @property
    def contradicted(self) -> list[JudgedPoint]:
        """A false statement is one even beside a true one of its group."""
        return [each for g in self.groups for each in g if each.idea.status == "contradicted"]

    def placed(self, judged: JudgedPoint) -> Idea:
        """Its idea, with what it counts for beside the others of its group."""
        best = next(group[0] for group in self.groups if any(each is judged for each in group))
        counts = judged is best or judged.idea.status == "contradicted"
        is_spare = best.idea.status == "made" and judged.idea.status != "made"
        share = self.share(judged) if counts else 0.0
        needed = judged.idea.is_needed and not is_spare
        return judged.idea.model_copy(update={"share": share, "is_needed": needed})

    def required(self, *statuses: IdeaStatus) -> bool:
        """Whether some required point, or group, has got no further than these."""
        return any(
            group[0].idea.status in statuses and any(each.point.required for each in group)
            for group in self.groups
        )


def _merit(judged: JudgedPoint) -> tuple[int, float]:
    return _BEST_FIRST.index(judged.idea.status), -judged.credit
