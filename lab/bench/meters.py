"""A stopwatch, and a gauge of a process's memory."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

from lab.live.processes import family, wait_until


def seconds_for(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def wait_until_idle(pid: int) -> None:
    """Until a process and its children have done next to nothing for two seconds."""

    def worked() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in family(pid))

    def is_idle() -> bool:
        before = worked()
        time.sleep(2)
        return worked() - before < 0.2

    wait_until(is_idle)


def gigabytes_held(pid: int, kind: str = "rss") -> float:
    """By a process and its children, Java among them. `kind` is one of psutil's."""
    return sum(getattr(process.memory_info(), kind) for process in family(pid)) / 1e9


class PeakMemory:
    """The most that was held at once, until the process ends."""

    def __init__(self, pid: int) -> None:
        self.gigabytes = 0.0
        threading.Thread(target=self._watch, args=(pid,), daemon=True).start()

    def _watch(self, pid: int) -> None:
        while psutil.pid_exists(pid):
            with suppress(psutil.NoSuchProcess):
                self.gigabytes = max(self.gigabytes, gigabytes_held(pid))
            time.sleep(0.5)
