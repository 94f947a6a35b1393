"""Names for cached work that change when the code or the models behind it do."""

import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import grimp

from scoring.encoders.fingerprints import fingerprint


@cache
def _imports() -> grimp.ImportGraph:
    return grimp.build_graph("scoring", "classroom", "lab", cache_dir=None)


@cache
def code_fingerprint(module: str) -> str:
    """Of its source, and that of every module of ours that it imports, however indirectly."""
    digest = hashlib.sha256()
    for name in sorted({module, *_imports().find_upstream_modules(module)}):
        spec = find_spec(name)
        assert spec and spec.origin
        digest.update(Path(spec.origin).read_bytes())
    return digest.hexdigest()[:12]


def stage_name(module: str, *models: str) -> str:
    """For work that `module` does with these models and downloads."""
    return " ".join([module, code_fingerprint(module), *map(fingerprint, models)])
