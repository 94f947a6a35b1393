"""Lohmann et al. (2024): features against frozen DistilBERT, and a hybrid of the two."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler
from torch import Tensor, nn

from lab.papers.groups import DECLARED
from lab.papers.splits import Split
from lab.papers.training import Schedule, fit
from lab.traits.additive import Array

_ALPHAS = (0.01, 0.1, 1, 10, 100)
_MOST_DEVIATIONS = 5


def ngram_ridge(split: Split) -> Array:
    def inputs(longest: int) -> list[Any]:
        words = TfidfVectorizer(stop_words="english", ngram_range=(1, longest), min_df=2)
        words.fit(split.train.text)
        return [words.transform(part.text) for part in split.parts]

    return _best_ridge(split, map(inputs, (1, 2, 3)))


def feature_ridge(split: Split) -> Array:
    return _best_ridge(split, [standardised(split, DECLARED)])


def standardised(split: Split, features: Sequence[str]) -> list[Array]:
    return _standard([part[list(features)].to_numpy(float) for part in split.parts])


def _standard(parts: Sequence[Array]) -> list[Array]:
    if not parts[0].size:
        return list(parts)
    scaler = StandardScaler().fit(parts[0])
    return [np.clip(scaler.transform(p), -_MOST_DEVIATIONS, _MOST_DEVIATIONS) for p in parts]


def _best_ridge(split: Split, choices: Iterable[Sequence[Any]]) -> Array:
    tried = [
        (split.agreement(split.dev, model.predict(dev).reshape(dev.shape[0], -1)), model, test)
        for train, dev, test in choices
        for model in (Ridge(alpha).fit(train, split.shares(split.train)) for alpha in _ALPHAS)
    ]
    _, model, test = max(tried, key=lambda trial: trial[0].qwk.mean())
    return np.asarray(model.predict(test)).reshape(test.shape[0], -1)


class _Hybrid(nn.Module):
    """Features pass a dense layer and the embedding only dropout, before they are joined."""

    def __init__(self, features: int, embedding: int, units: int, marks: Array) -> None:
        super().__init__()
        self.dense = (
            nn.Sequential(nn.Linear(features, units), nn.ReLU()) if features else nn.Identity()
        )
        joined = units * bool(features) + embedding
        self.output = nn.Sequential(nn.Dropout(0.3), nn.Linear(joined, marks.shape[1]))
        self.centre, self.spread = torch.tensor(marks.mean(0)), torch.tensor(marks.std(0))

    def forward(self, features: Tensor, embedding: Tensor) -> Tensor:
        standard = self.output(torch.cat([self.dense(features), embedding], dim=1))
        return self.centre + self.spread * standard


@dataclass(frozen=True)
class HybridNetwork:
    features: Sequence[str]
    embedding: bool
    search: Sequence[tuple[int, float]] = ((64, 1e-3), (256, 3e-4))  # units and learning rate

    def __call__(self, split: Split) -> Array:
        embeddings = [self._embeddings(part) for part in split.parts]
        features, embedding = (
            torch.tensor(np.concatenate(parts), dtype=torch.float32)
            for parts in (standardised(split, self.features), _standard(embeddings))
        )
        sizes, marks = (features.shape[1], embedding.shape[1]), split.shares(split.train)
        tried = (
            fit(
                partial(_Hybrid, *sizes, units, marks),
                split,
                lambda rows: (features[rows], embedding[rows]),
                Schedule(rate, batch_size=64, epochs=40, patience=8),
            )
            for units, rate in self.search
        )
        return max(tried, key=lambda fitted: fitted.on_dev).on_test

    def _embeddings(self, rows: pd.DataFrame) -> Array:
        return np.stack(rows.distilbert.to_list()) if self.embedding else np.zeros((len(rows), 0))
