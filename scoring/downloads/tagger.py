"""The tagger, built on this machine from the hub's encoder and our changes to its weights."""

from scoring.downloads.built import built_part
from scoring.downloads.hub import ROBERTA
from scoring.downloads.part import Part
from scoring.locations import MODELS

CHANGES = MODELS / "corrector" / "changes.safetensors"
EXPORT_VERSION = 4  # raise when the export changes


def tagger_part() -> Part:
    title, name = "the grammar tagger (built here, in about a minute)", f"tagger-{EXPORT_VERSION}"
    return built_part(title, name, "scoring.encoders.tagger.export", ROBERTA, CHANGES)
