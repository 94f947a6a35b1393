"""Loads the scorer, mending the downloads that it needs on the way."""

from typing import TYPE_CHECKING

from scoring.downloads.part import MissingPartError
from scoring.downloads.parts import fetch_all, missing_parts

if TYPE_CHECKING:
    from scoring.pipeline import Scorer


def load_scorer() -> "Scorer":
    """Whatever goes wrong is told in the one sentence of a `MissingPartError`."""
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
