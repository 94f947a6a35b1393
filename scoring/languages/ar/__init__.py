"""Arabic essays: relevance and corrections, but no trait scores, for lack of rated essays."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import regex

from scoring.languages.language import Language, Marker

if TYPE_CHECKING:
    from scoring.stages import Stages

_LETTER = regex.compile(r"\p{Arabic}")
_LEAST_SHARE = 0.4  # English terms are common in Arabic essays, and longer than Arabic words


def _recognises(words: Sequence[str]) -> bool:
    arabic = sum(len(word) for word in words if _LETTER.search(word))
    return arabic >= _LEAST_SHARE * sum(map(len, words))


def _load_marker(stages: "Stages") -> Marker:
    from scoring.languages.ar.marker import ArabicMarker  # slow to import

    return ArabicMarker(stages.rules)


ARABIC = Language("Arabic", False, _recognises, _load_marker)
