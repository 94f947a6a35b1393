"""Essay in, feedback out."""

import logging
import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

from scoring import lean_imports  # noqa: F401
from scoring.analysis import analyse
from scoring.essay import Essay
from scoring.feedback import Feedback, Relevance, Task
from scoring.flags import raise_flags
from scoring.overall import DEFAULT_WEIGHTS, combine
from scoring.relevance.parts import Comparer
from scoring.relevance.verdict import UNSURE, RelevanceModel, can_rule_out
from scoring.screening import refusal
from scoring.stages import Stages
from scoring.traits.explain import off_topic, score_traits
from scoring.traits.model import TraitModel
from scoring.version import model_version
from scoring.words import count_words

_THREADS = min(4, (os.cpu_count() or 1) + 1)  # one is usually waiting for LanguageTool


class Scorer:
    """Each essay is scored alone, so no result depends on a classmate's. Safe across threads."""

    def __init__(self, stages: Stages | None = None) -> None:
        self.stages = stages or Stages()
        self._comparer = Comparer(self.stages)
        self._traits = TraitModel.load()
        self._relevance = RelevanceModel.load()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.stages.close()

    def score(self, text: str, task: Task) -> Feedback:
        if flag := refusal(text, task):
            return _unread(text, flag)
        analysis = analyse(self.stages, text, task)
        essay = analysis.essay()
        relevance = self._judge_relevance(essay, task)
        flags = tuple(raise_flags(analysis, essay, relevance))
        traits = {} if "too_short" in flags else score_traits(self._traits, essay, task)
        if traits and relevance.verdict == "off_topic":
            traits["content"] = off_topic(traits["content"])
        return Feedback(
            text=text,
            model_version=model_version(),
            word_count=count_words(text),
            overall=combine(traits, DEFAULT_WEIGHTS) if traits else None,
            traits=traits,
            relevance=relevance,
            corrections=analysis.corrections,
            borrowed=analysis.borrowed,
            flags=flags,
        )

    def score_all(self, texts: Iterable[str], task: Task) -> Iterator[Feedback]:
        """In order. An essay that crashes a stage is flagged, and the rest go on."""
        with ThreadPoolExecutor(_THREADS) as pool:
            waiting: deque[Future[Feedback]] = deque()
            for text in texts:
                waiting.append(pool.submit(self._score_or_flag, text, task))
                if len(waiting) > _THREADS:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()

    def _score_or_flag(self, text: str, task: Task) -> Feedback:
        try:
            return self.score(text, task)
        except Exception:
            logging.getLogger(__name__).exception("An essay could not be scored.")
            return _unread(text, "scoring_failed")

    def _judge_relevance(self, essay: Essay, task: Task) -> Relevance:
        if not essay.sentences:
            return UNSURE
        parts = self._comparer.parts(self._comparer.gist_of_essay(essay), task)
        keywords = self._comparer.gist_of_text(task.prompt).keywords
        return self._relevance.judge(parts, can_rule_out=can_rule_out(task, len(keywords)))


def _unread(text: str, flag: str) -> Feedback:
    return Feedback(
        text=text,
        model_version=model_version(),
        word_count=count_words(text),
        relevance=None if flag == "empty" else UNSURE,
        flags=(flag,),
    )
