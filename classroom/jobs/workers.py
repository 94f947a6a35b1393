"""Loads the models in the background, keeps threads scoring, and says how that is going."""

import gc
import logging
import os
import sys
import threading
import time
from contextlib import nullcontext, suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn
from uuid import uuid4

from redis import RedisError

from classroom.errors import StorageError
from classroom.jobs import grouping, leases, queue, screening
from classroom.jobs.loading import load_scorer, without_key_points
from classroom.settings import redis_url
from scoring.downloads import progress
from scoring.downloads.part import MissingPartError
from scoring.downloads.parts import missing_parts
from scoring.feedback import Feedback, Overrides, Task

if TYPE_CHECKING:
    from scoring.pipeline import Scorer

_SWEEP_SECONDS, _RETRY_SECONDS, _STOP_SECONDS = 3, 30, 5
_SETTING_UP_SECONDS = 1  # between reports, while a teacher watches a download
_log = logging.getLogger(__name__)


class Workers:
    def __init__(self) -> None:
        self._name = uuid4().hex
        self._delay = 0.0
        self._is_first_run = False
        self._trouble: Exception | None = None
        self._scorer: Scorer | None = None
        self._in_hand: dict[int, int] = {}  # each draft's thread
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="scoring", daemon=True)

    def start(self, after_seconds: float = 0) -> None:
        self._delay = after_seconds
        self._is_first_run = bool(missing_parts())
        queue.handle_with(self.score)
        if not redis_url():
            leases.drop_leases()
        # A click gives up the interpreter at every query, and would wait 5 ms to get it back.
        sys.setswitchinterval(0.001)
        self._thread.start()
        threading.Thread(target=self._keep_watch, name="watch", daemon=True).start()

    def exit(self) -> NoReturn:
        """Finishes the essays in hand, and ends the process."""
        self._stopping.set()
        if self._scorer:
            self._thread.join(2 * _STOP_SECONDS)
        # Python would abort on its way out if a thread were still inside a model's native code.
        sys.stdout.flush()
        os._exit(0)

    def score(self, draft_id: int, urgent: bool = False) -> None:
        # A download can outlast a lease, and the draft's tries must not be spent beside it.
        thread = threading.get_ident()
        if self._scorer and self._in_hand.setdefault(draft_id, thread) == thread:
            try:
                score = partial(self._score_or_report, self._scorer, urgent)
                leases.score_draft(draft_id, score, self._wait_out)
            finally:
                del self._in_hand[draft_id]
        if isinstance(self._trouble, StorageError):
            self._trouble = None

    def _score_or_report(
        self, scorer: "Scorer", urgent: bool, text: str, task: Task, overrides: Overrides
    ) -> Feedback:
        """A part may be damaged at any time, and some are fetched only when first needed."""
        try:
            with scorer.stages.precedence.taken() if urgent else nullcontext():
                feedback = scorer.score(text, task, overrides)
        except MissingPartError as error:
            self._complain(error)
            raise
        self._trouble = None
        return feedback

    def _wait_out(self, error: StorageError) -> None:
        self._complain(error)
        if self._stopping.wait(_SWEEP_SECONDS):
            raise error

    def _complain(self, error: Exception) -> None:
        if _in_words(error) != _in_words(self._trouble):
            if isinstance(error, MissingPartError):  # whose sentence says all there is to do
                _log.warning("%s", error)
            else:
                _log.warning("Scoring is held up.", exc_info=error)
        self._trouble = error

    def _run(self) -> None:
        self._stopping.wait(self._delay)
        with self._load() as scorer:
            from classroom.importing.sample import load_sample
            from scoring.pipeline import THREADS

            import_module("classroom.jobs.clustering")  # while no other thread is scoring
            self._scorer = scorer
            consumers = [
                threading.Thread(target=queue.consume, args=[lane, self._stopping], daemon=True)
                for lane in (*[queue.huey] * THREADS, queue.express)
            ]
            for consumer in consumers:
                consumer.start()
            # LanguageTool and the word lists load on first use, which no teacher should wait for.
            task, sample = load_sample()
            task = without_key_points(task)
            with suppress(MissingPartError):  # which the first real essay will report
                list(scorer.score_all([essay.text for essay in sample.essays[:THREADS]], task))
            gc.freeze()  # or every full collection would walk the models, and stall a click
            self._tidy_until_stopped(scorer)
            deadline = time.monotonic() + _STOP_SECONDS
            for consumer in consumers:
                consumer.join(max(0, deadline - time.monotonic()))

    def _tidy_until_stopped(self, scorer: "Scorer") -> None:
        """Screens drafts and groups answers. A chore that fails waits, and holds up no other."""
        while not self._stopping.is_set():
            pause = _SWEEP_SECONDS
            with suppress(StorageError):  # which those who meet it report
                find = scorer.care_screen.find
                chores = [
                    *(partial(screening.screen_draft, key, find) for key in screening.unscreened()),
                    *(partial(grouping.group_answers, key, scorer) for key in grouping.due()),
                ]
                for chore in chores:
                    if self._stopping.is_set():
                        return
                    try:
                        chore()
                        self._trouble = None
                    except Exception as error:
                        self._complain(error)
                        pause = _RETRY_SECONDS
            self._stopping.wait(pause)

    def _load(self) -> "Scorer":
        pause = _SWEEP_SECONDS
        while True:
            try:
                scorer = load_scorer()
            except Exception as error:
                self._complain(error)
                self._stopping.wait(pause)
                pause = min(2 * pause, _RETRY_SECONDS)
            else:
                self._trouble = None
                return scorer

    def _keep_watch(self) -> None:
        has_retried = False
        while not self._stopping.is_set():
            pause = _SWEEP_SECONDS
            try:
                state = self._health()
                if state.setting_up:
                    pause = _SETTING_UP_SECONDS
                with suppress(RedisError, StorageError):  # which those who meet them report
                    queue.report(self._name, state)
                    if state.ready and not has_retried:
                        leases.retry_older_failures()
                        has_retried = True
                    if state.ready:
                        _sweep()
            except Exception:
                _log.exception("The sweep failed, and will be tried again.")
            self._stopping.wait(pause)

    def _health(self) -> queue.Health:
        ready, trouble, step = self._scorer is not None, self._trouble, progress.current()
        # A try that will fail as the last did must not hide the reason while it lasts.
        if step and (step.is_advancing or not isinstance(trouble, MissingPartError)):
            return queue.Health(ready=ready, setting_up=step.sentence, fraction=step.fraction)
        if isinstance(trouble, MissingPartError):
            return queue.Health(ready=ready, setting_up="It is held up.", trouble=str(trouble))
        if self._is_first_run and not ready and not trouble:
            if missing_parts():
                return queue.Health(setting_up="Finding out what is needed.")
            return queue.Health(setting_up="Starting the models.", fraction=1)
        return queue.Health(ready=ready, trouble=_in_words(trouble))


def _in_words(error: Exception | None) -> str:
    return "" if error is None else str(error) or type(error).__name__


def _sweep() -> None:
    """Once the queue is empty, whatever still waits has lost its task. A student cannot wait."""
    is_empty, waiting = not queue.huey.pending_count(), leases.unclaimed()
    queue.enqueue([draft for draft, by_student in waiting if by_student], urgent=True)
    if is_empty:
        queue.enqueue([draft for draft, by_student in waiting if not by_student])


WORKERS = Workers()
