"""Retrain the shipped design under each paper's protocol, beside a length-only baseline."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np
import pandas as pd
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import QuantileTransformer

from lab.cache import CachedStages
from lab.command import corpora_parser, print_table
from lab.corpora import asap as read_asap
from lab.corpora import first_per_prompt
from lab.metrics import qwk
from lab.traits.additive import Array, Design, Group, fit_additive, predict, states_of
from lab.traits.study import load_study
from lab.traits.table import feature_table
from scoring.features.catalog import FEATURES, GROUPS
from scoring.feedback import TRAITS

_NINE = ("overall", *TRAITS, "prompt_adherence", "language", "narrativity")
_ELLIPSE = ("cohesion", "syntax", "vocabulary", "phraseology", "grammar", "conventions")
_OVERALL_RANGES = ((2, 12), (1, 6), (0, 3), (0, 3), (0, 4), (0, 4), (0, 30), (0, 60))
_TRAIT_RANGES = ((1, 6), (1, 6), (0, 3), (0, 3), (0, 4), (0, 4), (0, 6), (2, 12))
# The argument map learned from PERSUADE's labels, which these protocols do not allow.
_ALL = [feature.name for name, group in GROUPS.items() if name != "argument" for feature in group]
_SERVED = [name for name in _ALL if FEATURES[name].traits]

# Takes groups of training essays and a test table; gives scores in standard units.
Learner = Callable[[list[Group], pd.DataFrame], Array]


@dataclass(frozen=True)
class AdditiveLearner:
    design: Design
    features: list[str]

    def __call__(self, groups: list[Group], test: pd.DataFrame) -> Array:
        model = fit_additive(self.design, groups, groups[0].table, self.features)
        seen = [predict(model, group.table) for group in groups]
        return (predict(model, test) - fmean(map(np.mean, seen))) / fmean(map(np.std, seen))


def every_feature(groups: list[Group], test: pd.DataFrame) -> Array:
    """Ridge on all the declared features, to see what the unserved ones would add."""
    inputs = pd.concat([group.table[_ALL] for group in groups])
    marks = np.concatenate([(g.marks - g.marks.mean()) / g.marks.std() for g in groups])
    ranks = QuantileTransformer(n_quantiles=50, subsample=None)
    model = make_pipeline(ranks, RidgeCV((3, 10, 30, 100))).fit(inputs, marks)
    return np.asarray(model.predict(test[_ALL]) / model.predict(inputs).std())


def _range(prompt: str, trait: str) -> tuple[int, int]:
    return (_OVERALL_RANGES if trait == "overall" else _TRAIT_RANGES)[int(prompt[-1]) - 1]


def _within(
    learner: Learner, train: pd.DataFrame, test: pd.DataFrame, trait: str, step: float = 1
) -> float:
    train, test = (rows.dropna(subset=f"mark_{trait}") for rows in (train, test))
    marks = train[f"mark_{trait}"].to_numpy()
    scores = marks.mean() + marks.std() * learner([Group(train, marks)], test)
    return qwk(test[f"mark_{trait}"], np.clip(scores, marks.min(), marks.max()), step)


def _five_folds(
    learner: Learner, asap: pd.DataFrame, folds: pd.DataFrame, traits: tuple[str, ...]
) -> float:
    return fmean(
        _within(learner, _part(rows, fold, "train"), _part(rows, fold, "test"), trait)
        for _, fold in folds.groupby("fold")
        for _, rows in asap.groupby("prompt")
        for trait in traits
    )


def _part(rows: pd.DataFrame, split: pd.DataFrame, name: str) -> pd.DataFrame:
    return rows[rows.key.isin(split[split.split == name].essay_id)]


def _normalised(asap: pd.DataFrame) -> pd.DataFrame:
    """As the cross-prompt papers do, using the target prompt's unmarked essays."""
    parts = []
    for _, rows in asap.groupby("prompt"):
        values, states = rows[_ALL], states_of(rows)
        rows = rows.assign(state=list(states - states.mean(axis=0)))
        rows[_ALL] = ((values - values.mean()) / values.std()).fillna(0)
        parts.append(rows)
    return pd.concat(parts)


def _cross_prompt(
    learner: Learner, asap: pd.DataFrame, splits: pd.DataFrame, *, pooled: bool
) -> Iterator[tuple[str, float]]:
    for _, split in splits.groupby("target_prompt"):
        train, test = _part(asap, split, "train"), _part(asap, split, "test")
        for trait in _NINE:
            mark = f"mark_{trait}"
            tested = test.dropna(subset=mark)
            if tested.empty:
                continue
            groups = []
            for prompt, rows in train.dropna(subset=mark).groupby("prompt"):
                low, high = _range(str(prompt), trait)
                groups.append(Group(rows, (rows[mark].to_numpy() - low) / (high - low)))
            if pooled:
                groups = [
                    Group(
                        pd.concat([g.table for g in groups]),
                        np.concatenate([g.marks for g in groups]),
                    )
                ]
            share = fmean(g.marks.mean() for g in groups) + fmean(
                g.marks.std() for g in groups
            ) * learner(groups, tested)
            low, high = _range(tested.prompt.iloc[0], trait)
            yield trait, qwk(tested[mark], low + (high - low) * np.clip(share, 0, 1))


def _mean_of_traits(results: Iterator[tuple[str, float]]) -> float:
    return float(pd.DataFrame(results, columns=["trait", "qwk"]).groupby("trait").qwk.mean().mean())


def measure_all(learner: Learner, table: pd.DataFrame, corpora: Path) -> dict[str, float]:
    asap = table[table.corpus == "asap"]
    folds, splits = (
        pd.read_csv(corpora / f"asap/{name}.csv.gz", dtype={"essay_id": str})
        for name in ("five_folds", "cross_prompt_splits")
    )
    train, test = (table[table.prompt == f"ellipse {name}"] for name in ("train", "test"))
    return {
        "ASAP cross-prompt, nine traits, normalised within prompt": _mean_of_traits(
            _cross_prompt(learner, _normalised(asap), splits, pooled=False)
        ),
        "ASAP cross-prompt, nine traits, not normalised": _mean_of_traits(
            _cross_prompt(learner, asap, splits, pooled=True)
        ),
        "ASAP 1–2, five traits, five folds": _five_folds(
            learner, asap[asap.prompt.isin(["asap 1", "asap 2"])], folds, TRAITS
        ),
        "ASAP holistic, five folds": _five_folds(learner, asap, folds, ("overall",)),
        "ELLIPSE test, six traits": fmean(_within(learner, train, test, t, 0.5) for t in _ELLIPSE),
    }


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--per-prompt", type=int, default=2000, help="fewer gives a quick sample")
    options = parser.parse_args()
    corpora = options.corpora
    stages = CachedStages()
    study = load_study(corpora, stages)
    essays = first_per_prompt(read_asap(corpora), options.per_prompt)
    ellipse = study.table[study.table.corpus == "ellipse"]
    table = pd.concat([feature_table(stages, essays), ellipse], ignore_index=True)
    plain = replace(study.design, projection=None)
    learners: dict[str, Learner] = {
        "Shipped design": AdditiveLearner(study.design, _SERVED),
        "Its features alone": AdditiveLearner(plain, _SERVED),
        f"Ridge on all {len(_ALL)} features": every_feature,
        "Length only": AdditiveLearner(plain, ["words"]),
    }
    figures = pd.DataFrame(
        {name: measure_all(learner, table, corpora) for name, learner in learners.items()}
    )
    print_table(["Mean QWK", *figures.columns], list(figures.itertuples()))


if __name__ == "__main__":
    main()
