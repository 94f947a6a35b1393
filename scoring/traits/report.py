"""How the shipped scorer agrees with human raters, as `lab.measuring.agreement` found."""

from scoring.feedback import Trait, Value
from scoring.locations import MODELS

REPORT_FILE = MODELS / "traits" / "report.json"
SUBSTANCE_FILE = REPORT_FILE.with_name("substance.json")


class PromptAgreement(Value):
    prompt: str
    essays: int
    qwk: float
    length_only: float


class GroupGap(Value):
    """Our score minus the raters', in standard deviations, with its 95% margin."""

    group: str
    essays: int
    gap: float
    margin: float


class Trial(Value):
    name: str
    topics: int
    holds_for: float


class SubstanceReport(Value):
    """As `lab.measuring.substance` found."""

    trials: tuple[Trial, ...]

    @classmethod
    def load(cls) -> "SubstanceReport":
        return cls.model_validate_json(SUBSTANCE_FILE.read_bytes())


class Report(Value):
    prompts: tuple[PromptAgreement, ...]
    counts: tuple[tuple[int, ...], ...]  # essays by the rater's mark, then by our rounded score
    within_range: float
    beyond_length: float  # the correlation with raters' marks, once length is taken out
    trait_correlations: dict[Trait, float]
    gaps: tuple[GroupGap, ...]

    @classmethod
    def load(cls) -> "Report":
        return cls.model_validate_json(REPORT_FILE.read_bytes())

    def share_within(self, points: int) -> float:
        """Of essays whose rounded score is at most so far from the rater's mark."""
        cells = [(abs(m - s), n) for m, row in enumerate(self.counts) for s, n in enumerate(row)]
        return sum(n for apart, n in cells if apart <= points) / sum(n for _, n in cells)
