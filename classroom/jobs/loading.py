"""Loads the scorer, mending the downloads that it needs on the way."""

from typing import TYPE_CHECKING

from scoring.downloads.entailment import entailment_part
from scoring.downloads.part import MissingPartError
from scoring.downloads.parts import fetch_all, missing_parts
from scoring.downloads.visual_cpp import require_visual_cpp

if TYPE_CHECKING:
    from scoring.feedback import Task
    from scoring.pipeline import Scorer


def load_scorer() -> "Scorer":
    """Whatever goes wrong is told in the one sentence of a `MissingPartError`."""
    require_visual_cpp()
    fetch_all()
    from scoring.pipeline import Scorer

    try:
        return Scorer()
    except MissingPartError:
        raise
    except Exception as error:
        if not missing_parts(thorough=True):
            raise MissingPartError(
                "The models could not be loaded, and “marginote doctor” can say why."
            ) from error
    fetch_all()  # a failing disk can change a file and leave its size and times as they were
    return Scorer()


def trial_task(task: "Task") -> "Task":
    """A trial run must not fetch the model that judges key points."""
    if entailment_part().is_ready():
        return task
    return task.model_copy(update={"model_answer": "", "key_points": ()})
