"""The tagger, built on this machine from its shipped adapter and the hub's encoder."""

import subprocess
import sys
import zlib
from pathlib import Path

from scoring.downloads.hub import ROBERTA
from scoring.downloads.part import Part
from scoring.locations import MODELS

ADAPTER = MODELS / "corrector"
EXPORT_VERSION = 2  # raise when the export changes


def _build(folder: Path) -> None:
    # In its own process, so that the gigabyte that torch needs is given back.
    command = (sys.executable, "-P", "-m", "scoring.encoders.tagger.export")
    subprocess.run([*command, ROBERTA.fetch(), ADAPTER, folder], check=True, capture_output=True)


def tagger_part() -> Part:
    fingerprint = zlib.crc32((ADAPTER / "adapter.safetensors").read_bytes())
    name = f"tagger-{EXPORT_VERSION}-{fingerprint:08x}"
    return Part("the grammar tagger (built here, in about a minute)", name, _build, False)
