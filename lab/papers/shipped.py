"""Marginote's own design, retrained on a split alone."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lab.papers.splits import Split
from lab.traits.additive import Array, Design, Group, principal_directions, states_of
from lab.traits.learner import DECLARED, LENGTH_ONLY, SERVED, Learner


def shipped_design(split: Split, *, normalise: bool = False) -> Array:
    split = _normalised(split) if normalise else split
    return _scores(Learner(Design(principal_directions(split.train)), SERVED), split, normalise)


def length_only(split: Split, *, normalise: bool = False) -> Array:
    return _scores(LENGTH_ONLY, _normalised(split) if normalise else split, normalise)


def _scores(learner: Learner, split: Split, by_prompt: bool) -> Array:
    columns = []
    for marks in split.shares(split.train).T:
        marked = split.train.assign(share=marks).dropna(subset="share")
        parts = [rows for _, rows in marked.groupby("prompt")] if by_prompt else [marked]
        columns.append(learner.scores([Group(p, p.share.to_numpy()) for p in parts], split.test))
    return np.column_stack(columns)


def _normalised(split: Split) -> Split:
    """As the cross-prompt papers do, using the target prompt's unmarked essays."""

    def within(rows: pd.DataFrame) -> pd.DataFrame:
        values, states = rows[DECLARED], states_of(rows)
        standard = ((values - values.mean()) / values.std()).fillna(0)
        others = rows.drop(columns=DECLARED).assign(state=list(states - states.mean(axis=0)))
        return pd.concat([standard, others], axis=1)

    train, test = (
        pd.concat(within(rows) for _, rows in part.groupby("prompt")).loc[part.index]
        for part in (split.train, split.test)
    )
    return replace(split, train=train, test=test)
