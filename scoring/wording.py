"""The plain words for traits, flags and verdicts."""

import tomllib

from scoring.feedback import Category, SetAsideKind, Trait, TypeChoice, Verdict
from scoring.locations import ASSETS

_WORDING = tomllib.loads((ASSETS / "wording.toml").read_text("utf-8"))

TRAIT_NAMES: dict[Trait, str] = _WORDING["traits"]
CATEGORY_NAMES: dict[Category, str] = _WORDING["categories"]
VERDICT_NAMES: dict[Verdict, str] = _WORDING["verdicts"]
RELEVANCE_PARTS: dict[str, str] = _WORDING["relevance_parts"]
VERDICT_NOTES: dict[Verdict, str] = _WORDING["verdict_notes"]
IDEA_NAMES: dict[str, str] = {key: name for key, (name, _) in _WORDING["ideas"].items()}
IDEA_SIGNS: dict[str, str] = dict(_WORDING["ideas"].values())
TEXT_TYPE_NAMES: dict[TypeChoice, str] = _WORDING["text_types"]
ARABIC_CORRECTIONS: dict[str, str] = _WORDING["arabic_corrections"]
SET_ASIDE_NAMES: dict[SetAsideKind, str] = _WORDING["set_aside"]
FLAG_MESSAGES: dict[str, str] = _WORDING["flags"]
ADJUSTMENTS: dict[str, list[str]] = _WORDING["adjustments"]

_CORRECTIONS = tomllib.loads((ASSETS / "corrections.toml").read_text("utf-8"))

PATTERNS: dict[str, dict[str, str]] = _CORRECTIONS["patterns"]
PATTERN_NAMES = {key: pattern["name"] for key, pattern in PATTERNS.items()}
WORD_MEANINGS: dict[str, str] = _CORRECTIONS["meanings"]
