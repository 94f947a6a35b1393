"""Agreement and fairness measures."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import zscore


def qwk(marks: ArrayLike, scores: ArrayLike, step: float = 1.0) -> float:
    """Quadratic weighted kappa (Cohen, 1968), with scores rounded to the raters' steps.

    With quadratic weights it equals 2 cov(h, m) / (var(h) + var(m) + (mean(h) - mean(m))²).
    """
    human = np.asarray(marks, float)
    machine = np.round(np.asarray(scores, float) / step) * step
    covariance = np.mean((human - human.mean()) * (machine - machine.mean()))
    return float(
        2 * covariance / (human.var() + machine.var() + (human.mean() - machine.mean()) ** 2)
    )


def pearson(marks: ArrayLike, scores: ArrayLike) -> float:
    return float(np.corrcoef(np.asarray(marks, float), np.asarray(scores, float))[0, 1])


def pearson_beyond(marks: ArrayLike, scores: ArrayLike, lengths: ArrayLike) -> float:
    """The partial correlation, with what the lengths explain taken out of both."""
    both, first, second = pearson(marks, scores), pearson(marks, lengths), pearson(scores, lengths)
    return (both - first * second) / float(np.sqrt((1 - first**2) * (1 - second**2)))


def standardised_differences(marks: ArrayLike, scores: ArrayLike) -> NDArray[np.float64]:
    """z(score) - z(mark) for each essay."""
    return np.asarray(zscore(scores) - zscore(marks))
