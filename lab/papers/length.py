"""The baseline beside every comparison: a score from the number of words alone."""

from statistics import fmean

import numpy as np
import pandas as pd

from lab.papers.splits import Split
from lab.traits.additive import Array, Group, fit_additive, predict


def length_only(split: Split, *, normalise: bool = False) -> Array:
    """`normalise` uses the target prompt's unmarked essays, as the cross-prompt papers do."""
    train, test = (_within_prompts(p) if normalise else p for p in (split.train, split.test))
    columns = []
    for marks in split.shares(train).T:
        marked = train.assign(share=marks).dropna(subset="share")
        parts = [rows for _, rows in marked.groupby("prompt")] if normalise else [marked]
        columns.append(_stretched([Group(p, p.share.to_numpy()) for p in parts], test))
    return np.column_stack(columns)


def _stretched(groups: list[Group], test: pd.DataFrame) -> Array:
    """With the centre and spread of the groups' marks, as the product has its raters'."""
    model = fit_additive(groups, groups[0].table, ["words"])
    seen = [predict(model, group.table) for group in groups]
    standard = (predict(model, test) - fmean(map(np.mean, seen))) / fmean(map(np.std, seen))
    marks = [group.marks for group in groups]
    return fmean(map(np.mean, marks)) + fmean(map(np.std, marks)) * standard


def _within_prompts(rows: pd.DataFrame) -> pd.DataFrame:
    words = rows.words.groupby(rows.prompt)
    return rows.assign(words=(rows.words - words.transform("mean")) / words.transform("std"))
