"""One row an essay: its features, from the product's own code, beside the raters' marks."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
from tqdm import tqdm

from lab.cache import CachedStages
from lab.corpora import Rated
from scoring.analysis import analyse
from scoring.document import overlaps
from scoring.features.catalog import FEATURES, measure
from scoring.traits.model import has_reading

_VERSION = "features 1"


def _measure(stages: CachedStages, rated: Rated) -> dict[str, float]:
    analysis = analyse(stages, rated.text, rated.task)
    # A stand-in for a removed word may not fit its sentence, and that is not the student's fault.
    real = (
        c for c in analysis.corrections if not overlaps(c.start - 2, c.end + 2, rated.stand_ins)
    )
    essay = replace(analysis, corrections=tuple(real)).essay()
    return measure(essay, FEATURES) if essay.words else dict.fromkeys(FEATURES, 0.0)


def feature_table(stages: CachedStages, essays: Sequence[Rated]) -> pd.DataFrame:
    def row(rated: Rated) -> dict[str, object]:
        return {
            "corpus": rated.corpus,
            "key": rated.key,
            "prompt": rated.prompt_name,
            "grade": rated.task.grade,
            "has_reading": has_reading(rated.task),
            **rated.facts,
            **{f"mark_{name}": mark for name, mark in rated.marks.items()},
            **stages.remember(_VERSION, (rated.text, rated.task), lambda: _measure(stages, rated)),
        }

    return pd.DataFrame(map(row, tqdm(essays, unit="essay", mininterval=30)))
