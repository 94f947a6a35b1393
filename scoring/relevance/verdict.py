"""From the parts to a score and a verdict."""

import math
import re

from scoring.feedback import Relevance, Task, Value, Verdict
from scoring.locations import MODELS
from scoring.traits.model import has_reading

MODEL_FILE = MODELS / "relevance" / "model.json"
UNSURE = Relevance(score=0.0, verdict="unsure", parts={})
# A true answer to these can be about nearly anything.
_OPEN_PROMPT = re.compile(
    r"\b(?:a|an|your)(?: \w+){0,2} (?:story|narrative|poem|memory|experience|moment)\b"
    r"|\b(?:a|the|one) (?:time|day) (?:when|that|you)\b|\b(?:any|a) (?:topic|subject)\b"
    r"|\byour (?:own )?choi?(?:ce|osing)\b|\byour (?:favou?rite|best|worst|summer|holidays?)\b"
    r"|\b(?:describe|write about|choose|pick) (?:a|an|one|some\w+|your)\b",
    re.IGNORECASE,
)
_FEWEST_KEYWORDS, _FEWEST_WITHOUT_THE_READING = 2, 6


class RelevanceModel(Value):
    """A logistic model of "written for this prompt"."""

    bias: float
    similarity: float
    keywords: float
    off_topic_below: float
    on_topic_from: float

    @classmethod
    def load(cls) -> "RelevanceModel":
        return cls.model_validate_json(MODEL_FILE.read_bytes())

    def score(self, parts: dict[str, float]) -> float:
        """By the reference that the essay is nearest, so that arguing the other side is fine."""
        references = {name.split("_")[0] for name in parts}
        evidence = max(
            self.similarity * parts[f"{name}_similarity"]
            + self.keywords * parts[f"{name}_keywords"]
            for name in references
        )
        return 1 / (1 + math.exp(-self.bias - evidence))

    def judge(self, parts: dict[str, float], *, can_rule_out: bool) -> Relevance:
        if not parts:
            return UNSURE
        score = self.score(parts)
        verdict: Verdict = "on_topic"
        if score < self.on_topic_from:
            verdict = "off_topic" if score < self.off_topic_below else "partly"
            verdict = verdict if can_rule_out else "unsure"
        return Relevance(score=score, verdict=verdict, parts=parts)


def can_rule_out(task: Task, prompt_keywords: int) -> bool:
    """Whether the assignment says enough about its subject to call an essay off topic."""
    if _OPEN_PROMPT.search(task.prompt):
        return False
    if task.source.strip() or task.model_answer.strip():
        return True
    return prompt_keywords >= (
        _FEWEST_WITHOUT_THE_READING if has_reading(task) else _FEWEST_KEYWORDS
    )
