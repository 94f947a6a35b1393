"""The reader, built on this machine from its shipped adapter and the hub's encoder."""

from scoring.downloads.built import built_part
from scoring.downloads.hub import MODERNBERT
from scoring.downloads.part import Part
from scoring.locations import MODELS

READER_ADAPTER = MODELS / "reader" / "adapter.safetensors"
EXPORT_VERSION = 4  # raise when the export changes


def reader_part() -> Part:
    title = "the essay reader (built here, in about a minute)"
    name = f"reader-{EXPORT_VERSION}"
    return built_part(title, name, "scoring.reader.export", MODERNBERT, READER_ADAPTER)
