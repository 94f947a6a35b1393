"""PERSUADE's argument elements word by word, and how well a map agrees with them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from lab.corpora import Rated
from lab.reader.lessons import UNKNOWN
from scoring.feedback import Element
from scoring.reader.heads import KINDS, QUALITIES
from scoring.reader.pieces import Integers

_WORD = re.compile(r"\S+")
_RATERS_QUALITIES = ("Ineffective", "Adequate", "Effective")


@dataclass(frozen=True, eq=False)
class Annotated:
    """Each has an entry for every word of an essay."""

    starts: Integers
    kinds: Integers
    elements: Integers
    qualities: Integers


Mapped = tuple[Annotated, Sequence[Element]]


def annotated(corpora: Path, essays: Sequence[Rated]) -> list[Annotated]:
    """Filling in placeholders moves characters but not words, so labels travel by word."""
    options = {"dtype": {"essay_id_comp": str}, "index_col": "essay_id_comp"}
    originals = pd.read_csv(corpora / "persuade/essays.csv.gz", **options).full_text
    given = defaultdict(list)
    for key, *element in pd.read_csv(corpora / "persuade/elements.csv.gz", **options).itertuples():
        given[key].append(element)

    found = []
    for essay in essays:
        middles = np.array([sum(w.span()) // 2 for w in _WORD.finditer(originals[essay.key])])
        labels = np.tile([len(KINDS), UNKNOWN, UNKNOWN], (len(middles), 1))
        for index, name, start, end, rating in given[essay.key]:
            kind = KINDS.index(name.lower().replace("concluding statement", "conclusion"))
            quality = _RATERS_QUALITIES.index(rating) if isinstance(rating, str) else UNKNOWN
            labels[(start <= middles) & (middles < end)] = kind, index, quality
        starts = np.array([word.start() for word in _WORD.finditer(essay.text)])
        found.append(Annotated(starts, *labels.T))
    return found


def word_f1(essays: Sequence[Mapped]) -> list[float]:
    """For each kind."""
    truths = np.concatenate([truth.kinds for truth, _ in essays])
    ours = np.concatenate([_by_word(*essay)[:, 0] for essay in essays])
    return list(f1_score(truths, ours, labels=range(len(KINDS)), average=None, zero_division=0))


def quality_f1(essays: Sequence[Mapped]) -> list[float]:
    """For each quality. A rater's span gets the quality that the map gives most of its words."""
    pairs = []
    for truth, elements in essays:
        ours = _by_word(truth, elements)[:, 1]
        for element in np.unique(truth.elements[truth.qualities >= 0]):
            inside = truth.elements == element
            votes = np.bincount(ours[inside & (ours >= 0)], minlength=len(QUALITIES))
            pairs.append((truth.qualities[inside][0], votes.argmax()))
    return list(
        f1_score(
            *zip(*pairs, strict=True), labels=range(len(QUALITIES)), average=None, zero_division=0
        )
    )


def _by_word(truth: Annotated, elements: Sequence[Element]) -> Integers:
    labels = np.tile([len(KINDS), UNKNOWN], (len(truth.starts), 1))
    for element in elements:
        first, last = np.searchsorted(truth.starts, [element.start, element.end])
        labels[first:last] = KINDS.index(element.kind), QUALITIES.index(element.quality or "weak")
    return labels
