"""The model-written essays and pairs beside this file."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scoring.feedback import Task


def written(name: str) -> Iterator[tuple[Task, dict[str, Any]]]:
    """Each task of a file, with the rest of its entry."""
    content = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))
    for entry in content["tasks"]:
        given = {key: entry.pop(key) for key in Task.model_fields if key in entry}
        yield Task(**given), entry
