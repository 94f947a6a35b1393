"""Fit the reader's detectors, on essays that it never saw."""

import random
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPClassifier
from tqdm import tqdm

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.perceptrons import fit_perceptron
from lab.reader import variations
from lab.reader.lessons import STRAY
from lab.reader.pairs import topics
from lab.reader.scripts import Script, spared_scripts
from scoring.analysis import read, read_whole
from scoring.perceptron import Perceptron
from scoring.reader.detectors import DETECTORS_FILE, Detectors
from scoring.reader.order import FEWEST_TO_ORDER, OrderModel
from scoring.reader.patchwork import patchwork_signs
from scoring.reader.straying import stray_signs
from scoring.text.borrowing import find_borrowed, find_repeats
from scoring.text.essay import Essay
from scoring.text.words import plain
from scoring.vectors import Numbers, Vectors

_PLACED, _VARIED, _FEWEST_WORDS = 600, 340, 110  # real essays
_PATCHWORKS = 120
_RIDGE, _DECAY = 3.0, 4.0
# The share of honest essays that may pass each limit.
_CALLED_LOOSE, _CALLED_MUDDLED, _CALLED_STRAY = 0.08, 0.003, 0.006


class Trial(NamedTuple):
    essay: Essay
    prompt: Vectors
    is_stray: Numbers  # for each sentence


def trial_of(stages: CachedStages, script: Script) -> Trial:
    document = read(stages, script.text, tagged=False)
    not_own = (*find_borrowed(document.plain, script.task), *find_repeats(document.plain))
    essay = Essay.of(document, (), not_own, read_whole(stages, document, script.task, not_own))
    ends = list(accumulate(len(word.text) for word in script.words))
    middles = np.searchsorted(ends, [(s.start + s.end) // 2 for s in document.sentences], "right")
    is_stray = np.array([script.words[middle].use == STRAY for middle in middles], float)
    return Trial(essay, stages.embed([plain(script.task.prompt)])[0], is_stray)


def fit_order(
    to_place: Sequence[Vectors], honest: Sequence[Trial], shuffled: Sequence[Trial]
) -> OrderModel:
    """Where sentences stand is learned from texts of its own, or that sign would seem too sure."""
    places = [np.linspace(-1, 1, len(vectors)) for vectors in to_place]
    placing = Ridge(_RIDGE).fit(
        np.vstack([vectors - vectors.mean(axis=0) for vectors in to_place]),
        np.vstack([np.column_stack([place, place == -1]) for place in places]),
    )
    lateness, opening = placing.coef_.astype(float).round(4).tolist()
    model = OrderModel(lateness=lateness, opening=opening)
    rows = [
        (model.signs(trial.essay), is_shuffled)
        for is_shuffled, trials in enumerate([honest, shuffled])
        for trial in trials
        if len(trial.essay.sentences) >= FEWEST_TO_ORDER
    ]
    fitted = LogisticRegression(max_iter=1000, class_weight="balanced").fit(
        *zip(*rows, strict=True)
    )
    weights, bias = fitted.coef_[0].round(4).tolist(), round(float(fitted.intercept_[0]), 4)
    return model.model_copy(update={"weights": tuple(weights), "bias": bias})


def fit_straying(trials: Sequence[Trial]) -> Perceptron:
    signs = [stray_signs(t.essay.document, t.essay.appraisal, t.prompt) for t in trials]
    truths = np.concatenate([trial.is_stray for trial in trials])
    return fit_perceptron(MLPClassifier(alpha=_DECAY), np.vstack(signs), truths)


def fit_patchwork(
    order: OrderModel, essays: Sequence[Trial], patchworks: Sequence[Trial]
) -> tuple[Perceptron, float]:
    """With a limit that none of the `essays` passes, since a patchwork gets no score."""
    sound, patched = (
        np.array(
            [patchwork_signs(t.essay, odds) for t in some if (odds := order.disorder(t.essay)) > 0]
        )
        for some in (essays, patchworks)
    )
    truths = np.repeat([0.0, 1.0], [len(sound), len(patched)])
    model = fit_perceptron(MLPClassifier(alpha=_DECAY), np.vstack([sound, patched]), truths)
    return model, round(max(0.0, float(model.at(sound).max())), 2)


def with_limits(
    order: OrderModel,
    straying: Perceptron,
    patchwork: tuple[Perceptron, float],
    honest: Sequence[Trial],
) -> Detectors:
    disorders = [odds for t in honest if np.isfinite(odds := order.disorder(t.essay))]
    loose, muddled = np.quantile(disorders, [1 - _CALLED_LOOSE, 1 - _CALLED_MUDDLED]).round(2)
    for limit in np.arange(0, 8, 0.25):
        found = Detectors(
            order=order,
            loose_above=loose,
            muddled_above=muddled,
            straying=straying,
            stray_above=limit,
            patchwork=patchwork[0],
            patchwork_above=patchwork[1],
        )
        if np.mean([bool(found.strays(t.essay, t.prompt)) for t in honest]) <= _CALLED_STRAY:
            break
    return found


def main() -> None:
    corpora, stages, rng = (
        corpora_parser(__doc__).parse_args().corpora,
        CachedStages(),
        random.Random(0),
    )
    real = [script for script in spared_scripts(corpora) if len(script.words) >= _FEWEST_WORDS]
    rng.shuffle(real)
    contrasts = list(topics("spared"))
    stories = [t[name] for t in contrasts for name in ("story", "anecdotal") if name in t]
    written = [topic[name] for topic in contrasts for name in ("concise", "support")]

    def tried(scripts: Sequence[Script]) -> list[Trial]:
        return [trial_of(stages, script) for script in tqdm(scripts, mininterval=30)]

    varied = [*real[-_VARIED:], *(s for s in written if len(s.words) >= _FEWEST_WORDS)]
    among_real, among_written = variations.Varier(real), variations.Varier(written)
    padded = tried(
        [
            (among_real if place < _VARIED or place % 3 == 0 else among_written)
            .with_a_stray(script, rng)
            .script
            for place, script in enumerate(varied)
        ]
    )
    shuffled = tried(
        [variations.shuffled(script, rng).script for script in varied[::3] + varied[1::3]]
    )
    patchworks = tried([among_real.as_a_patchwork(s, rng) for s in real[:_PATCHWORKS]])
    honest = tried([*real, *written, *stories])
    to_place = [
        *(trial.essay.document.vectors for trial in honest[:_PLACED]),
        *(read(stages, t["support"].text, tagged=False).vectors for t in topics("train")),
    ]
    order = fit_order(to_place, honest[len(real) - _VARIED :], shuffled)
    straying = fit_straying([*honest[_PLACED:], *padded])
    patchwork = fit_patchwork(order, [*honest, *shuffled], patchworks)
    fitted = with_limits(order, straying, patchwork, honest)
    DETECTORS_FILE.write_text(fitted.model_dump_json() + "\n", "utf-8")


if __name__ == "__main__":
    main()
