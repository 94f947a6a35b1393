"""Where the reader's chances become decisions. `lab.reader.tune` sets these on spared essays."""

from functools import cache

from scoring.feedback import ElementKind, Value
from scoring.locations import MODELS

LIMITS_FILE = MODELS / "reader" / "limits.json"


class Limits(Value):
    leanings: tuple[float, ...]  # added to each kind's log chance
    quality_leanings: tuple[float, ...]
    # A kind is missing when no sentence's chance of it reaches this. Kinds whose absence cannot
    # be told reliably have no limit.
    missing_below: dict[ElementKind, float]


@cache
def limits() -> Limits:
    return Limits.model_validate_json(LIMITS_FILE.read_bytes())
