"""The network that judges key points. It is fetched and built when a task first has any."""

from scoring.downloads.built import built_part
from scoring.downloads.hub import DEBERTA_NLI
from scoring.downloads.part import Part
from scoring.locations import MODELS

POINTS_MODEL = MODELS / "points"
POINTS_ADAPTER = POINTS_MODEL / "adapter.safetensors"
ENTAILMENT_EXPORT = 3  # raise when the export changes


def entailment_part() -> Part:
    return built_part(
        "the key-point checker (built here, in about a minute)",
        f"entailment-{ENTAILMENT_EXPORT}",
        "scoring.points.network",
        DEBERTA_NLI,
        POINTS_ADAPTER,
    )
