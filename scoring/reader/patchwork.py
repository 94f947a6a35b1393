"""The signs that a text is a string of sentences from different essays.

Each sentence makes sense, so the reader often passes them.
"""

import numpy as np
from scipy.special import logit

from scoring.text.essay import Essay
from scoring.vectors import Numbers


def patchwork_signs(essay: Essay, disorder: float) -> Numbers:
    vectors, rows = essay.vectors, list(essay.rows)
    count = len(vectors)
    any_two = (np.square(vectors.sum(axis=0)).sum() - count) / (count * (count - 1))
    doubts = (essay.appraisal.nonsense[rows], essay.appraisal.strays[rows])
    return np.array(
        [
            (vectors[1:] * vectors[:-1]).sum(axis=1).mean(),
            any_two,
            *(logit(each.clip(1e-3, 1 - 1e-3)).mean() for each in doubts),
            disorder,
        ]
    )
