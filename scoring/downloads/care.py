"""The safeguarding classifiers, built on this machine from encoders that scoring already needs."""

from pathlib import Path

from scoring.downloads.built import built_part
from scoring.downloads.hub import MULTILINGUAL_MINILM, ROBERTA
from scoring.downloads.part import Part
from scoring.feedback import LanguageCode
from scoring.locations import MODELS

CARE_MODELS = MODELS / "care"
CARE_ENCODERS: dict[LanguageCode, Part] = {"en": ROBERTA, "ar": MULTILINGUAL_MINILM}
_NAMES = {"en": "English", "ar": "Arabic"}
_EXPORT_VERSION = 2  # raise when the export changes


def care_adapter(language: LanguageCode) -> Path:
    return CARE_MODELS / f"{language}-adapter.safetensors"


def is_set_up(language: LanguageCode) -> bool:
    """Whether its classifier can be had with no download."""
    return CARE_ENCODERS[language].folder.exists()


def care_part(language: LanguageCode) -> Part:
    title = f"the safeguarding screen for {_NAMES[language]} (built here)"
    name, encoder = f"care-{language}-{_EXPORT_VERSION}", CARE_ENCODERS[language]
    return built_part(title, name, "scoring.care.network", encoder, care_adapter(language))
