"""Train the nonsense and order detectors, and set each limit by how honest essays fare."""

import random
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler

from lab.cache import CachedStages
from lab.command import corpora_parser
from lab.corpora import TRAINING_PER_PROMPT, Rated, first_per_prompt, study_set
from lab.gaming.tricks import shuffle_words, swap_in_random_words
from scoring.analysis import read
from scoring.gaming.detectors import (
    FEWEST_TO_JUDGE,
    MODEL_FILE,
    SHORTEST_JUDGED,
    Detectors,
    Linear,
    connection,
    order,
)
from scoring.gaming.strays import weakest_link
from scoring.languages.en.vocabulary import EnglishVocabulary
from scoring.relevance.comparer import Comparer
from scoring.text.essay import Essay
from scoring.text.proper import EssayProper
from scoring.vectors import Vectors

_SPOILED = 80
_HONEST_SENTENCES_CALLED_NONSENSE = 0.002
_HONEST_OUT_OF_ORDER, _HONEST_STRAYING, _HONEST_UNCONNECTED = 0.004, 0.006, 0.002


def _essays(stages: CachedStages, texts: Sequence[str]) -> list[Essay]:
    texts = [EssayProper.of(text).text for text in texts]
    stages.tag_ahead(texts)
    return [Essay.of(read(stages, text), (), ()) for text in texts]


def _judged_states(essays: Sequence[Essay]) -> Vectors:
    return np.concatenate(
        [
            e.states[[len(s.words) >= SHORTEST_JUDGED for s in e.sentences]]
            for e in essays
            if e.words
        ]
    )


def _fit(model: LogisticRegression | Ridge, states: Vectors, targets: Sequence[float]) -> Linear:
    scaler = StandardScaler().fit(states)
    weights = np.ravel(model.fit(scaler.transform(states), targets).coef_) / scaler.scale_
    bias = float(np.ravel(model.intercept_)[0] - weights @ scaler.mean_)
    return Linear(weights=tuple(weights.round(6)), bias=bias)


def _nonsense(stages: CachedStages, rated: Sequence[Rated], honest: Sequence[Essay]) -> Linear:
    rng = random.Random(0)
    texts = [
        (shuffle_words, swap_in_random_words)[i % 2](r, rated, rng)
        for i, r in enumerate(rated[:_SPOILED])
    ]
    bad, good = _judged_states(_essays(stages, texts)), _judged_states(honest[:600])
    targets = [1.0] * len(bad) + [0.0] * len(good)
    model = _fit(LogisticRegression(C=0.003, max_iter=300), np.vstack([bad, good]), targets)
    limit = np.quantile(
        model.at(_judged_states(honest[600:])), 1 - _HONEST_SENTENCES_CALLED_NONSENSE
    )
    return Linear(weights=model.weights, bias=model.bias - float(limit))


def main() -> None:
    stages = CachedStages()
    essays = first_per_prompt(
        study_set(corpora_parser(__doc__).parse_args().corpora), TRAINING_PER_PROMPT
    )
    rated = [essay for essay in essays if essay.prompt_name != "ellipse test"]
    random.Random(0).shuffle(rated)
    honest = _essays(stages, [essay.text for essay in rated])

    long_enough = [essay for essay in honest if len(essay.sentences) >= FEWEST_TO_JUDGE]
    teaching, checking = long_enough[:700], long_enough[700:]
    position = _fit(
        Ridge(3000),
        np.concatenate([essay.states for essay in teaching]),
        [place for essay in teaching for place in np.linspace(0, 1, len(essay.sentences))],
    )
    comparer = Comparer(EnglishVocabulary(stages))
    links = [
        weakest_link(essay, comparer.gist_of_text(source.task.prompt).meaning)[0]
        for source, essay in zip(rated, honest, strict=True)
        if essay.words
    ]
    detectors = Detectors(
        nonsense=_nonsense(stages, rated, honest),
        position=position,
        least_order=np.quantile(
            [order(essay, position) for essay in checking], _HONEST_OUT_OF_ORDER
        ),
        least_link=np.quantile(links, _HONEST_STRAYING),
        least_neighbour_similarity=np.quantile(
            [connection(essay, position) for essay in long_enough], _HONEST_UNCONNECTED
        ),
    )
    MODEL_FILE.write_text(detectors.model_dump_json() + "\n", "utf-8")


if __name__ == "__main__":
    main()
