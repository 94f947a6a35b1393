"""The signs that a sentence belongs to another essay.

The reader misses strays on subjects that it never met, and likeness alone takes a personal story
for one. So a small network weighs the two.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from scoring.appraisal import Appraisal
from scoring.reader.heads import KINDS
from scoring.text.document import Document, Sentence
from scoring.vectors import Numbers, Vectors, unit

_NEAR, _SURROUNDINGS = 2, 8  # sentences on each side
_FEWEST_BEFORE = 60  # words
_MOST_JUDGED = 1500  # sentences, since the pairs grow with the square


def stray_signs(document: Document, appraisal: Appraisal, prompt: Vectors) -> Numbers:
    """A row a sentence. `prompt` is its vector."""
    sentences, vectors = document.sentences[:_MOST_JUDGED], document.vectors[:_MOST_JUDGED]
    count, paragraph = len(sentences), np.array([s.paragraph for s in sentences])
    words = np.array([len(s.words) + 1 for s in sentences])
    ahead = np.arange(count) - np.arange(count)[:, None]
    together = paragraph[:, None] == paragraph
    near, around = (together & (abs(ahead) <= reach) for reach in (_NEAR, _SURROUNDINGS))

    def gist(chosen: NDArray[np.number] | NDArray[np.bool_]) -> Vectors:
        return unit((chosen * np.sqrt(words)) @ vectors)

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
            *_at_the_sharpest_turn(vectors * np.sqrt(words)[:, None], words, paragraph, prompt),
            *_by_roles(appraisal.roles[:count], near),
            _share_said_before(sentences, around),
            np.log(around @ words),
            np.arange(count) / count,
        ]
    )


def _at_the_sharpest_turn(
    weighted: Numbers, words: NDArray[np.int64], paragraph: NDArray[np.int64], prompt: Vectors
) -> list[Numbers]:
    """Of the paragraph breaks so far, the one where the text before is least like all after."""
    before = weighted.cumsum(axis=0) - weighted
    before, after = (unit(side) for side in (before, weighted.sum(axis=0) - before))
    is_a_turn = (np.diff(paragraph, prepend=0) > 0) & (words.cumsum() - words >= _FEWEST_BEFORE)
    likeness = np.where(is_a_turn, (before * after).sum(axis=1), 1.0)
    least = np.minimum.accumulate(likeness)
    turn = np.maximum.accumulate(np.where(likeness == least, np.arange(len(least)), 0))
    drift = is_a_turn * ((before - after) @ prompt)
    is_like = (unit(weighted) * (after[turn] - before[turn])).sum(axis=1) * is_a_turn[turn]
    return [least, drift[turn], is_like, np.log(words[::-1].cumsum()[::-1])[turn]]


def _by_roles(roles: Vectors, near: NDArray[np.bool_]) -> list[Numbers]:
    """An appended essay comes after a conclusion, and opens anew."""
    closes, opens = (
        near @ roles[:, [KINDS.index(kind) for kind in kinds]].sum(axis=1) / near.sum(axis=1)
        for kinds in (("conclusion",), ("lead", "position"))
    )
    has_closed = np.maximum.accumulate(closes)
    return [has_closed, has_closed - closes, np.maximum.accumulate(has_closed * opens)]


def _share_said_before(sentences: Sequence[Sentence], around: NDArray[np.bool_]) -> Numbers:
    """Of the passage's own words, those that the essay's opening third also has."""
    terms = [{word.lemma for word in s.words if not word.is_stop} for s in sentences]
    opening = set().union(*terms[: len(terms) // 3 + 1])
    shared, every = np.array([(len(own & opening), len(own)) for own in terms]).T
    return np.asarray(around @ shared / (around @ every + 1))
