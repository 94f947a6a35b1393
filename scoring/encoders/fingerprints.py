"""Names the scorer that made a piece of feedback."""

import zlib
from functools import cache
from importlib.metadata import version

from scoring.locations import MODELS


@cache
def model_version() -> str:
    """The release and a fingerprint of the weights, so that retraining always changes it."""
    fingerprint = 0
    for path in sorted(MODELS.glob("*/*")):
        if path.suffix in (".json", ".safetensors", ".onnx"):
            fingerprint = zlib.crc32(path.read_bytes(), fingerprint)
    return f"{version('marginote')}+{fingerprint:08x}"
