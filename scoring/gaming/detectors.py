"""Small models on the encoder's sentence states: is it sense, and is it in order?"""

import numpy as np
from numpy.typing import NDArray

from scoring.features.cohesion import neighbour_similarity
from scoring.feedback import Value
from scoring.locations import MODELS
from scoring.text.document import Sentence
from scoring.text.essay import Essay

MODEL_FILE = MODELS / "gaming" / "model.json"
FEWEST_TO_JUDGE = 10  # sentences; fewer can fall in any order, or look unrelated, by chance
SHORTEST_JUDGED = 6  # words in a sentence
_MOST_ORDERED = 1000  # sentences, since the pairs grow with the square


class Linear(Value):
    weights: tuple[float, ...]
    bias: float

    def at(self, states: NDArray[np.float32]) -> NDArray[np.float64]:
        return np.asarray(states @ np.array(self.weights) + self.bias)


class Detectors(Value):
    """Each limit is set by how many honest essays may pass it."""

    nonsense: Linear  # above zero: word salad, or grammatical but meaningless
    position: Linear  # how far through an essay such a sentence tends to stand
    least_order: float
    least_link: float
    least_neighbour_similarity: float

    @classmethod
    def load(cls) -> "Detectors":
        return cls.model_validate_json(MODEL_FILE.read_bytes())

    def nonsense_in(self, essay: Essay) -> list[Sentence]:
        verdicts = zip(essay.sentences, self.nonsense.at(essay.states), strict=True)
        return [s for s, odds in verdicts if odds > 0 and len(s.words) >= SHORTEST_JUDGED]

    def is_unconnected(self, essay: Essay) -> bool:
        return connection(essay, self.position) < self.least_neighbour_similarity

    def is_out_of_order(self, essay: Essay) -> bool:
        enough = len(essay.sentences) >= FEWEST_TO_JUDGE
        return enough and order(essay, self.position) < self.least_order


def connection(essay: Essay, position: Linear) -> float:
    """How alike neighbours are. A story can roam, so any sign of order counts as connected."""
    if len(essay.sentences) < FEWEST_TO_JUDGE or order(essay, position) > 0:
        return 1.0
    return neighbour_similarity(essay.vectors)


def order(essay: Essay, position: Linear) -> float:
    """Log-odds, roughly, that the order is a writer's and not chance's.

    Two signs are each measured in standard deviations above a shuffle: neighbours are alike, and
    openings and endings stand where they belong. A long honest essay shows more of both.
    """
    vectors = essay.vectors[:_MOST_ORDERED]
    count, likeness = len(vectors), vectors @ vectors.T
    others = ~np.eye(count, dtype=bool)
    typical = (likeness * others).sum(axis=1) / (count - 1)
    excess = likeness - typical[:, None] - typical + typical.mean()
    flow = np.diagonal(excess, 1).mean() / (excess[others].std() + 1e-9) * np.sqrt(count - 1)
    expected = position.at(essay.states[:count])
    ramp = np.linspace(-1, 1, count)
    placed = (expected - expected.mean()) @ ramp / (expected.std() + 1e-9) / np.linalg.norm(ramp)
    sign, usual = (flow + placed) / np.sqrt(2), 0.75 * np.sqrt(count)
    return float(usual * sign - usual**2 / 2)
