"""The safeguarding classifiers, built on this machine from encoders that scoring already needs."""

import subprocess
import sys
import zlib
from pathlib import Path

from scoring.downloads.hub import MULTILINGUAL_MINILM, ROBERTA
from scoring.downloads.part import Part
from scoring.feedback import LanguageCode
from scoring.locations import MODELS

CARE_MODELS = MODELS / "care"
CARE_ENCODERS: dict[LanguageCode, Part] = {"en": ROBERTA, "ar": MULTILINGUAL_MINILM}
_NAMES = {"en": "English", "ar": "Arabic"}
_EXPORT_VERSION = 1  # raise when the export changes


def care_adapter(language: LanguageCode) -> Path:
    return CARE_MODELS / f"{language}-adapter.safetensors"


def is_set_up(language: LanguageCode) -> bool:
    """Whether its classifier can be had with no download."""
    return CARE_ENCODERS[language].folder.exists()


def care_part(language: LanguageCode) -> Part:
    adapter = care_adapter(language)

    def build(folder: Path) -> None:
        # In its own process, so that the memory that torch needs is given back.
        command = (sys.executable, "-P", "-m", "scoring.care.network")
        source = CARE_ENCODERS[language].fetch()
        subprocess.run([*command, source, adapter, folder], check=True, capture_output=True)

    name = f"care-{language}-{_EXPORT_VERSION}-{zlib.crc32(adapter.read_bytes()):08x}"
    return Part(f"the safeguarding screen for {_NAMES[language]} (built here)", name, build, False)
