"""How sure the network must be before a status is stated. `lab.points.train` sets these."""

from pathlib import Path

from scoring.downloads.entailment import POINTS_MODEL
from scoring.feedback import IdeaStatus, Value
from scoring.points.entailment import Chances

LIMITS_FILE = POINTS_MODEL / "limits.json"
_SURE_IN_ESSAYS = 0.9


class PointLimits(Value):
    made: float
    doubt: float  # a point is never made with more chance than this of being contradicted
    contradicted: float
    shown_to_student: float
    missing: float  # the chance that not even part of it is made

    @classmethod
    def load(cls, file: Path = LIMITS_FILE) -> "PointLimits":
        return cls.model_validate_json(file.read_bytes())

    def status(self, chances: Chances) -> IdeaStatus:
        if chances.contradicted >= max(self.contradicted, chances.made):
            return "contradicted"
        if chances.made >= self.made and chances.contradicted < self.doubt:
            return "made"
        is_unmade = chances.missing + chances.contradicted >= self.missing
        return "missing" if is_unmade and chances.missing >= chances.contradicted else "unsure"

    def in_essays(self) -> "PointLimits":
        """An essay weighs one thing against another, which can look like a contradiction."""
        return self.model_copy(update={"contradicted": max(self.contradicted, _SURE_IN_ESSAYS)})
