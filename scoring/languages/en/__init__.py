"""English essays: scores, corrections, relevance and advice."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from scoring.languages.language import Language, Marker

if TYPE_CHECKING:
    from scoring.stages import Stages


def _recognises(words: Sequence[str]) -> bool:
    from scoring.languages.en.recognition import is_english  # slow to import

    return is_english(words)


def _load_marker(stages: "Stages") -> Marker:
    from scoring.languages.en.marker import EnglishMarker  # slow to import

    return EnglishMarker(stages)


ENGLISH = Language("English", True, _recognises, _load_marker)
