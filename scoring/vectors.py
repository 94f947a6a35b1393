"""What the encoders give: vectors for sentences, and the tagger's reading of each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Numbers = NDArray[np.float64]


def unit(vectors: Vectors | Numbers) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return (vectors / np.maximum(lengths, 1e-9)).astype(np.float32)


@dataclass(frozen=True)
class Reading:
    """Probabilities for one sentence. Gap `i` lies before word `i`; the last follows the end."""

    actions: Vectors
    cases: Vectors
    replacements: dict[int, dict[str, float]]  # given that the word is replaced
    insertions: dict[int, tuple[str, float]]
