"""Loads the scorer, mending the downloads that it needs on the way."""

import gc
from contextlib import ExitStack
from typing import TYPE_CHECKING

from scoring.downloads.part import MissingPartError
from scoring.downloads.parts import fetch_all, missing_parts
from scoring.downloads.visual_cpp import require_visual_cpp

if TYPE_CHECKING:
    from scoring.feedback import LanguageCode, Task
    from scoring.pipeline import Scorer


def load_scorer(language: "LanguageCode" = "en") -> "Scorer":
    """Whatever goes wrong is told in the one sentence of a `MissingPartError`."""
    require_visual_cpp()
    fetch_all()
    try:
        return _load(language)
    except MissingPartError:
        raise
    except Exception as error:
        if not missing_parts(thorough=True):
            raise MissingPartError(
                "The models could not be loaded, and “marginote doctor” can say why."
            ) from error
    fetch_all()  # a failing disk can change a file and leave its size and times as they were
    return _load(language)


def _load(language: "LanguageCode") -> "Scorer":
    """Java loads its rules on one core while Python loads its libraries and models on another."""
    from scoring.correction.languagetool import RuleChecker

    with ExitStack() as on_failure:
        rules = RuleChecker()
        on_failure.callback(rules.close)
        if language == "en":
            rules.warm_up()
        gc.disable()  # collecting would take a quarter of the time, and find next to nothing
        try:
            from scoring.pipeline import Scorer
            from scoring.stages import Stages

            scorer = Scorer(Stages(rules))
            gc.freeze()
        finally:
            gc.enable()
        on_failure.pop_all()
    return scorer


def without_key_points(task: "Task") -> "Task":
    """For a trial run, which should not fetch their model or spend a quarter of a GB on it."""
    return task.model_copy(update={"model_answer": "", "key_points": ()})
