"""The BERTopic model as it is served: a centroid for each topic, so that nothing heavy loads."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from scoring.vectors import Vectors, unit

_SHARPNESS = 12.0


@dataclass(frozen=True, eq=False)
class Topics:
    centroids: Vectors
    common: Vectors  # orthonormal directions of what all school writing shares
    centre: Vectors
    axes: Vectors  # principal components, which shorten an embedding for the MLP

    @classmethod
    def load(cls, folder: Path, language: str) -> "Topics":
        return cls(**load_file(folder / f"{language}-topics.safetensors"))

    def save(self, folder: Path, language: str) -> None:
        arrays = {name: np.ascontiguousarray(a, np.float32) for name, a in asdict(self).items()}
        save_file(arrays, folder / f"{language}-topics.safetensors")

    def mixture(self, meaning: Vectors) -> Vectors:
        odds = np.exp(_SHARPNESS * self.centroids @ meaning)
        return np.asarray(odds / odds.sum())

    def distinctive(self, vectors: Vectors) -> Vectors:
        return unit(vectors - vectors @ self.common.T @ self.common)

    def shorten(self, meaning: Vectors) -> Vectors:
        return self.axes @ (meaning - self.centre)
