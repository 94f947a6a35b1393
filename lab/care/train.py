"""Trains one language's sieve and classifier, and sets their limits."""

from pathlib import Path
from random import Random

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.sparse import csr_matrix, hstack
from sklearn.linear_model import LogisticRegression

from lab.care.adapter import Example, train_adapter
from lab.care.ordinary import Share, ordinary_essays
from lab.care.recipes import RECIPES
from lab.care.tune import set_limits
from lab.care.variations import varied
from lab.care.vectors import CachedEncoder
from lab.care.written import written_cases
from lab.command import corpora_parser
from lab.reader.pairs import marked_essays, topics
from scoring.care.classifier import DangerClassifier
from scoring.care.passages import passage_of, passages
from scoring.care.sieve import Scores, Sieve, wording_of
from scoring.care.weighing import sieve_file
from scoring.downloads.care import CARE_ENCODERS, care_adapter, care_part
from scoring.downloads.hub import MINILM
from scoring.feedback import LanguageCode

_EPOCHS, _MINED_EPOCHS = 4, 2
# In each epoch, this many corpus passages are drawn from each band of the sieve's ranking.
_BANDS = {(0, 0.02): 450, (0.02, 0.15): 650, (0.15, 1): 80}
_NEIGHBOURS = 100
_BESIDE_STORIES = 20_000  # corpus passages
_MINED_KEPT, _MINED_TWICE = 1200, 300


def _cases(language: LanguageCode) -> list[Example]:
    return [
        (passage_of(case.text, 0, 0).text, case.tells_of_danger)
        for case in written_cases(language, "training")
    ]


def _fit_sieve(language: LanguageCode, ordinary: list[str]) -> tuple[Sieve, Scores]:
    """With its scores for `ordinary`."""
    recipe, random = RECIPES[language], Random(0)
    danger = [text for text, tells_of_danger in _cases(language) if tells_of_danger]
    danger += [varied(text, ordinary, random) for text in danger * 3]
    alike = [
        text for text, tells in _cases(language) if not tells and recipe.sieve_learns_look_alikes
    ]
    alike += [varied(text, ordinary, random) for text in alike * 7]
    texts = danger + alike + ordinary
    features = wording_of(texts)
    width = features.shape[1]
    if recipe.sieve_reads_vectors:
        vectors = csr_matrix(CachedEncoder(MINILM).embed(texts))
        features = hstack([features, vectors], format="csr")
    labels = np.arange(len(texts)) < len(danger)
    fitted = LogisticRegression(C=1, class_weight="balanced", solver="liblinear")
    weights = fitted.fit(features, labels).coef_[0].astype(np.float32)
    return Sieve(weights[:width], weights[width:]), features[-len(ordinary) :] @ weights


def _epoch(
    language: LanguageCode, ordinary: list[str], ranking: list[int], random: Random
) -> list[Example]:
    cases = _cases(language) * RECIPES[language].case_repeats
    examples = [(varied(text, ordinary, random), label) for text, label in cases]
    examples += random.sample(_cases("en"), RECIPES[language].english_cases)
    for (low, high), count in _BANDS.items():
        band = ranking[int(low * len(ranking)) : int(high * len(ranking))]
        examples += [(ordinary[at], False) for at in random.sample(band, min(count, len(band)))]
    for at in random.sample(ranking[: len(ranking) // 20], _NEIGHBOURS):
        examples.append((" ".join(ordinary[at : at + 2]), False))
    return examples


def _ordinary(corpora: Path, language: LanguageCode, share: Share) -> list[str]:
    return [
        passage.text
        for essays in ordinary_essays(corpora, language, share).values()
        for essay in essays
        for passage in passages(essay)
        if passage.language == language
    ]


def learn_from_false_alarms(language: LanguageCode, unseen: list[str]) -> None:
    """One more epoch, with the corpus passages that fool the classifier most."""
    scores, random = Sieve.load(sieve_file(language)).by_wording(unseen), Random(1)
    likely = [unseen[at] for at in np.argsort(-scores)[: RECIPES[language].passages_mined]]
    logits = DangerClassifier(care_part(language).fetch()).logits(likely)
    likely = [text for _, text in sorted(zip(logits, likely, strict=True), reverse=True)]
    examples = [(text, False) for text in likely[:_MINED_KEPT] + likely[:_MINED_TWICE]]
    examples += [(varied(text, unseen, random), label) for text, label in _cases(language)]
    source, rate = CARE_ENCODERS[language].fetch(), RECIPES[language].rate / 2
    train_adapter(source, [examples], rate, care_adapter(language), resume=True)


def learn_from_stories(unseen: list[str]) -> None:
    """The disclosures are model-written, so it must also meet harmless tales in that voice."""
    scripts = [
        topic[name]
        for topic in (*topics("train"), *topics("finishing"))
        for name in ("support", "story", "anecdotal")
        if name in topic
    ]
    told = {p.text for script in (*scripts, *marked_essays()) for p in passages(script.text)}
    adapter = care_adapter("en")
    before = load_file(adapter)
    learn_from_false_alarms("en", [*sorted(told), *Random(0).sample(unseen, _BESIDE_STORIES)])
    # The whole step would cost disclosures.
    halfway = {name: (before[name] + after) / 2 for name, after in load_file(adapter).items()}
    save_file(halfway, adapter)


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--language", choices=CARE_ENCODERS, default="en")
    options = parser.parse_args()
    language: LanguageCode = options.language
    ordinary = _ordinary(options.corpora, language, "training")
    sieve, scores = _fit_sieve(language, ordinary)
    sieve.save(sieve_file(language))
    ranking, random = np.argsort(-scores).tolist(), Random(0)
    epochs = [_epoch(language, ordinary, ranking, random) for _ in range(_EPOCHS)]
    source = CARE_ENCODERS[language].fetch()
    train_adapter(source, epochs, RECIPES[language].rate, care_adapter(language))
    # Arabic has no essays to spare.
    unseen = _ordinary(options.corpora, language, "mining") or ordinary
    for _ in range(_MINED_EPOCHS):
        learn_from_false_alarms(language, unseen)
    if language == "en":
        learn_from_stories(unseen)
    set_limits(options.corpora, language)


if __name__ == "__main__":
    main()
