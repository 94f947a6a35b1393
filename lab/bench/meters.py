"""A stopwatch, and a gauge of a process's memory."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

from lab.live.processes import family


def seconds_for(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


class PeakMemory:
    """The most that a process and its children, Java among them, held at once, until it ends."""

    def __init__(self, pid: int) -> None:
        self.gigabytes = 0.0
        threading.Thread(target=self._watch, args=(pid,), daemon=True).start()

    def _watch(self, pid: int) -> None:
        while psutil.pid_exists(pid):
            with suppress(psutil.NoSuchProcess):
                held = sum(process.memory_info().rss for process in family(pid))
                self.gigabytes = max(self.gigabytes, held / 1e9)
            time.sleep(0.5)
