"""Fit the trait model and its ranges, on the essays that the reader did not train on."""

from statistics import fmean

import numpy as np
import pandas as pd

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.metrics import standardised_differences
from lab.reader.scripts import spared_essays
from lab.traits.joint import COVERAGE, ELLIPSE_MARKS, essays_in, fit_traits, predict_traits
from lab.traits.table import feature_table
from scoring.feedback import TRAITS, Trait
from scoring.traits.model import MODEL_FILE, TraitModel
from scoring.traits.overall import DEFAULT_WEIGHTS, narrowing

# The reader has met these essays' prompts, and marks lower on one that it has not, as it will in
# every classroom. Set from other essays than those measured, on the prompts that were left out.
_FOR_A_NEW_PROMPT = 0.2


def _linked_misses(rows: pd.DataFrame, mark: str, scores: pd.Series) -> pd.Series:
    """How far each score is from the rater's mark, once a prompt's marks are put on our scale."""
    marked = rows.dropna(subset=mark).assign(score=scores)
    misses = [
        abs(standardised_differences(group[mark], group.score)) * group.score.std()
        for _, group in marked.groupby("prompt")
    ]
    return pd.Series(np.concatenate(misses))


def _margins(rows: pd.DataFrame, model: TraitModel) -> dict[Trait, float]:
    """By the trait marks, then all scaled so that the overall range suits PERSUADE's marks."""
    asap, ellipse, persuade = (rows[rows.corpus == c] for c in ("asap", "ellipse", "persuade"))
    scores = predict_traits(model, rows).set_axis(rows.index)
    linked = {}
    for trait in TRAITS:
        misses = [_linked_misses(asap, f"mark_{trait}", scores[trait])]
        if trait in ELLIPSE_MARKS:
            misses.append(_linked_misses(ellipse, ELLIPSE_MARKS[trait], scores[trait]))
        linked[trait] = fmean(each.quantile(COVERAGE) for each in misses)
    overall = float((persuade.mark_overall - scores.overall).abs().quantile(COVERAGE))
    blended = narrowing(DEFAULT_WEIGHTS) * sum(DEFAULT_WEIGHTS[t] * linked[t] for t in TRAITS)
    return {trait: round(linked[trait] * overall / blended, 3) for trait in TRAITS}


def fitted(table: pd.DataFrame) -> TraitModel:
    model = fit_traits(table)
    margins = _margins(essays_in(table), model)
    traits = {
        trait: m.model_copy(
            update={"margin": margins[trait], "baseline": m.baseline + _FOR_A_NEW_PROMPT}
        )
        for trait, m in model.traits.items()
    }
    return model.model_copy(update={"traits": traits})


def main() -> None:
    corpora, stages = corpora_parser(__doc__).parse_args().corpora, CachedStages()
    model = fitted(feature_table(stages, spared_essays(corpora)))
    MODEL_FILE.write_text(model.model_dump_json() + "\n", "utf-8")


if __name__ == "__main__":
    main()
