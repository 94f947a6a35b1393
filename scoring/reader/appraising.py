"""Gathers the reader's verdicts on pieces into sentences, elements and marks."""

import numpy as np
from scipy.special import expit, softmax

from scoring.appraisal import Appraisal
from scoring.reader.elements import find_elements
from scoring.reader.heads import MARKS, OF_IDEAS, OWN, Verdicts, marks_of
from scoring.reader.limits import Limits
from scoring.reader.runtime import Perusal
from scoring.text.document import Document
from scoring.vectors import Vectors


def appraise(
    document: Document, perusal: Perusal, expected_words: int, limits: Limits
) -> Appraisal:
    verdicts, places = Verdicts.of(perusal.outputs), perusal.pieces.places
    # What the reader takes for a stray is often a good essay's next reason. So it counts, unless
    # the detector agrees, and then the essay is read again without it.
    verdicts = verdicts._replace(adds=np.maximum(verdicts.adds, verdicts.strays))
    rows = np.searchsorted([sentence.start for sentence in document.sentences[1:]], places, "right")
    own = (perusal.pieces.origins == OWN).astype(np.float32)
    weights = expit(verdicts.adds) * own

    def total(values: Vectors) -> Vectors:
        return np.bincount(rows, values, len(document.sentences)).astype(np.float32)

    def mean(values: Vectors, by: Vectors) -> Vectors:
        return total(values * by) / (total(by) + np.float32(1e-6))

    every = np.ones_like(own)

    def marks(worth: Vectors) -> dict[str, float]:
        found = marks_of(verdicts._replace(worth=worth), own, expected_words, perusal.rates, np)
        # Fine words that say nothing are no proof of good language, so they count as ordinary.
        found *= [1 if mark in OF_IDEAS else weights.sum() / (own.sum() + 1) for mark in MARKS]
        return dict(zip(MARKS, found.tolist(), strict=True))

    return Appraisal(
        elements=tuple(find_elements(document.plain, perusal.pieces, verdicts, limits)),
        roles=np.column_stack([mean(kind, every) for kind in softmax(verdicts.kinds, axis=1).T]),
        adds=mean(expit(verdicts.adds), own),
        strays=mean(expit(verdicts.strays), own),
        nonsense=mean(expit(verdicts.nonsense), own),
        substance=mean(weights, every)
        * np.array([len(s.words) for s in document.sentences], np.float32),
        worth={m: mean(worth, weights) for m, worth in zip(MARKS, verdicts.worth.T, strict=True)},
        marks=marks(verdicts.worth),
        for_amount=marks(0 * verdicts.worth),
        expected_words=expected_words,
        answers=float(verdicts.answers @ own / (own.sum() + 1)),
        muddled=float(verdicts.muddled @ own / (own.sum() + 1)),
    )
