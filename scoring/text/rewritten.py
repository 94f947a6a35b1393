"""A text made from another, which can say where each of its characters came from."""

from dataclasses import dataclass
from typing import Any, TypeVar

from scoring.feedback import Span, Value

T = TypeVar("T")


@dataclass(frozen=True)
class Rewritten:
    original: str
    text: str
    origins: tuple[tuple[int, int], ...]  # where each character of `text` stood in the original

    def in_original(self, value: T) -> T:
        """The same value, with every span anywhere inside it moved to the original's offsets."""
        return self._moved(value)

    def _moved(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self._moved, value))
        if isinstance(value, dict):
            return {key: self._moved(item) for key, item in value.items()}
        if isinstance(value, Span):
            return value.model_copy(update=self._edges(value))
        if isinstance(value, Value):
            return value.model_copy(update=self._moved(dict(value)))
        return value

    def _edges(self, span: Span) -> dict[str, int]:
        end = self.origins[span.end - 1][1] if span.end else self.origins[0][0]
        start = end if span.start == span.end else self.origins[span.start][0]
        return {"start": start, "end": end}
