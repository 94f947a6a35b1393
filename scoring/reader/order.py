"""How likely it is that an essay's sentences stand in chance's order.

The reader alone misses this in clean writing, so its verdict is weighed with signs that compare
the essay with shuffles of itself.
"""

import numpy as np
from numpy.typing import NDArray

from scoring.feedback import Value
from scoring.text.essay import Essay
from scoring.vectors import Numbers

FEWEST_TO_ORDER = 8  # sentences; fewer can fall in any order by chance
_MOST_ORDERED = 300  # sentences, since the pairs grow with the square


class OrderModel(Value):
    # Each reads a sentence's vector: how late in an essay it tends to stand, and whether it opens.
    lateness: tuple[float, ...]
    opening: tuple[float, ...]
    weights: tuple[float, ...] = ()
    bias: float = 0.0

    def signs(self, essay: Essay) -> Numbers:
        """The first four are in standard deviations above a shuffle."""
        vectors = essay.vectors[:_MOST_ORDERED]
        paragraph = np.array([sentence.paragraph for sentence in essay.sentences[:_MOST_ORDERED]])
        count, likeness = len(vectors), vectors @ vectors.T
        others = ~np.eye(count, dtype=bool)
        typical = (likeness * others).sum(axis=1) / (count - 1)
        excess = np.zeros((count, count))
        excess[others] = _standard((likeness - typical[:, None] - typical)[others])
        together = others & (paragraph[:, None] == paragraph)
        return np.array(
            [
                np.diagonal(excess, 1).sum() / np.sqrt(count - 1),
                excess[together].sum() / np.sqrt(2 * together.sum() + 1),
                _standard(vectors @ self.lateness) @ _standard(np.arange(count)) / np.sqrt(count),
                _standard(vectors @ self.opening)[0],
                np.sqrt(count),  # a long honest essay shows more of each sign
                together.any() and not together[others].all(),  # one block cannot show the second
                essay.appraisal.muddled,
            ]
        )

    def disorder(self, essay: Essay) -> float:
        """Log-odds, from even ones."""
        if len(essay.sentences) < FEWEST_TO_ORDER:
            return -np.inf
        return float(self.signs(essay) @ self.weights + self.bias)


def _standard(values: NDArray[np.number]) -> Numbers:
    return np.asarray((values - values.mean()) / (values.std() + 1e-9), np.float64)
