"""Trains the five traits on ASAP, ELLIPSE and PERSUADE together, on one 1–6 scale."""

import numpy as np
import pandas as pd

from lab.traits.additive import Array, Contrast, Group, fit_additive, predict, rescaled
from lab.traits.study import Study
from scoring.features.catalog import FEATURES, GROUPS
from scoring.feedback import HIGHEST_SCORE, LOWEST_SCORE, TRAITS, Trait
from scoring.gaming.flags import FEWEST_WORDS
from scoring.traits.model import DEFAULT_GRADE, Additive, TraitModel
from scoring.traits.overall import DEFAULT_WEIGHTS

ELLIPSE_MARKS: dict[Trait, str] = {
    "organization": "mark_cohesion",
    "word_choice": "mark_vocabulary",
    "sentence_fluency": "mark_syntax",
    "conventions": "mark_conventions",
}
PARAGRAPH_FEATURES = ("paragraphs", "largest_paragraph")  # ASAP lost its paragraph breaks
# How much each corpus counts toward a trait: ASAP, ELLIPSE, PERSUADE's holistic mark.
_SHARES: dict[Trait, tuple[float, float, float]] = {
    "content": (0.5, 0, 3),
    "organization": (1, 1.5, 1.5),
    "word_choice": (1, 2, 0.5),
    "sentence_fluency": (1, 2, 0.5),
    "conventions": (1, 2, 0),
}
_AGAINST_ERRORS, _FOR_ORDER = 0.3, 0.08  # each contrast's weight, where all the marks have 1
# Set, not fitted: in the corpora each grade had its own tasks.
_POINTS_PER_GRADE = -0.1


def _groups(table: pd.DataFrame, trait: Trait) -> list[Group]:
    asap, ellipse, persuade = (table[table.corpus == c] for c in ("asap", "ellipse", "persuade"))
    asap_share, ellipse_share, persuade_share = _SHARES[trait]

    def group(
        rows: pd.DataFrame, mark: str, weight: float, unmeasured: tuple[str, ...] = ()
    ) -> Group:
        # Raters give long essays better conventions; a short, clean one must not pay for that.
        halo = [np.log(rows.words)] if trait == "conventions" else []
        nuisances = np.column_stack([rows.grade, rows.has_reading, *halo]).astype(float)
        return Group(rows, rows[mark].to_numpy(), weight, nuisances, unmeasured)

    prompts = [rows for _, rows in asap.dropna(subset=f"mark_{trait}").groupby("prompt")]
    groups = [
        group(r, f"mark_{trait}", asap_share / len(prompts), PARAGRAPH_FEATURES) for r in prompts
    ]
    if ellipse_share:
        groups.append(group(ellipse, ELLIPSE_MARKS[trait], ellipse_share))
    if persuade_share:
        groups.append(group(persuade, "mark_overall", persuade_share))
    return groups


def _contrasts(study: Study, trait: Trait) -> list[Contrast]:
    """What the marks cannot teach, since weak ideas and weak grammar so often come together."""
    if trait == "content":
        return [Contrast(study.originals, study.with_errors, 0.0, _AGAINST_ERRORS)]
    if trait == "organization":
        return [Contrast(study.originals, study.disordered, -0.6, _FOR_ORDER)]
    return []


def _counted_twice(trait: Trait, model: Additive, table: pd.DataFrame) -> Array:
    names = [f.name for f in GROUPS["errors"] if f.name in model.curves and trait != "conventions"]
    return sum((model.curves[name].at(table[name]) for name in names), np.zeros(len(table)))


def fit_traits(study: Study) -> TraitModel:
    """PERSUADE's rubric is the scale: each trait has the centre and spread of its marks."""
    table = study.table[
        (study.table.words >= FEWEST_WORDS) & (study.table.prompt != "ellipse test")
    ]
    anchor = table[table.corpus == "persuade"]
    standard = {}
    for trait in TRAITS:
        allowed = [name for name, feature in FEATURES.items() if trait in feature.traits]
        fitted = fit_additive(
            study.design, _groups(table, trait), anchor, allowed, _contrasts(study, trait)
        )
        scores = predict(fitted, anchor)
        standard[trait] = rescaled(fitted, 1 / scores.std(), -scores.mean() / scores.std())

    blend = sum(
        DEFAULT_WEIGHTS[trait] * (predict(model, anchor) - _counted_twice(trait, model, anchor))
        for trait, model in standard.items()
    )
    marks = anchor.mark_overall - _POINTS_PER_GRADE * (anchor.grade - DEFAULT_GRADE)
    inputs = np.column_stack([np.ones(len(anchor)), blend, anchor.has_reading]).astype(float)
    reading = np.linalg.lstsq(inputs, marks.to_numpy())[0][-1]
    marks -= reading * anchor.has_reading
    # Least squares would herd everyone toward the middle; keep the spread that raters use.
    stretch = marks.std() / np.std(blend)
    level = marks.mean() - stretch * np.mean(blend)
    traits = {trait: rescaled(standard[trait], stretch, level) for trait in TRAITS}
    used = {name for model in traits.values() for name in model.curves}
    used |= {FEATURES[name].shown_with for name in used}
    return TraitModel(
        traits=traits,
        typical={name: round(anchor[name].median(), 4) for name in FEATURES if name in used},
        points_per_grade=_POINTS_PER_GRADE,
        reading_points=round(reading, 3),
    )


def predict_traits(model: TraitModel, table: pd.DataFrame) -> pd.DataFrame:
    """For setting the ranges. It knows no credit or flag, so no figure comes from it."""
    task = sum(model.task_points(table.grade, table.has_reading).values())
    scores = pd.DataFrame({trait: predict(m, table) + task for trait, m in model.traits.items()})
    shown = scores.clip(LOWEST_SCORE, HIGHEST_SCORE)
    overall = 0.0
    for trait, weight in DEFAULT_WEIGHTS.items():
        errors = _counted_twice(trait, model.traits[trait], table)
        felt = np.median([0 * errors, errors + shown[trait] - scores[trait], errors], axis=0)
        overall += weight * (shown[trait] - felt)
    return shown.assign(overall=np.clip(overall, LOWEST_SCORE, HIGHEST_SCORE))


def predict_left_out(study: Study, table: pd.DataFrame) -> pd.DataFrame:
    """Scores for every ASAP and PERSUADE essay in the table, by a model blind to its prompt."""
    prompts, folds = sorted(table[table.corpus != "ellipse"].prompt.unique()), 6
    parts = []
    for fold in range(folds):
        left_out = prompts[fold::folds]
        model = fit_traits(study.without(left_out))
        parts.append(predict_traits(model, table[table.prompt.isin(left_out)]))
    return pd.concat(parts).sort_index()
