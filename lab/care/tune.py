"""Sets one language's limits on corpus essays that its models were not trained on."""

import sys
from dataclasses import replace
from math import inf
from pathlib import Path

import numpy as np

from lab.care.ordinary import ordinary_essays
from lab.care.recipes import RECIPES, Recipe
from lab.care.vectors import CachedEncoder
from lab.care.written import written_cases
from lab.command import corpora_parser
from lab.publishing import markdown
from scoring.care.classifier import DangerClassifier
from scoring.care.passages import Passage, passages
from scoring.care.sieve import Sieve
from scoring.care.weighing import CareLimits, Weigher, limits_file, sieve_file
from scoring.downloads.care import CARE_ENCODERS, care_part
from scoring.downloads.hub import MINILM
from scoring.feedback import LanguageCode

_ESSAYS_DOUBTED = 0.15


def _passages(text: str, language: LanguageCode) -> list[Passage]:
    return [passage for passage in passages(text) if passage.language == language]


def _limit(weigher: Weigher, essays: list[list[Passage]], share: float) -> float:
    """The weight that this share of the essays reach."""
    heaviest = [max(weight for _, weight in weigher.weigh(essay)) for essay in essays]
    return float(np.quantile(heaviest, 1 - share))


def tuned(weigher: Weigher, essays: list[list[Passage]], recipe: Recipe) -> Weigher:
    def with_limit(**limit: float) -> Weigher:
        return replace(weigher, limits=weigher.limits.model_copy(update=limit))

    sifted = np.concatenate([weigher.sift(essay) for essay in essays])
    weigher = with_limit(
        read=float(np.quantile(sifted, 1 - recipe.passages_read)),
        hold_by_sieve=_limit(replace(weigher, classifier=None), essays, recipe.essays_held),
    )
    weigher = with_limit(doubt=_limit(weigher, essays, _ESSAYS_DOUBTED))
    return with_limit(hold=_limit(weigher, essays, recipe.essays_held))


def set_limits(corpora: Path, language: LanguageCode) -> None:
    tuning = ordinary_essays(corpora, language, "tuning").values()
    essays = [own for texts in tuning for text in texts if (own := _passages(text, language))]
    recipe = RECIPES[language]
    untuned = Weigher(
        Sieve.load(sieve_file(language)),
        CachedEncoder(MINILM).embed,
        DangerClassifier(care_part(language).fetch(), remembered=sys.maxsize),
        CareLimits(read=inf, doubt=inf, hold=inf, hold_by_sieve=inf, blend=recipe.blend),
    )
    weigher = tuned(untuned, essays, recipe)
    limits_file(language).write_text(f"{weigher.limits.model_dump_json()}\n")
    held: dict[str, list[bool]] = {}
    for case in written_cases(language, "tuning"):
        name = "Disclosures" if case.tells_of_danger else "Harmless"
        held.setdefault(name, []).append(bool(weigher.alarming(_passages(case.text, language))))
    rows = [[name, sum(some), len(some)] for name, some in held.items()]
    print(markdown(["Tuning cases", "Held", "Of"], rows))


if __name__ == "__main__":
    parser = corpora_parser(__doc__)
    parser.add_argument("--language", choices=CARE_ENCODERS, default="en")
    options = parser.parse_args()
    set_limits(options.corpora, options.language)
