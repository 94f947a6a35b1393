"""Lets an essay that someone is waiting for go ahead of those already in hand."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_WAIT = 1.0  # seconds, so that a stream of urgent essays only slows the others


class Precedence:
    def __init__(self) -> None:
        self._ahead: set[int] = set()
        self._changed = threading.Condition()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """By this thread."""
        with self._changed:
            self._ahead.add(threading.get_ident())
        try:
            yield
        finally:
            with self._changed:
                self._ahead.discard(threading.get_ident())
                self._changed.notify_all()

    def give_way(self) -> None:
        with self._changed:
            if threading.get_ident() not in self._ahead:
                self._changed.wait_for(lambda: not self._ahead, _LONGEST_WAIT)
