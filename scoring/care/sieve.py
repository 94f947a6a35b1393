"""A quick linear guess at which passages are worth the classifier's time."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction.text import HashingVectorizer

Scores = NDArray[np.float32]
# Hashed, so that the weights hold no corpus text. Runs of letters outlast misspelling and dialect.
_HASHED = {"n_features": 2**16, "binary": True, "alternate_sign": False, "dtype": np.float32}
_PHRASES = HashingVectorizer(token_pattern=r"\w+", ngram_range=(1, 2), **_HASHED)
_LETTERS = HashingVectorizer(analyzer="char_wb", ngram_range=(3, 4), **_HASHED)


def wording_of(texts: Sequence[str]) -> csr_matrix:
    return hstack([_PHRASES.transform(texts), _LETTERS.transform(texts)], format="csr")


@dataclass(frozen=True)
class Sieve:
    wording: Scores  # a weight for each column of `wording_of`
    meaning: Scores  # and for each of a sentence vector's; none, if it goes by wording alone

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**{name: row.astype(np.float32) for name, row in load_file(path).items()})

    def save(self, path: Path) -> None:
        save_file({name: row.astype(np.float16) for name, row in vars(self).items()}, path)

    def by_wording(self, texts: Sequence[str]) -> Scores:
        return wording_of(texts) @ self.wording
