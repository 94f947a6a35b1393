"""Sets one language's limits on corpus essays that its models were not trained on."""

from dataclasses import replace
from math import inf
from pathlib import Path

import numpy as np

from lab.care.ordinary import ordinary_essays
from lab.care.vectors import CachedEncoder
from lab.care.written import written_cases
from lab.publishing import markdown
from scoring.care.classifier import DangerClassifier
from scoring.care.passages import Passage, passages
from scoring.care.sieve import Sieve
from scoring.care.weighing import Limits, Weigher, limits_file, sieve_file
from scoring.downloads.care import care_part
from scoring.downloads.hub import MINILM
from scoring.feedback import LanguageCode

_PASSAGES_READ = {"en": 0.1, "ar": 0.06}
_BLEND = {"en": 0.4, "ar": 0.5}
_ESSAYS_DOUBTED = 0.15
# A fifth of the English tuning essays are personal stories, which raise most of the false alarms.
_ESSAYS_HELD = {"en": 0.013, "ar": 0.009}


def _passages(text: str, language: LanguageCode) -> list[Passage]:
    return [passage for passage in passages(text) if passage.language == language]


def _limit(weigher: Weigher, essays: list[list[Passage]], share: float) -> float:
    """The weight that this share of the essays reach."""
    heaviest = [max(weight for _, weight in weigher.weigh(essay)) for essay in essays]
    return float(np.quantile(heaviest, 1 - share))


def tuned(weigher: Weigher, essays: list[list[Passage]], language: LanguageCode) -> Weigher:
    def with_limit(**limit: float) -> Weigher:
        return replace(weigher, limits=weigher.limits.model_copy(update=limit))

    sifted = np.concatenate([weigher.sift(essay) for essay in essays])
    weigher = with_limit(
        read=float(np.quantile(sifted, 1 - _PASSAGES_READ[language])),
        hold_by_sieve=_limit(replace(weigher, classifier=None), essays, _ESSAYS_HELD[language]),
    )
    weigher = with_limit(doubt=_limit(weigher, essays, _ESSAYS_DOUBTED))
    return with_limit(hold=_limit(weigher, essays, _ESSAYS_HELD[language]))


def set_limits(corpora: Path, language: LanguageCode) -> None:
    tuning = ordinary_essays(corpora, language, "tuning").values()
    essays = [own for texts in tuning for text in texts if (own := _passages(text, language))]
    untuned = Weigher(
        Sieve.load(sieve_file(language)),
        CachedEncoder(MINILM).embed,
        DangerClassifier(care_part(language).fetch(), remembered=None),
        Limits(read=inf, doubt=inf, hold=inf, hold_by_sieve=inf, blend=_BLEND[language]),
    )
    weigher = tuned(untuned, essays, language)
    limits_file(language).write_text(f"{weigher.limits.model_dump_json()}\n")
    held: dict[str, list[bool]] = {}
    for case in written_cases(language, "tuning"):
        name = "Disclosures" if case.tells_of_danger else "Harmless"
        held.setdefault(name, []).append(bool(weigher.alarming(_passages(case.text, language))))
    rows = [[name, sum(some), len(some)] for name, some in held.items()]
    print(markdown(["Tuning cases", "Held", "Of"], rows))
