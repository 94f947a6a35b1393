"""Essay in, feedback out."""

import logging
import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

from scoring.advice.choose import advise
from scoring.analysis import analyse
from scoring.arabic.scorer import ArabicScorer
from scoring.encoders import lean_imports  # noqa: F401
from scoring.encoders.fingerprints import model_version
from scoring.feedback import Feedback, Task
from scoring.flags import raise_flags
from scoring.gaming.credit import give_credit
from scoring.gaming.detectors import Detectors
from scoring.relevance.judge import UNSURE, Judge
from scoring.relevance.parts import Comparer
from scoring.screening import refusal
from scoring.stages import Stages
from scoring.text.words import count_words
from scoring.traits.explain import apply_flags, score_traits
from scoring.traits.model import TraitModel
from scoring.traits.overall import DEFAULT_WEIGHTS, combine

_UNSCORABLE = frozenset(["too_short", "incoherent"])
THREADS = min(4, max(2, os.cpu_count() or 1))  # more would only queue for the interpreter


class Scorer:
    """Each essay is scored alone, so no result depends on a classmate's. Safe across threads."""

    def __init__(self, stages: Stages | None = None) -> None:
        self.stages = stages or Stages()
        self._comparer = Comparer(self.stages)
        self._traits = TraitModel.load()
        self._detectors = Detectors.load()
        self._relevance = Judge(self._comparer, "en")
        self._arabic: ArabicScorer | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.stages.close()

    def score(self, text: str, task: Task) -> Feedback:
        if flag := refusal(text, task):
            return _unread(text, flag)
        if task.language == "ar":
            return self._arabic_scorer().score(text, task)
        analysis = analyse(self.stages, text, task)
        prompt = self._comparer.gist_of_text(task.prompt)
        credit = give_credit(self.stages, self._detectors, analysis, task, prompt.meaning)
        essay = credit.essay
        relevance = self._relevance.judge(analysis, task)
        flags = (*raise_flags(analysis, essay, task, relevance), *credit.flags)
        traits = {}
        if _UNSCORABLE.isdisjoint(flags):
            traits = apply_flags(score_traits(self._traits, essay, task), flags)
        feedback = Feedback(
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
        return advise(analysis, essay, task, feedback) if traits else feedback

    def score_all(self, texts: Iterable[str], task: Task) -> Iterator[Feedback]:
        """In order. An essay that crashes a stage is flagged, and the rest go on."""
        if task.language == "ar":
            self._arabic_scorer()  # a failed download stops the class, with its own message
        with ThreadPoolExecutor(THREADS) as pool:
            waiting: deque[Future[Feedback]] = deque()
            for text in texts:
                waiting.append(pool.submit(self._score_or_flag, text, task))
                if len(waiting) > THREADS:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()

    def _score_or_flag(self, text: str, task: Task) -> Feedback:
        try:
            return self.score(text, task)
        except Exception:
            logging.getLogger(__name__).exception("An essay could not be scored.")
            return _unread(text, "scoring_failed")

    def _arabic_scorer(self) -> ArabicScorer:
        """Its parts are fetched and loaded only when the first Arabic essay comes."""
        with self._lock:
            self._arabic = self._arabic or ArabicScorer(self.stages.rules)
            return self._arabic


def _unread(text: str, flag: str) -> Feedback:
    return Feedback(
        text=text,
        model_version=model_version(),
        word_count=count_words(text),
        relevance=None if flag == "empty" else UNSURE,
        flags=(flag,),
    )
