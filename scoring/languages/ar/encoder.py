"""Which encoder reads Arabic. It is fetched and built on this machine when first needed."""

import os
import subprocess
import sys
import zlib
from pathlib import Path

from scoring.downloads.hub import ENCODER_FILES, MULTILINGUAL_MINILM, hub_part
from scoring.downloads.part import MissingPartError, Part
from scoring.locations import cache_folder
from scoring.relevance.model import SHIPPED_WEIGHTS

SETTING = "MARGINOTE_ARABIC_ENCODER"  # a name on Hugging Face, or a folder
_EXPORT_VERSION = 2  # raise when the export changes


def encoder_part() -> Part:
    name = os.environ.get(SETTING)
    title = f"the Arabic sentence encoder ({name})" if name else MULTILINGUAL_MINILM.title

    def source() -> Path:
        if not name:
            return MULTILINGUAL_MINILM.fetch()
        is_folder = Path(name).is_dir()
        return Path(name) if is_folder else hub_part(title, name, "main", ENCODER_FILES).fetch()

    def build(folder: Path) -> None:
        # In its own process, so that the memory that torch needs is given back.
        command = (sys.executable, "-P", "-m", "scoring.languages.ar.export", source(), folder)
        subprocess.run(command, check=True, capture_output=True)

    fingerprint = zlib.crc32((name or MULTILINGUAL_MINILM.folder_name).encode())
    return Part(title, f"arabic-{_EXPORT_VERSION}-{fingerprint:08x}", build, needs_network=False)


def weights_folder() -> Path:
    """Relevance weights fit one encoder only, so another encoder's are kept in the cache."""
    if os.environ.get(SETTING):
        return cache_folder() / "relevance" / encoder_part().folder_name
    return SHIPPED_WEIGHTS


def trained_weights_folder() -> Path:
    folder = weights_folder()
    if not (folder / "ar.json").exists():
        raise MissingPartError(
            f"Relevance has not been trained for the encoder that {SETTING} names: unset it, or "
            "run “python -m lab.relevance.train --language ar” with it set."
        )
    return folder
