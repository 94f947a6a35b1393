"""Remembers a network's recent answers, so that a revised draft costs only what changed."""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from cachetools import LRUCache

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")


class Recent(Generic[Question, Answer]):
    """Like `lru_cache`, but all the new questions are asked together."""

    def __init__(self, ask: Callable[[list[Question]], Iterable[Answer]], size: int) -> None:
        self._ask = ask
        self._answers: LRUCache[Question, Answer] = LRUCache(size)
        self._lock = threading.Lock()

    def answers(self, questions: Sequence[Question]) -> list[Answer]:
        with self._lock:
            known = {each: self._answers[each] for each in questions if each in self._answers}
        if new := [each for each in dict.fromkeys(questions) if each not in known]:
            known.update(zip(new, self._ask(new), strict=True))
            with self._lock:
                self._answers.update(known)
        return [known[each] for each in questions]
