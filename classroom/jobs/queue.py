"""The queue of drafts to score. The database is the record, so a lost task is only a delay."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from huey import Huey
from huey.serializer import JSONSerializer
from huey.storage import BaseStorage, MemoryStorage, PriorityRedisStorage
from redis import ConnectionPool, RedisError

from classroom.errors import RefusedError
from classroom.settings import REDIS_URL, redis_url
from scoring.feedback import Value

_LARGEST_CLASS = 200
_SILENT_SECONDS = 12  # after which a worker is taken to be gone
_IDLE_SECONDS, _LOST_SECONDS = 0.05, 2
_NO_QUEUE = "The job queue (Redis) cannot be reached."
_NO_WORKER = "No worker is running. Ask whoever runs Marginote to start “marginote worker”."
_log = logging.getLogger(__name__)
_handlers: list[Callable[[int, bool], None]] = []


class Health(Value):
    """With no trouble and not ready, the models are still loading."""

    ready: bool = False
    trouble: str = ""
    setting_up: str = ""  # what is being fetched or built, or what holds that up
    fraction: float = 0  # how much of that is done


def _storage(name: str) -> BaseStorage:
    url = redis_url()
    if url is None:
        return MemoryStorage(name)
    try:
        pool = ConnectionPool.from_url(url, socket_connect_timeout=2, socket_timeout=5)
    except ValueError:
        raise RefusedError(f"{REDIS_URL} is not a valid Redis URL.") from None
    return PriorityRedisStorage(name, connection_pool=pool)


# With Huey's default, pickle, whoever could write to Redis could run code on the workers.
_OPTIONS: dict[str, Any] = {
    "results": False,
    "serializer": JSONSerializer(),
    "storage_class": _storage,
}
huey = Huey("marginote", **_OPTIONS)
# A student's draft waits here as well, for a thread that takes nothing else, so that it need not
# wait for the essays in hand. Whichever thread claims it first scores it.
express = Huey("marginote_express", **_OPTIONS)


def connect() -> None:
    """For a process that has changed its settings since it started."""
    for lane in (huey, express):
        lane.storage = lane.create_storage()


def enqueue(draft_ids: Sequence[int], *, urgent: bool = False) -> None:
    """Call it once the drafts are committed. A student goes first, and a big batch last."""
    priority = 2 if urgent else int(len(draft_ids) <= _LARGEST_CLASS)
    try:
        for draft_id in draft_ids:
            _in_turn(draft_id, urgent, priority=priority)
            if urgent:
                _at_once(draft_id, urgent)
    except RedisError:
        _log.warning("%s The essays are saved, and will be queued when it is back.", _NO_QUEUE)


def report(worker: str, state: Health) -> None:
    huey.put(worker, [time.time(), state.model_dump()])


def health() -> Health:
    """That of the best-placed worker, since one is enough to get everything scored."""
    try:
        reports = huey.storage.result_items()
        alive = []
        for worker, packed in reports.items():
            heard, state = huey.serializer.deserialize(packed)
            if time.time() - heard < _SILENT_SECONDS:
                alive.append(Health(**state))
            else:
                huey.delete(worker)
    except RedisError:
        return Health(trouble=_NO_QUEUE)
    nobody = Health(trouble=_NO_WORKER if redis_url() else "")
    return max(alive, key=lambda state: (not state.trouble, state.ready), default=nobody)


def handle_with(handler: Callable[[int, bool], None]) -> None:
    """Only a process that scores needs one. It is given a draft, and whether that is urgent."""
    _handlers[:] = [handler]


def consume(lane: Huey, stopping: threading.Event) -> None:
    """Runs tasks until told to stop. Huey's own consumer would take over the process's signals."""
    while not stopping.is_set():
        try:
            if task := lane.dequeue():
                lane.execute(task)
                lane.ack(task)
            elif not lane.storage.blocking:  # Redis is waited on, and never polled
                stopping.wait(_IDLE_SECONDS)
        except Exception as error:
            _log.warning("The job queue could not be read: %s", error)
            stopping.wait(_LOST_SECONDS)


def _score(draft_id: int, urgent: bool = False) -> None:
    for handler in _handlers:
        handler(draft_id, urgent)


_in_turn, _at_once = huey.task()(_score), express.task()(_score)
