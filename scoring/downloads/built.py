"""Models that are built on this machine, from a shipped adapter and the hub's encoder."""

import subprocess
import sys
import zlib
from pathlib import Path

from scoring.downloads.part import Part


def built_part(title: str, name: str, exporter: str, encoder: Part, adapter: Path) -> Part:
    """`exporter` is a module that takes the encoder's folder, the adapter and a folder to fill."""

    def build(folder: Path) -> None:
        # In its own process, so that the gigabyte that torch needs is given back.
        command = (sys.executable, "-P", "-m", exporter)
        subprocess.run(
            [*command, encoder.fetch(), adapter, folder], check=True, capture_output=True
        )

    return Part(title, f"{name}-{zlib.crc32(adapter.read_bytes()):08x}", build, False)
