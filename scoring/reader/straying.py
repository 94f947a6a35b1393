"""The signs that a sentence belongs to another essay.

The reader misses strays on subjects that it never met, and likeness alone takes a personal story
for one. So a small network weighs the two.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from scoring.appraisal import Appraisal
from scoring.text.document import Document
from scoring.vectors import Numbers, Vectors

_NEAR, _SURROUNDINGS = 2, 8  # sentences on each side
_MOST_JUDGED = 1500  # sentences, since the pairs grow with the square


def stray_signs(document: Document, appraisal: Appraisal, prompt: Vectors) -> Numbers:
    """A row a sentence. `prompt` is its vector."""
    sentences, vectors = document.sentences[:_MOST_JUDGED], document.vectors[:_MOST_JUDGED]
    count, paragraph = len(sentences), np.array([s.paragraph for s in sentences])
    words = np.array([len(s.words) + 1 for s in sentences])
    ahead = np.arange(count) - np.arange(count)[:, None]
    together = paragraph[:, None] == paragraph
    near, around = (together & (abs(ahead) <= reach) for reach in (_NEAR, _SURROUNDINGS))

    def gist(chosen: NDArray[np.number] | NDArray[np.bool_]) -> Numbers:
        total = (chosen * np.sqrt(words)) @ vectors
        return np.asarray(total / (np.linalg.norm(total, axis=-1, keepdims=True) + 1e-9))

    stray, adds = (
        logit(each[:count].clip(1e-4, 1 - 1e-4)) for each in (appraisal.strays, appraisal.adds)
    )
    gists, asked = (gist(near), gist(around)), gist(near) @ prompt
    anchor = asked.clip(0.01) ** 3 * expit(-stray)  # how surely each is the essay's own
    others = [gist(~around * by) for by in (anchor, np.arange(count) < 3, ahead > 0, ahead < 0)]
    passages = (ahead == 0, near, around, ahead >= 0)
    return np.column_stack(
        [
            *(each @ (words * stray) / (each @ words) for each in passages),
            near @ (words * adds) / (near @ words),
            *(gist(each) @ prompt for each in passages),
            *((own * other).sum(axis=1) for own in gists for other in others),
            gists[1] @ gist(anchor),
            gists[1] @ gist(np.arange(count) >= count - 2),
            np.full(count, asked.max()),
            np.log(around @ words),
            np.arange(count) / count,
        ]
    )
