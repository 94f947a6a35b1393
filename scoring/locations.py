"""Where the shipped files and the downloads live."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGES = Path(__file__).resolve().parent.parent
# A wheel carries app.py, pages, assets and models in one folder, to keep site-packages tidy.
SHIPPED = _PACKAGES if (_PACKAGES / "pyproject.toml").exists() else _PACKAGES / "marginote_files"
ASSETS = SHIPPED / "assets"
MODELS = SHIPPED / "models"


def cache_folder() -> Path:
    return Path(os.environ.get("MARGINOTE_CACHE") or user_cache_path("marginote", appauthor=False))
