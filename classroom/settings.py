"""Where a Marginote keeps its work: in a folder on one machine, or on a school's servers."""

import os
from pathlib import Path

from platformdirs import user_data_path

from classroom.errors import RefusedError

DATABASE_URL, REDIS_URL = "MARGINOTE_DATABASE_URL", "MARGINOTE_REDIS_URL"


def home_folder() -> Path:
    folder = Path(os.environ.get("MARGINOTE_HOME") or user_data_path("marginote", appauthor=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def database_url() -> str | None:
    return _url(DATABASE_URL, "postgresql://", "postgres://")


def redis_url() -> str | None:
    url = _url(REDIS_URL, "redis://", "rediss://", "unix://")
    # A worker with a database of its own would take the school's jobs and find no such essays.
    if url and not database_url():
        raise RefusedError(f"{REDIS_URL} is set, so {DATABASE_URL} must be set too.")
    return url


def _url(name: str, *schemes: str) -> str | None:
    url = os.environ.get(name, "").strip()
    if url and not url.startswith(schemes):
        raise RefusedError(f"{name} must start with {schemes[0]}.")
    return url or None
