"""ASAP's standard splits, and the scales of its marks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from lab.metrics import pearson, qwk
from lab.traits.additive import Array
from scoring.feedback import TRAITS

NINE_TRAITS = ("overall", *TRAITS, "prompt_adherence", "language", "narrativity")
_OVERALL_RANGES = ((2, 12), (1, 6), (0, 3), (0, 3), (0, 4), (0, 4), (0, 30), (0, 60))
_TRAIT_RANGES = ((1, 6), (1, 6), (0, 3), (0, 3), (0, 4), (0, 4), (0, 6), (2, 12))


@dataclass(frozen=True)
class Split:
    """A system learns from `train`, makes its choices on `dev`, and never sees `test`'s marks."""

    name: str
    traits: tuple[str, ...]
    train: pd.DataFrame
    dev: pd.DataFrame
    test: pd.DataFrame

    @property
    def parts(self) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
        return self.train, self.dev, self.test

    def shares(self, rows: pd.DataFrame) -> Array:
        """Marks from 0 to 1, a column for each trait, and NaN where there is none."""
        low, high = _bounds(rows, self.traits)
        return (rows[[f"mark_{trait}" for trait in self.traits]].to_numpy(float) - low) / (
            high - low
        )

    def agreement(self, rows: pd.DataFrame, shares: Array) -> pd.DataFrame:
        """QWK and r for each prompt and trait that these rows were marked on."""
        low, high = _bounds(rows, self.traits)
        marks, scores = (low + (high - low) * np.clip(s, 0, 1) for s in (self.shares(rows), shares))
        figures = []
        for prompt in rows.prompt.unique():
            for column, trait in enumerate(self.traits):
                marked = (rows.prompt == prompt).to_numpy() & ~np.isnan(marks[:, column])
                if marked.any():
                    pair = marks[marked, column].round(), scores[marked, column]
                    figures.append((prompt, trait, qwk(*pair), pearson(*pair)))
        return pd.DataFrame(figures, columns=["prompt", "trait", "qwk", "r"])


System = Callable[[Split], Array]  # gives the test essays' shares


def run_blind(system: System, split: Split) -> pd.DataFrame:
    unmarked = split.test.drop(columns=split.test.filter(like="mark_").columns)
    figures = split.agreement(split.test, system(replace(split, test=unmarked)))
    return figures.assign(unseen_prompt=~figures.prompt.isin(split.train.prompt))


def five_folds(
    table: pd.DataFrame, corpora: Path, prompt: str, traits: Sequence[str]
) -> Iterator[Split]:
    """Taghipour & Ng (2016): 60% to train, 20% to choose and 20% to test."""
    marked = table[table.prompt == prompt].dropna(subset=[f"mark_{trait}" for trait in traits])
    for fold, plan in _plans(corpora, "five_folds").groupby("fold"):
        yield _split(f"{prompt} fold {fold}", marked, plan, traits)


def cross_prompt(table: pd.DataFrame, corpora: Path, traits: Sequence[str]) -> Iterator[Split]:
    """Ridley et al. (2021): each prompt is tested after training on the other seven."""
    for target, plan in _plans(corpora, "cross_prompt_splits").groupby("target_prompt"):
        yield _split(f"all but asap {target}", table, plan, traits)


def _plans(corpora: Path, name: str) -> pd.DataFrame:
    return pd.read_csv(corpora / f"asap/{name}.csv.gz", dtype={"essay_id": str})


def _split(name: str, table: pd.DataFrame, plan: pd.DataFrame, traits: Sequence[str]) -> Split:
    parts = (plan[plan.split == part].essay_id for part in ("train", "dev", "test"))
    return Split(name, tuple(traits), *(table[table.key.isin(keys)] for keys in parts))


def _bounds(rows: pd.DataFrame, traits: Sequence[str]) -> Array:
    by_prompt = {"overall": _OVERALL_RANGES, "2b": ((1, 4),) * 8}
    ranges = np.array([by_prompt.get(trait, _TRAIT_RANGES) for trait in traits], float)
    return ranges[:, rows.prompt.str[-1].astype(int) - 1].transpose(2, 1, 0)
