"""Essay in, feedback out. Knows no web page, database or student."""

import os

# Before either is imported. ONNX Runtime otherwise reports to its maker, whatever its API is told.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
