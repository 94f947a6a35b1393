"""BertRelevance's head: embeddings and features in, a score and a verdict out."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from scoring.feedback import Value, Verdict
from scoring.locations import MODELS
from scoring.perceptron import Perceptron
from scoring.vectors import Numbers

SHIPPED_WEIGHTS = MODELS / "relevance"

# The paper's six combined vectors. The last three need a model answer.
VARIANTS = {
    1: ("essay", "prompt"),
    2: ("essay", "prompt", "prompt_features"),
    3: ("essay", "prompt_features"),
    4: ("essay", "prompt", "prompt_features", "answer", "answer_features"),
    5: ("essay", "prompt_features", "answer", "answer_features"),
    6: ("essay", "prompt_features", "answer_features"),
}
_FOR_BEING_ON_TOPIC = 0.3  # of the score; the rest is for how fully the essay answers
_LEAST_FIT, _MOST_FIT_OFF_TOPIC = 0.85, 0.35
_FADE = 3.0  # an off-topic score fades to nothing over so many log-odds
_MOST_WANDERING = 0.25  # of the words, in an essay that is wholly on topic


def combined_vector(variant: int, blocks: Mapping[str, Numbers]) -> Numbers:
    return np.concatenate([blocks[name] for name in VARIANTS[variant]], axis=-1)


class VerdictLimits(Value):
    off_topic_below: float
    on_topic_from: float

    def decide(
        self,
        belonging: float,
        fullness: float,
        wandering: float,
        *,
        is_closed: bool,
        is_short: bool,
    ) -> tuple[float, Verdict]:
        """`wandering` is the share of the essay's words that stand in wandering paragraphs."""
        limit, decidable = self.off_topic_below, is_closed and not is_short
        verdict: Verdict = "on_topic"
        fit = (
            1.0
            if is_short
            else np.interp(belonging, (limit, self.on_topic_from), (_LEAST_FIT, 1.0))
        )
        if belonging < limit and decidable:
            verdict = "off_topic"
            fit = np.interp(belonging, (limit - _FADE, limit), (0.0, _MOST_FIT_OFF_TOPIC))
        elif belonging < self.on_topic_from or wandering > _MOST_WANDERING:
            verdict = "partly" if decidable else "unsure"
        earned = _FOR_BEING_ON_TOPIC + (1 - _FOR_BEING_ON_TOPIC) * fullness
        return float(fit * (1 - wandering) * earned), verdict


class Head(Value):
    """Two questions, since no corpus rates both: is it for this prompt, and how fully?"""

    variant: int
    belonging: Perceptron  # log-odds
    fullness: Perceptron  # 0 to 1
    brief_prompt: (
        VerdictLimits  # a true answer has less in common with one line than with a paragraph
    )
    full_prompt: VerdictLimits

    def read(self, blocks: Mapping[str, Numbers]) -> tuple[Numbers, Numbers]:
        inputs = combined_vector(self.variant, blocks)
        return self.belonging.at(inputs), np.clip(self.fullness.at(inputs), 0, 1)

    def limits(self, *, is_brief: bool) -> VerdictLimits:
        return self.brief_prompt if is_brief else self.full_prompt


class RelevanceModel(Value):
    without_answer: Head
    with_answer: Head
    wanders_below: float

    @classmethod
    def load(cls, folder: Path, language: str) -> "RelevanceModel":
        return cls.model_validate_json((folder / f"{language}.json").read_bytes())
