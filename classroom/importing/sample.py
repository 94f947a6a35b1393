"""A class to try Marginote on."""

import tomllib

from classroom.importing import ClassSet, read_files
from scoring.feedback import Task
from scoring.locations import ASSETS

SAMPLE_TITLE = "Should school start later?"
SAMPLE_NOTE = "The sample students are invented, and a language model wrote their essays."

_FOLDER = ASSETS / "sample_class"


def load_sample() -> tuple[Task, ClassSet]:
    task = Task(**tomllib.loads((_FOLDER / "task.toml").read_text("utf-8")))
    essays = sorted((_FOLDER / "essays").glob("*.txt"))
    return task, read_files([(path.name, path.read_bytes()) for path in essays])
