"""Train the shipped trait model, and set its ranges on prompts left out."""

from statistics import fmean

import numpy as np
import pandas as pd

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.metrics import standardised_differences
from lab.traits.joint import ELLIPSE_MARKS, fit_traits, predict_left_out, predict_traits
from lab.traits.study import load_study
from scoring.feedback import TRAITS, Trait
from scoring.gaming.flags import FEWEST_WORDS
from scoring.traits.model import MODEL_FILE, TraitModel
from scoring.traits.overall import DEFAULT_WEIGHTS, narrowing

_COVERAGE = 0.8


def _linked_misses(rows: pd.DataFrame, mark: str, scores: pd.Series) -> pd.Series:
    """How far each score is from the rater's mark, once a prompt's marks are put on our scale."""
    marked = rows.dropna(subset=mark).assign(score=scores)
    misses = [
        abs(standardised_differences(group[mark], group.score)) * group.score.std()
        for _, group in marked.groupby("prompt")
    ]
    return pd.Series(np.concatenate(misses))


def _margins(
    rows: pd.DataFrame, scores: pd.DataFrame, ellipse: pd.DataFrame, model: TraitModel
) -> dict[Trait, float]:
    """By the trait marks, then all scaled so that the overall range suits PERSUADE's marks."""
    asap, persuade = (rows[rows.corpus == name] for name in ("asap", "persuade"))
    linked = {}
    for trait in TRAITS:
        misses = [_linked_misses(asap, f"mark_{trait}", scores[trait])]
        if trait in ELLIPSE_MARKS:
            on_ellipse = predict_traits(model, ellipse)[trait]
            misses.append(_linked_misses(ellipse, ELLIPSE_MARKS[trait], on_ellipse))
        linked[trait] = fmean(each.quantile(_COVERAGE) for each in misses)
    overall = float((persuade.mark_overall - scores.overall).abs().quantile(_COVERAGE))
    blended = narrowing(DEFAULT_WEIGHTS) * sum(DEFAULT_WEIGHTS[t] * linked[t] for t in TRAITS)
    return {trait: round(linked[trait] * overall / blended, 3) for trait in TRAITS}


def main() -> None:
    corpora, stages = corpora_parser(__doc__).parse_args().corpora, CachedStages()
    study = load_study(corpora, stages)
    table = study.table.query(f"words >= {FEWEST_WORDS}")
    left_out = predict_left_out(study, table)
    model, seen = fit_traits(study), table[table.prompt == "ellipse train"]
    margins = _margins(table[~table.is_reserved], left_out, seen, model)
    traits = {t: m.model_copy(update={"margin": margins[t]}) for t, m in model.traits.items()}
    MODEL_FILE.write_text(
        model.model_copy(update={"traits": traits}).model_dump_json() + "\n", "utf-8"
    )


if __name__ == "__main__":
    main()
