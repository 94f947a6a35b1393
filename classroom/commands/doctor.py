"""`marginote doctor`: tries each part for real, and says what to do about any that fails."""

import platform
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile

import psutil

from classroom.errors import RefusedError, StorageError
from classroom.importing.sample import load_sample
from classroom.jobs.loading import without_key_points
from classroom.people import accounts
from classroom.settings import database_url, home_folder, redis_url
from scoring.downloads.entailment import entailment_part
from scoring.downloads.parts import missing_parts
from scoring.downloads.visual_cpp import require_visual_cpp
from scoring.encoders.fingerprints import model_version
from scoring.locations import cache_folder

_GB = 1024**3
_LEAST_MEMORY, _LEAST_ROOM, _ROOM_FOR_DOWNLOADS = 3.5 * _GB, 0.1 * _GB, 2.5 * _GB


def examine() -> bool:
    """Downloads nothing, and prints no essay, name or password."""
    print(f"Marginote {model_version()}, Python {platform.python_version()}, {platform.platform()}")
    checks = {
        "Memory": _memory,
        "Data folder": lambda: _room(home_folder(), _LEAST_ROOM),
        "Database": _database,
        "Job queue": _queue,
        "Downloads": _downloads,
        "Scoring": _scoring,
    }
    results = [_passes(name, check) for name, check in checks.items()]
    return all(results)


def _passes(name: str, check: Callable[[], str]) -> bool:
    try:
        print(f"ok       {name}: {check()}")
    except Exception as error:  # whatever it is, the other checks still have something to say
        print(f"PROBLEM  {name}: {error}")
        return False
    return True


def _memory() -> str:
    total = psutil.virtual_memory().total
    if total < _LEAST_MEMORY:
        raise RefusedError(f"This machine has {total / _GB:.1f} GB, and Marginote needs 4.")
    return f"{total / _GB:.0f} GB"


def _room(folder: Path, least: float) -> str:
    folder.mkdir(parents=True, exist_ok=True)
    free = shutil.disk_usage(folder).free
    if free < least:
        raise RefusedError(f"{folder} has {free / _GB:.2f} GB free, and needs {least / _GB:.1f}.")
    TemporaryFile(dir=folder).close()
    return f"{folder}, with {free / _GB:.1f} GB free"


def _database() -> str:
    try:
        accounts.local_teacher()
    except StorageError as error:
        raise RefusedError(" ".join(f"{error} {error.__cause__}".split())) from None
    return "PostgreSQL" if database_url() else "SQLite"


def _queue() -> str:
    if not redis_url():
        return "in the app's own memory"
    from classroom.jobs import queue

    if trouble := queue.health().trouble:
        raise RefusedError(trouble)
    return f"Redis, with {queue.huey.pending_count():,} jobs waiting"


def _downloads() -> str:
    from scoring.languages.ar.encoder import encoder_part

    arabic = [encoder_part()] if encoder_part().folder.exists() else []
    if missing := missing_parts(arabic, thorough=True):
        _room(cache_folder(), _ROOM_FOR_DOWNLOADS)
        titles = "; ".join(part.title for part in missing)
        raise RefusedError(
            f"Run “marginote setup”, with the network on, to get or repair {titles}."
        )
    return f"{'English and Arabic' if arabic else 'English only'}, in {cache_folder()}"


def _scoring() -> str:
    require_visual_cpp()
    if missing_parts():
        raise RefusedError("It cannot be tried until the downloads are there.")
    task, sample = load_sample()
    if not entailment_part().is_ready():
        task = without_key_points(task)
    try:
        from scoring.pipeline import Scorer

        with Scorer() as scorer:
            feedback = scorer.score(sample.essays[0].text, task)
    except Exception as error:
        raise RefusedError(f"The downloads are whole, but scoring failed: {error}") from error
    return f"the models and LanguageTool read a sample essay of {feedback.word_count} words"
