"""One row an essay: its features, from the product's own code, beside the raters' marks."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
from tqdm import tqdm

from lab.cache import CachedStages
from lab.corpora import Rated
from lab.freshness import stage_name
from scoring.analysis import analyse
from scoring.encoders.fingerprints import TRAINED
from scoring.features.catalog import FEATURES, measure
from scoring.task.understanding import understand
from scoring.text.document import overlaps
from scoring.text.proper import EssayProper

_TAGGED_TOGETHER = 200


def _measure(stages: CachedStages, rated: Rated) -> dict[str, object]:
    proper = EssayProper.of(rated.text)
    analysis = analyse(stages, proper.text, rated.task, proper.seams)
    # A stand-in for a removed word may not fit its sentence, and that is not the student's fault.
    placed = zip(analysis.corrections, proper.in_original(analysis.corrections), strict=True)
    real = (fix for fix, at in placed if not overlaps(at.start - 2, at.end + 2, rated.stand_ins))
    analysis = replace(analysis, corrections=tuple(real))
    essay = analysis.essay()
    values = measure(essay, FEATURES) if essay.words else dict.fromkeys(FEATURES, 0.0)
    marks = {f"read_{name}": mark for name, mark in essay.appraisal.marks.items()}
    return {**values, **marks, "corrections": analysis.corrections}


def feature_table(stages: CachedStages, essays: Sequence[Rated]) -> pd.DataFrame:
    stage = stage_name(__name__, *TRAINED["traits"].reads)
    missing = [rated for rated in essays if not stages.knows(stage, (rated.text, rated.task))]
    for start in tqdm(
        range(0, len(missing), _TAGGED_TOGETHER), mininterval=30, disable=not missing
    ):
        batch = missing[start : start + _TAGGED_TOGETHER]
        stages.tag_ahead([EssayProper.of(rated.text).text for rated in batch])
        for rated in batch:
            _row(stages, stage, rated)
    return pd.DataFrame([_row(stages, stage, rated) for rated in essays])


def _row(stages: CachedStages, stage: str, rated: Rated) -> dict[str, object]:
    return {
        "corpus": rated.corpus,
        "key": rated.key,
        "prompt": rated.prompt_name,
        "text": EssayProper.of(rated.text).text,
        "grade": rated.task.grade,
        "has_reading": understand(rated.task).has_reading,
        "is_short": understand(rated.task).is_short,
        **rated.facts,
        **{f"mark_{name}": mark for name, mark in rated.marks.items()},
        **stages.remember(stage, (rated.text, rated.task), lambda: _measure(stages, rated)),
    }
