"""The plain words for traits, flags and verdicts."""

import tomllib

from scoring.feedback import Category, Trait, Verdict
from scoring.locations import ASSETS

_WORDING = tomllib.loads((ASSETS / "wording.toml").read_text("utf-8"))

TRAIT_NAMES: dict[Trait, str] = _WORDING["traits"]
CATEGORY_NAMES: dict[Category, str] = _WORDING["categories"]
VERDICT_NAMES: dict[Verdict, str] = _WORDING["verdicts"]
RELEVANCE_PARTS: dict[str, str] = _WORDING["relevance_parts"]
FLAG_MESSAGES: dict[str, str] = _WORDING["flags"]
ADJUSTMENTS: dict[str, list[str]] = _WORDING["adjustments"]
