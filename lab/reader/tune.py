"""Set where the reader's chances become decisions, on the essays that it was spared."""

from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from lab.cache import CachedStages
from lab.command import corpora_parser, print_table
from lab.reader.annotations import Annotated, annotated, quality_f1, word_f1
from lab.reader.scripts import spared_essays
from scoring.analysis import peruse, read
from scoring.appraisal import Appraisal
from scoring.feedback import Element, ElementKind
from scoring.reader.appraising import appraise
from scoring.reader.elements import find_elements
from scoring.reader.heads import KINDS, QUALITIES, Verdicts
from scoring.reader.limits import LIMITS_FILE, Limits
from scoring.reader.runtime import Perusal
from scoring.text.borrowing import find_borrowed, find_repeats
from scoring.text.proper import EssayProper
from scoring.text.words import plain

_SURE = 0.92  # how often "this is missing" must be right
_LIMITS_TRIED = (0.4, 0.3, 0.2, 0.15, 0.1, 0.05, 0.02)
_LEANINGS_TRIED = (-0.6, -0.3, 0.3, 0.6)
_UNSET = Limits(
    leanings=(0.0,) * (len(KINDS) + 1),
    quality_leanings=(0.0,) * len(QUALITIES),
    missing_below={},
)


@dataclass(frozen=True)
class _Read:
    proper: EssayProper
    perusal: Perusal
    appraisal: Appraisal

    def elements(self, limits: Limits) -> tuple[Element, ...]:
        text, verdicts = plain(self.proper.text), Verdicts.of(self.perusal.outputs)
        found = tuple(find_elements(text, self.perusal.pieces, verdicts, limits))
        return self.proper.in_original(found)


def _leaned(limits: Limits, name: str, essays: dict[Annotated, _Read]) -> Limits:
    """One kind or quality at a time, and only for a gain that is unlikely to be chance."""

    def merit(tried: Limits) -> float:
        found = [(truth, essay.elements(tried)) for truth, essay in essays.items()]
        return float(np.mean(word_f1(found) if name == "leanings" else quality_f1(found)))

    best = merit(limits)
    for place in range(len(getattr(limits, name))):
        before = getattr(limits, name)
        for step in _LEANINGS_TRIED:
            tried = limits.model_copy(update={name: (*before[:place], step, *before[place + 1 :])})
            if (gained := merit(tried)) > best + 0.002:
                limits, best = tried, gained
    print_table(["After setting", "Macro F1"], [[name, best]])
    return limits


def _missing_below(essays: dict[Annotated, _Read]) -> dict[ElementKind, float]:
    found = {}
    for column, kind in enumerate(KINDS):
        for limit in _LIMITS_TRIED:
            right = [
                column not in truth.kinds
                for truth, essay in essays.items()
                if essay.appraisal.roles[:, column].max() < limit
            ]
            if len(right) >= 10 and np.mean(right) >= _SURE:
                found[kind] = limit
                break
    return found


def main() -> None:
    corpora, stages = corpora_parser(__doc__).parse_args().corpora, CachedStages()
    essays = [essay for essay in spared_essays(corpora) if essay.corpus == "persuade"]
    marked = {}
    for truth, essay in zip(annotated(corpora, essays), tqdm(essays, mininterval=30), strict=True):
        proper = EssayProper.of(essay.text)
        document = read(stages, proper.text, tagged=False)
        not_own = (*find_borrowed(document.plain, essay.task), *find_repeats(document.plain))
        perusal = peruse(stages, document, essay.task, not_own)
        marked[truth] = _Read(proper, perusal, appraise(document, perusal, 1, _UNSET))

    limits = _leaned(_leaned(_UNSET, "leanings", marked), "quality_leanings", marked)
    limits = limits.model_copy(update={"missing_below": _missing_below(marked)})
    LIMITS_FILE.write_text(limits.model_dump_json(indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
