"""Essay in, feedback out."""

import logging
import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

from scoring.care.holding import held
from scoring.care.screen import CareScreen
from scoring.downloads.part import MissingPartError
from scoring.encoders import lean_imports  # noqa: F401
from scoring.encoders.fingerprints import model_version
from scoring.feedback import (
    MAX_ESSAY_CHARACTERS,
    MAX_ESSAY_WORDS,
    NO_OVERRIDES,
    Feedback,
    LanguageCode,
    Overrides,
    Task,
)
from scoring.languages.language import Marker
from scoring.languages.registry import LANGUAGES
from scoring.relevance.judge import UNSURE
from scoring.stages import Stages
from scoring.text.proper import EssayProper
from scoring.text.words import WORD, count_words, plain

THREADS = min(4, max(2, os.cpu_count() or 1))  # more would only queue for the interpreter
_AHEAD = 4 * THREADS  # essays, so that one long one leaves no core idle


class Scorer:
    """Scores essays. Loading takes some seconds, so keep one, and share it between threads.

    Each essay is scored alone, so no result depends on a classmate's.

        with Scorer() as scorer:
            feedback = scorer.score(essay, Task(prompt="Should school start later?"))
    """

    def __init__(self, stages: Stages | None = None) -> None:
        self.stages = stages or Stages()
        self.care_screen = CareScreen(self.stages.embed)
        self._markers: dict[LanguageCode, Marker] = {}
        self._lock = threading.Lock()
        self._marker(next(iter(LANGUAGES)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stops the grammar checker's process."""
        self.stages.close()

    def score(self, text: str, task: Task, overrides: Overrides = NO_OVERRIDES) -> Feedback:
        """The feedback on one essay, with every offset counted in `text` as it was given.

        A text that cannot be scored comes back with no `overall`, and a flag that says why.
        Whatever becomes of it, the whole text is screened for signs of danger.
        """
        feedback = self._mark(text, task, overrides)
        return feedback if overrides.care_cleared else self._screened(feedback, task)

    def score_all(self, texts: Iterable[str], task: Task) -> Iterator[Feedback]:
        """In order, on several cores. An essay that crashes a stage is flagged; the rest go on."""
        self._marker(task.language)  # a failed download stops the class, with its own message
        pool = ThreadPoolExecutor(THREADS)
        waiting: deque[Future[Feedback]] = deque()
        try:
            for text in texts:
                waiting.append(pool.submit(self._score_or_flag, text, task))
                if len(waiting) > _AHEAD:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)  # Ctrl-C waits only for the essays in hand

    def _mark(self, text: str, task: Task, overrides: Overrides) -> Feedback:
        if len(text) > MAX_ESSAY_CHARACTERS or count_words(text) > MAX_ESSAY_WORDS:
            return _unread(text, "too_long")
        essay = EssayProper.of(text, whole=overrides.scores_whole_text)
        words = WORD.findall(plain(essay.text).lower())
        if not words:
            return _unread(text, "empty")
        if not LANGUAGES[task.language].recognises(words):
            return _unread(text, "wrong_language")
        feedback = essay.in_original(self._marker(task.language).mark(essay, task))
        return feedback.model_copy(update={"text": text, "set_aside": essay.set_aside})

    def _screened(self, feedback: Feedback, task: Task) -> Feedback:
        return held(feedback, self.care_screen.find(feedback.text, task))

    def _score_or_flag(self, text: str, task: Task) -> Feedback:
        try:
            return self.score(text, task)
        except MissingPartError:  # no essay's fault, so it stops the class
            raise
        except Exception:
            logging.getLogger(__name__).exception("An essay could not be scored.")
        failed = _unread(text, "scoring_failed")
        try:
            return self._screened(failed, task)
        except Exception:  # its flag already asks the teacher to read it
            logging.getLogger(__name__).exception("Nor could it be screened.")
            return failed

    def _marker(self, code: LanguageCode) -> Marker:
        """A language's parts are fetched and loaded only when its first essay comes."""
        if code not in self._markers:
            with self._lock:
                if code not in self._markers:
                    self._markers[code] = LANGUAGES[code].load_marker(self.stages)
        return self._markers[code]


def _unread(text: str, flag: str) -> Feedback:
    return Feedback(
        text=text,
        model_version=model_version(),
        word_count=count_words(text),
        relevance=None if flag == "empty" else UNSURE,
        flags=(flag,),
    )
