"""Loads the models behind the first page, then keeps two threads scoring."""

import gc
import logging
import threading
from functools import partial
from typing import TYPE_CHECKING

from huey.consumer import Consumer

from classroom import jobs, queue
from scoring.downloads.part import MissingPartError
from scoring.feedback import Feedback, Task

if TYPE_CHECKING:
    from scoring.pipeline import Scorer

_SWEEP_SECONDS, _RETRY_SECONDS, _STOP_SECONDS = 3, 30, 5
_log = logging.getLogger(__name__)


class _Consumer(Consumer):  # type: ignore[misc]
    def _set_signal_handlers(self) -> None:
        """The web server owns the signals, and only the main thread may set them."""


class Workers:
    def __init__(self) -> None:
        self.trouble = ""  # why the models did not load, for the teacher
        self._scorer: Scorer | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="scoring", daemon=True)

    @property
    def ready(self) -> bool:
        return self._scorer is not None

    def start(self) -> None:
        jobs.drop_leases()
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self.ready:
            self._thread.join(2 * _STOP_SECONDS)

    def score(self, draft_id: int) -> None:
        if self._scorer:
            jobs.score_draft(draft_id, partial(self._score_or_report, self._scorer))

    def _score_or_report(self, scorer: "Scorer", text: str, task: Task) -> Feedback:
        """The Arabic parts are fetched only now, so only now can they be missing."""
        try:
            feedback = scorer.score(text, task)
        except MissingPartError as error:
            self.trouble = str(error)
            self._stopping.wait(_RETRY_SECONDS)
            raise
        self.trouble = ""
        return feedback

    def _run(self) -> None:
        with self._load() as self._scorer:
            gc.freeze()  # or every full collection would walk the models, and stall a click
            consumer = _Consumer(
                queue.huey, workers=2, periodic=False, max_delay=0.1, shutdown_timeout=_STOP_SECONDS
            )
            consumer.start()
            self._sweep()
            while not self._stopping.wait(_SWEEP_SECONDS):
                self._sweep()
            consumer.stop(graceful=True)

    def _load(self) -> "Scorer":
        while True:
            try:
                from scoring.pipeline import Scorer

                scorer = Scorer()
            except Exception as error:
                _log.exception("The models did not load.")
                self.trouble = str(error) or type(error).__name__
                self._stopping.wait(_RETRY_SECONDS)
            else:
                self.trouble = ""
                return scorer

    def _sweep(self) -> None:
        """Once the queue is empty, whatever still waits has lost its task."""
        try:
            if not queue.huey.pending_count():
                for draft_id, urgent in jobs.unclaimed():
                    queue.enqueue([draft_id], urgent=urgent)
        except Exception:
            _log.exception("The sweep failed, and will be tried again.")


WORKERS = Workers()
