"""How sure the network must be before a status is stated. `lab.points.train` sets these."""

from pathlib import Path

from scoring.downloads.entailment import POINTS_MODEL
from scoring.feedback import IdeaStatus, Value
from scoring.points.entailment import Chances

LIMITS_FILE = POINTS_MODEL / "limits.json"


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
        return "missing" if chances.missing + chances.contradicted >= self.missing else "unsure"
