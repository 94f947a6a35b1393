"""Trains the five traits on ASAP, ELLIPSE and PERSUADE together, on one 1–6 scale."""

import numpy as np
import pandas as pd

from lab.traits.additive import Array, Group, fit_additive, predict, rescaled
from scoring.features.catalog import FEATURES, GROUPS
from scoring.features.feature import LANGUAGE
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
PARAGRAPH_FEATURES = ("largest_paragraph",)  # ASAP lost its paragraph breaks
# How much each corpus counts toward a trait: ASAP, ELLIPSE, PERSUADE's holistic mark.
_SHARES: dict[Trait, tuple[float, float, float]] = {
    "content": (0.5, 0, 3),
    "organization": (1, 1.5, 1.5),
    "word_choice": (1, 2, 0.5),
    "sentence_fluency": (1, 2, 0.5),
    "conventions": (1, 2, 0),
}
# Held back, the reader leaves more of this score to the errors that a student is shown.
_MARK_RIDGES: dict[Trait, float] = {"conventions": 0.1}
# The top mark of each set of short responses. Their scales are laid end to end on ours.
TOP_MARKS = {"asap 3": 3, "asap 4": 3, "asap 5": 4, "asap 6": 4}
# A range should hold four marks in five on a new prompt, where agreement is a little lower.
COVERAGE = 0.83
# Set, not fitted: in the corpora each grade had its own tasks. The length expected grows too.
_POINTS_PER_GRADE = -0.05


def _groups(table: pd.DataFrame, trait: Trait) -> list[Group]:
    asap, ellipse, persuade = (table[table.corpus == c] for c in ("asap", "ellipse", "persuade"))
    asap_share, ellipse_share, persuade_share = _SHARES[trait]

    def group(
        rows: pd.DataFrame, mark: str, weight: float, unmeasured: tuple[str, ...] = ()
    ) -> Group:
        # Raters give long essays better marks for language; a short one must not pay for that.
        halo = [np.log(rows.words)] if trait in LANGUAGE else []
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


def _counted_twice(trait: Trait, model: Additive, table: pd.DataFrame) -> Array:
    names = [f.name for f in GROUPS["errors"] if f.name in model.curves and trait != "conventions"]
    return sum((model.curves[name].at(table[name]) for name in names), np.zeros(len(table)))


def _predict(trait: Trait, model: Additive, table: pd.DataFrame) -> Array:
    return predict(model, table, f"read_{trait}")


def essays_in(table: pd.DataFrame) -> pd.DataFrame:
    return table[~table.is_short & (table.words >= FEWEST_WORDS)]


def _short_content(table: pd.DataFrame) -> Additive:
    """With the centre and spread of ASAP's marks for short responses to a reading."""
    rows = table[table.prompt.isin(TOP_MARKS)]
    shares = rows.mark_overall / rows.prompt.map(TOP_MARKS)
    marks = LOWEST_SCORE + (HIGHEST_SCORE - LOWEST_SCORE) * shares
    line = Additive(
        baseline=marks.mean(),
        curves={},
        per_mark=marks.std() / rows.read_content.std(),
        typical_mark=rows.read_content.mean(),
    )
    misses = marks - _predict("content", line, rows).clip(LOWEST_SCORE, HIGHEST_SCORE)
    return line.model_copy(update={"margin": round(misses.abs().quantile(COVERAGE), 3)})


def fit_traits(everything: pd.DataFrame) -> TraitModel:
    """PERSUADE's rubric is the scale: each trait has the centre and spread of its marks."""
    table = essays_in(everything)
    anchor = table[table.corpus == "persuade"]
    standard = {}
    for trait in TRAITS:
        allowed = [name for name, feature in FEATURES.items() if trait in feature.traits]
        ridge = _MARK_RIDGES.get(trait, 0.0)
        fitted = fit_additive(_groups(table, trait), anchor, allowed, f"read_{trait}", ridge)
        scores = _predict(trait, fitted, anchor)
        standard[trait] = rescaled(fitted, 1 / scores.std(), -scores.mean() / scores.std())

    blend = sum(
        DEFAULT_WEIGHTS[trait]
        * (_predict(trait, model, anchor) - _counted_twice(trait, model, anchor))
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
    return TraitModel(
        traits=traits,
        short_content=_short_content(everything),
        typical={name: round(anchor[name].median(), 4) for name in FEATURES if name in used},
        points_per_grade=_POINTS_PER_GRADE,
        reading_points=round(reading, 3),
    )


def predict_traits(model: TraitModel, table: pd.DataFrame) -> pd.DataFrame:
    """For setting the ranges. It knows no credit or flag, so no figure comes from it."""
    task = sum(model.task_points(table.grade, table.has_reading).values())
    scores = pd.DataFrame(
        {trait: _predict(trait, m, table) + task for trait, m in model.traits.items()}
    )
    shown = scores.clip(LOWEST_SCORE, HIGHEST_SCORE)
    overall = 0.0
    for trait, weight in DEFAULT_WEIGHTS.items():
        errors = _counted_twice(trait, model.traits[trait], table)
        felt = np.median([0 * errors, errors + shown[trait] - scores[trait], errors], axis=0)
        overall += weight * (shown[trait] - felt)
    return shown.assign(overall=np.clip(overall, LOWEST_SCORE, HIGHEST_SCORE))
