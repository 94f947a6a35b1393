"""Scores beside raters' marks: by prompt, by trait, by group and after calibration."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np
import pandas as pd

from lab.metrics import pearson, qwk
from lab.traits.joint import ELLIPSE_MARKS
from scoring.feedback import Trait
from scoring.traits.calibration import Calibration
from scoring.traits.overall import add_up
from scoring.traits.report import GroupGap, PromptAgreement

_SMALLEST_GROUP = 100
_TEACHER_MARKS, _TRIALS = 5, 40


def by_prompt(
    rows: pd.DataFrame, scores: pd.Series, length_only: pd.Series
) -> list[PromptAgreement]:
    return [
        PromptAgreement(
            prompt=str(prompt).strip('"'),
            essays=len(group),
            qwk=qwk(group.mark_overall, scores[group.index]),
            length_only=qwk(group.mark_overall, length_only[group.index]),
        )
        for prompt, group in rows.groupby("prompt")
    ]


def trait_correlations(ellipse: pd.DataFrame, scores: pd.DataFrame) -> dict[Trait, float]:
    return {trait: pearson(ellipse[mark], scores[trait]) for trait, mark in ELLIPSE_MARKS.items()}


def group_gaps(
    rows: pd.DataFrame,
    mark: str,
    scores: pd.Series,
    columns: dict[str, str],
    whole: pd.DataFrame | None = None,
) -> Iterator[GroupGap]:
    """Standardised over `whole`, where the rows hold more of some group than their true share."""
    norm = rows.index if whole is None else whole.index
    ours, theirs = ((s - s[norm].mean()) / s[norm].std() for s in (scores[rows.index], rows[mark]))
    gaps = rows.assign(gap=ours - theirs)
    for column, prefix in columns.items():
        for name, group in gaps.groupby(column):
            if len(group) >= _SMALLEST_GROUP:
                yield GroupGap(
                    group=f"{prefix}{name}",
                    essays=len(group),
                    gap=group.gap.mean(),
                    margin=1.96 * group.gap.sem(),
                )


def calibration_gain(rows: pd.DataFrame, scores: pd.Series, *, one_odd_mark: bool) -> float:
    """Mean change in a prompt's QWK, on the unmarked essays, after five marks drawn at random."""
    rng, gains = np.random.default_rng(0), []
    for _, group in rows.groupby("prompt"):
        marks, ours = group.mark_overall.to_numpy(), scores[group.index].to_numpy()
        for _ in range(_TRIALS):
            marked, others = np.split(rng.permutation(len(group)), [_TEACHER_MARKS])
            given = marks[marked]
            if one_odd_mark:
                given[0] = 1 if given[0] > 3.5 else 6
            calibration = Calibration.fit(
                [(add_up(s, [], 0), m) for s, m in zip(ours[marked], given, strict=True)]
            )
            moved = np.clip([score + calibration.points_for(score) for score in ours[others]], 1, 6)
            gains.append(qwk(marks[others], moved) - qwk(marks[others], ours[others]))
    return fmean(gains)
