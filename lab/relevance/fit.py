"""Fits a head's two MLPs and its limits, and judges pairs with it."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.neural_network import MLPClassifier, MLPRegressor

from lab.perceptrons import fit_perceptron
from lab.relevance.pairs import FOLDS, Pairs
from scoring.feedback import Verdict
from scoring.perceptron import Perceptron
from scoring.relevance.features import FEATURE_NAMES
from scoring.relevance.judge import UNSURE
from scoring.relevance.model import VARIANTS, Head, VerdictLimits, combined_vector
from scoring.vectors import Numbers


class Recipe(NamedTuple):
    """With few prompts to learn from, only the leading features go in undamped. () is all."""

    belonging_leads: tuple[str, ...]
    belonging_decay: float
    fullness_decay: float
    damping: float  # so that weight decay keeps the MLP from learning the training prompts' topics
    # The share of on-topic training essays that may fall below the limit: full prompts, brief ones.
    wrongly_off_topic: tuple[float, float]


RECIPES = {
    "en": Recipe((), 50, 10, 0.05, (0.005, 0.007)),
    "ar": Recipe(
        ("best_similarity", "best_focus", "closest_pair", "similarity"), 5, 15, 0.01, (0.015, 0.015)
    ),
}
_FULLNESS_LEADS = ("keywords_dwelt_on", "terms", "log_words", "words")
_WRONGLY_PARTLY, _WRONGLY_WANDERING = 0.03, 0.01
_WITH_AN_ANSWER = 0.5  # more cautious, since a true essay may be unlike the model answer
_FEWEST_TO_COMPARE = 6  # prompts; with fewer, the differences between them are chance


def has_answer(variant: int) -> bool:
    return "answer_features" in VARIANTS[variant]


def _column(name: str, variant: int) -> str:
    return f"{name}_answered" if has_answer(variant) else name


def _scales(pairs: Pairs, leading: Collection[str], damping: float) -> dict[str, Numbers]:
    scales = {name: np.full(block.shape[1], damping) for name, block in pairs.blocks.items()}
    for block, names in FEATURE_NAMES.items():
        scales[block][[not leading or name in leading for name in names]] = 1
    return scales


def _network(
    model: MLPClassifier | MLPRegressor,
    variant: int,
    pairs: Pairs,
    scales: dict[str, Numbers],
    targets: Numbers,
    weights: Numbers | None = None,
) -> Perceptron:
    inputs, scale = combined_vector(variant, pairs.blocks), combined_vector(variant, scales)
    return fit_perceptron(model, inputs, targets, weights, scale)


def _on_topic(table: pd.DataFrame) -> "pd.Series[bool]":
    """A rater's zero may mean that the essay was off topic after all."""
    return table.own & (table.mark != 0)


def _levelled(pairs: Pairs) -> Pairs:
    """Every prompt moved to the common mean, so that only what differs within one is learned."""
    groups = (pairs.table.prompt + pairs.table.wording).to_numpy()

    def level(values: Numbers) -> Numbers:
        means = pd.DataFrame(values).groupby(groups).transform("mean").to_numpy()
        return np.asarray(values - means.reshape(values.shape) + values.mean(axis=0))

    table = pairs.table.assign(mark=level(pairs.table.mark.to_numpy(float)))
    return Pairs(table, {name: level(block) for name, block in pairs.blocks.items()})


def _belonging(pairs: Pairs, variant: int, recipe: Recipe) -> Perceptron:
    table = pairs.table
    own, other = _on_topic(table) & table.sampled, table.pairing == "other"
    lot = np.random.default_rng(0).random(len(table)) < own.sum() / other.sum()
    chosen = own | (table.pairing == "near") | (other & lot)
    taught = pairs.where(chosen & table[_column("closed", variant)])
    is_own = taught.table.own.to_numpy()
    balance = np.where(is_own, 0.5 / is_own.mean(), 0.5 / (1 - is_own.mean()))
    model = MLPClassifier(alpha=recipe.belonging_decay)
    scales = _scales(pairs, recipe.belonging_leads, recipe.damping)
    return _network(model, variant, taught, scales, is_own, balance)


def _fullness(pairs: Pairs, variant: int, recipe: Recipe) -> Perceptron:
    rated = pairs.where(pairs.table.mark.notna())
    are_few = rated.table.prompt.nunique() < _FEWEST_TO_COMPARE
    rated = _levelled(rated) if are_few else rated
    leads = () if has_answer(variant) and not are_few else _FULLNESS_LEADS
    model, marks = MLPRegressor(alpha=recipe.fullness_decay), rated.table.mark.to_numpy(float)
    return _network(model, variant, rated, _scales(pairs, leads, recipe.damping), marks)


def fit_head(pairs: Pairs, variant: int, language: str) -> Head:
    recipe, pairs = RECIPES[language], pairs.where(pairs.table.is_read)
    essays = pairs.where(pairs.table.kind == "essays")
    belonging = _belonging(essays, variant, recipe)
    table = essays.table
    honest = essays.where(_on_topic(table) & table.sampled & table[_column("decidable", variant)])
    odds = belonging.at(combined_vector(variant, honest.blocks))

    def limits(is_brief: bool) -> VerdictLimits:
        """From every prompt, where too few are of the kind."""
        alike = (honest.table.is_brief == is_brief).to_numpy()
        sample = odds[alike] if honest.table.prompt[alike].nunique() >= _FEWEST_TO_COMPARE else odds
        allowed = recipe.wrongly_off_topic[is_brief] * (
            _WITH_AN_ANSWER if has_answer(variant) else 1
        )
        off_topic, partly = np.quantile(sample, [allowed, _WRONGLY_PARTLY])
        # Never off topic while the odds are on its side.
        return VerdictLimits(off_topic_below=min(off_topic, 0), on_topic_from=partly)

    return Head(
        variant=variant,
        belonging=belonging,
        fullness=_fullness(pairs, variant, recipe),
        brief_prompt=limits(is_brief=True),
        full_prompt=limits(is_brief=False),
    )


def wandering_limit(table: pd.DataFrame) -> float:
    """In Arabic only the open prompts' essays have paragraphs, which makes the limit lenient."""
    honest = table[_on_topic(table) & table.paragraphs.map(bool)]
    honest = honest[honest.decidable] if honest.decidable.any() else honest
    links = [paragraph.link for paragraphs in honest.paragraphs for paragraph in paragraphs]
    return float(np.quantile(links, _WRONGLY_WANDERING))


def judge_left_out(pairs: Pairs, variant: int, language: str, folds: int = FOLDS) -> pd.DataFrame:
    """Each pair as judged by a head that saw neither its prompt nor any essay written for it."""
    judged = []
    for fold in range(folds):
        training = pairs.where((pairs.table.fold != fold) & (pairs.table.essay_fold != fold))
        head, limit = fit_head(training, variant, language), wandering_limit(training.table)
        test = pairs.where(pairs.table.fold == fold)
        table = test.table.assign(
            **{n: test.table[_column(n, variant)] for n in ("closed", "decidable", "paragraphs")}
        )
        table["belonging"], table["fullness"] = head.read(test.blocks)
        table["wandering"] = [
            [p.share for p in paragraphs if decidable and p.link < limit]
            for paragraphs, decidable in zip(table.paragraphs, table.decidable, strict=True)
        ]
        decisions = [_decide(head, row) for row in table.itertuples()]
        table[["score", "verdict"]] = pd.DataFrame(decisions, index=table.index)
        judged.append(table)
    return pd.concat(judged)


def _decide(head: Head, row: Any) -> tuple[float, Verdict]:
    if not row.is_read:
        return UNSURE.score, UNSURE.verdict
    return head.limits(is_brief=row.is_brief).decide(
        row.belonging, row.fullness, sum(row.wandering), is_closed=row.closed, is_short=row.is_short
    )
