"""Trains the five traits on ASAP, ELLIPSE and PERSUADE together, on one 1–6 scale."""

import numpy as np
import pandas as pd

from lab.traits.additive import Array, Group, fit_additive, predict, rescaled
from scoring.features.catalog import FEATURES
from scoring.feedback import HIGHEST_SCORE, LOWEST_SCORE, TRAITS, Trait
from scoring.flags import FEWEST_WORDS
from scoring.overall import DEFAULT_WEIGHTS
from scoring.traits.model import TraitModel

ELLIPSE_MARKS: dict[Trait, str] = {
    "organization": "mark_cohesion",
    "word_choice": "mark_vocabulary",
    "sentence_fluency": "mark_syntax",
    "conventions": "mark_conventions",
}
# How much each corpus counts toward a trait: ASAP, ELLIPSE, PERSUADE's holistic mark.
_SHARES: dict[Trait, tuple[float, float, float]] = {
    "content": (1, 0, 2),
    "organization": (1, 1.5, 1.5),
    "word_choice": (1, 2, 0.5),
    "sentence_fluency": (1, 2, 0.5),
    "conventions": (1, 2, 0),
}
_PARAGRAPH_FEATURES = ("paragraphs", "largest_paragraph")  # ASAP lost its paragraph breaks
_POINTS_PER_GRADE = -0.1


def _groups(table: pd.DataFrame, trait: Trait) -> list[Group]:
    asap, ellipse, persuade = (
        table[table.corpus == name] for name in ("asap", "ellipse", "persuade")
    )
    asap_share, ellipse_share, persuade_share = _SHARES[trait]

    def halo(rows: pd.DataFrame) -> Array | None:
        """Raters give long essays better conventions; a short, clean one must not pay for that."""
        return np.log(rows.words.to_numpy()) if trait == "conventions" else None

    prompts = [rows for _, rows in asap.dropna(subset=f"mark_{trait}").groupby("prompt")]
    groups = [
        Group(
            rows,
            rows[f"mark_{trait}"].to_numpy(),
            asap_share / len(prompts),
            halo(rows),
            _PARAGRAPH_FEATURES,
        )
        for rows in prompts
    ]
    if ellipse_share:
        groups.append(
            Group(ellipse, ellipse[ELLIPSE_MARKS[trait]].to_numpy(), ellipse_share, halo(ellipse))
        )
    if persuade_share:
        task = persuade[["grade", "has_reading"]].to_numpy(float)
        groups.append(Group(persuade, persuade.mark_overall.to_numpy(), persuade_share, task))
    return groups


def fit_traits(table: pd.DataFrame) -> TraitModel:
    """PERSUADE's rubric is the scale: each trait has the centre and spread of its marks."""
    table = table[table.words >= FEWEST_WORDS]
    anchor = table[table.corpus == "persuade"]
    typical = {
        name: round(float(anchor[name].median()), 4) for name, f in FEATURES.items() if f.traits
    }

    standard = {}
    for trait in TRAITS:
        allowed = {name: value for name, value in typical.items() if trait in FEATURES[name].traits}
        fitted = fit_additive(_groups(table, trait), allowed)
        standard[trait] = rescaled(fitted, 1 / predict(fitted, anchor).std(), 0)
    centres = {trait: predict(model, anchor).mean() for trait, model in standard.items()}
    blend = sum(DEFAULT_WEIGHTS[t] * (predict(standard[t], anchor) - centres[t]) for t in TRAITS)

    marks = anchor.mark_overall.to_numpy() - _POINTS_PER_GRADE * (anchor.grade.to_numpy() - 9)
    design = np.column_stack([np.ones(len(anchor)), blend, anchor.has_reading])
    level, stretch, reading = np.linalg.lstsq(design, marks)[0]
    traits = {t: rescaled(standard[t], stretch, level - stretch * centres[t]) for t in TRAITS}
    used = {name for model in traits.values() for name in model.curves}
    used |= {FEATURES[name].shown_with for name in used}
    return TraitModel(
        traits=traits,
        typical={name: value for name, value in typical.items() if name in used},
        points_per_grade=_POINTS_PER_GRADE,
        reading_points=round(reading, 3),
    )


def predict_traits(model: TraitModel, table: pd.DataFrame) -> pd.DataFrame:
    """What the product would give, for a whole table at once."""
    task = model.points_per_grade * (table.grade - 9) + model.reading_points * table.has_reading
    scores = pd.DataFrame({trait: predict(m, table) + task for trait, m in model.traits.items()})
    scores = scores.clip(LOWEST_SCORE, HIGHEST_SCORE)
    return scores.assign(overall=sum(w * scores[trait] for trait, w in DEFAULT_WEIGHTS.items()))
