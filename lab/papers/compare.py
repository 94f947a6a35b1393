"""Retrain each paper's scorers on ASAP's standard splits. It resumes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import TruncatedSVD
from tqdm import tqdm

from lab.cache import CachedStages
from lab.command import corpora_parser, print_table
from lab.corpora import asap
from lab.freshness import stage_name
from lab.papers import inputs, lohmann, shin_gierl
from lab.papers.gaps import Gaps
from lab.papers.groups import DECLARED, LOHMANN_GROUPS
from lab.papers.length import length_only
from lab.papers.plot import plot_ablations
from lab.papers.splits import NINE_TRAITS, Split, System, cross_prompt, five_folds, run_blind
from lab.traits.table import feature_table
from scoring.encoders.fingerprints import TRAINED
from scoring.feedback import TRAITS

_BASELINE: dict[str, System] = {"Length only": length_only}
_WORD_WIDTH = 100


@dataclass(frozen=True)
class Comparison:
    stages: CachedStages
    corpora: Path
    table: pd.DataFrame

    def run(self, systems: dict[str, System], splits: Sequence[Split]) -> pd.DataFrame:
        stage = stage_name("lab.papers.compare", *TRAINED["traits"].reads)

        def figures(name: str, split: Split) -> pd.DataFrame:
            subject = (name, split.name, split.traits)
            measure = partial(run_blind, systems[name], split)
            return self.stages.remember(stage, subject, measure).assign(system=name)

        return pd.concat(
            figures(name, split) for name in systems for split in tqdm(splits, name, delay=5)
        )


def _means(figures: pd.DataFrame, column: str, measure: str = "qwk") -> pd.DataFrame:
    means = figures.pivot_table(measure, "system", column, sort=False)
    return means.assign(Mean=means.mean(axis=1))


def _show(title: str, means: pd.DataFrame) -> None:
    print_table([title, *map(str, means.columns)], list(means.itertuples()))


def _lohmann(comparison: Comparison) -> None:
    prompts = ["asap 1", "asap 2"]
    table = comparison.table[comparison.table.prompt.isin(prompts)]
    table = inputs.with_distilbert(comparison.stages, table)
    splits = [
        replace(split, test=pd.concat([split.test, table[table.prompt != prompt]]))
        for prompt in prompts
        for split in five_folds(table, comparison.corpora, prompt, TRAITS)
    ]
    systems: dict[str, System] = {
        "N-gram ridge": lohmann.ngram_ridge,
        "Feature ridge": lohmann.feature_ridge,
        "Feature network": lohmann.HybridNetwork(DECLARED, embedding=False),
        "Frozen DistilBERT": lohmann.HybridNetwork([], embedding=True),
        "Hybrid": lohmann.HybridNetwork(DECLARED, embedding=True),
    }
    figures = comparison.run(systems | _BASELINE, splits)
    _show("Within prompt", _means(figures[~figures.unseen_prompt], "trait"))
    _show("On the other prompt", _means(figures[figures.unseen_prompt], "trait"))

    ablated = comparison.run(dict(_ablations()), splits)
    means = _means(ablated[~ablated.unseen_prompt], "trait")
    added, removed = (
        (means.loc[[f"{start} {sign} {g}" for g in LOHMANN_GROUPS]] - means.loc[start]).set_axis(
            list(LOHMANN_GROUPS)
        )
        for start, sign in (("Embedding", "+"), ("Everything", "-"))
    )
    _show("Added to the embedding", added)
    _show("Removed from the hybrid", removed)
    plot_ablations(added, removed)


def _ablations() -> Iterator[tuple[str, System]]:
    def network(features: Iterable[str]) -> System:
        return lohmann.HybridNetwork(list(features), embedding=True, search=[(64, 1e-3)])

    yield "Embedding", network([])
    yield "Everything", network(DECLARED)
    for group, names in LOHMANN_GROUPS.items():
        yield f"Embedding + {group}", network(names)
        yield f"Everything - {group}", network(name for name in DECLARED if name not in names)


def _shin_gierl(comparison: Comparison) -> None:
    table, vectors = inputs.with_word_ids(comparison.stages, comparison.table)
    narrow = TruncatedSVD(_WORD_WIDTH, random_state=0).fit_transform(vectors).astype(np.float32)
    sets = [*((prompt, "overall") for prompt in table.prompt.unique()), ("asap 2", "2b")]
    splits = [s for p, mark in sets for s in five_folds(table, comparison.corpora, p, [mark])]
    systems: dict[str, System] = {
        "SVM": shin_gierl.svm,
        "CNN": shin_gierl.Cnn(narrow),
        "CNN, averaged": shin_gierl.Cnn(narrow, averaged=True),
    }
    figures = comparison.run(systems | _BASELINE, splits)
    figures["set"] = figures.prompt.str[-1].where(figures.trait == "overall", "2b")
    means = _means(figures, "set")
    _show(
        "Holistic", means.assign(**{"Without 2b": means.drop(columns=["2b", "Mean"]).mean(axis=1)})
    )


def _gaps(comparison: Comparison) -> None:
    prompts = {rated.prompt_name: rated.task.prompt for rated in asap(comparison.corpora)}
    table = inputs.with_tags(comparison.stages, comparison.table, prompts)
    systems: dict[str, System] = {
        "Single encoder": Gaps(["tags"]),
        "GAPS, grammar alone": Gaps(["tags", "corrected_tags"]),
        "GAPS in full": Gaps(["tags", "corrected_tags", "prompt_tags"], trait_similarity=True),
        "Length only, normalised": partial(length_only, normalise=True),
    }
    figures = comparison.run(
        systems | _BASELINE, list(cross_prompt(table, comparison.corpora, NINE_TRAITS))
    )
    _show("Cross-prompt", _means(figures, "trait"))
    # QWK also counts how near an unseen rubric's level is to the others'; r counts only the order.
    _show("The same, by correlation", _means(figures, "trait", "r"))


_PAPERS = {"lohmann": _lohmann, "shin-gierl": _shin_gierl, "gaps": _gaps}


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--paper", choices=_PAPERS, help="default: all three")
    options, stages = parser.parse_args(), CachedStages()
    comparison = Comparison(stages, options.corpora, feature_table(stages, asap(options.corpora)))
    for name in [options.paper] if options.paper else _PAPERS:
        _PAPERS[name](comparison)


if __name__ == "__main__":
    main()
