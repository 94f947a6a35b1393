"""What the scorer and the pages need to know of a language. Cheap to import."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from scoring.feedback import Feedback, Task

if TYPE_CHECKING:
    from scoring.stages import Stages
    from scoring.text.proper import EssayProper


class Marker(Protocol):
    def mark(self, essay: "EssayProper", task: Task) -> Feedback:
        """Its offsets are into `essay.text`."""


@dataclass(frozen=True)
class Language:
    name: str
    has_scores: bool  # without rated essays to learn from, there are only corrections and relevance
    recognises: Callable[[Sequence[str]], bool]  # from a text's words, in lower case
    load_marker: Callable[["Stages"], Marker]  # may fetch the language's own parts
