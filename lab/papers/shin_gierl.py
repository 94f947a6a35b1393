"""Shin & Gierl (2021): an SVM on Coh-Metrix indices, and a convolutional classifier."""

from dataclasses import dataclass

import numpy as np
import torch
from sklearn.svm import SVC
from torch import Tensor, nn

from lab.papers.groups import DECLARED, LOHMANN_GROUPS
from lab.papers.lohmann import standardised
from lab.papers.splits import Split
from lab.papers.training import Schedule, fit
from lab.traits.additive import Array
from scoring.vectors import Vectors

# Coh-Metrix measures cohesion, length, readability, words and syntax, and counts no errors.
_INDICES = [name for name in DECLARED if name not in LOHMANN_GROUPS["errors"]]
_FILTERS, _KERNEL, _POOL, _UNITS = 50, 3, 3, 100
_SCHEDULE = Schedule(2e-3, batch_size=32, epochs=20, patience=4)


def svm(split: Split) -> Array:
    train, dev, test = standardised(split, _INDICES)
    marks, classes = np.unique(split.shares(split.train), return_inverse=True, axis=0)
    models = (SVC(C=c, kernel="poly", degree=1).fit(train, classes) for c in (1, 4, 16))
    best = max(models, key=lambda m: split.agreement(split.dev, marks[m.predict(dev)]).qwk.mean())
    return marks[best.predict(test)]


class _Convolutions(nn.Module):
    def __init__(self, vectors: Vectors, places: int, classes: int) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(torch.tensor(vectors / vectors.std()))
        layers: list[nn.Module] = [nn.Dropout1d(0.2)]
        for width in (vectors.shape[1], _FILTERS, _FILTERS):
            convolution = nn.Conv1d(width, _FILTERS, _KERNEL, padding="same")
            layers += [convolution, nn.MaxPool1d(_POOL), nn.ReLU()]
        self.layers = nn.Sequential(
            *layers,
            nn.AdaptiveAvgPool1d(places),
            nn.Flatten(),
            nn.Linear(_FILTERS * places, _UNITS),
            nn.ReLU(),
            nn.Dropout(0.2),
            nn.Linear(_UNITS, classes),
        )

    def forward(self, ids: Tensor) -> Tensor:
        return self.layers(self.words(ids).transpose(1, 2))


@dataclass(frozen=True)
class Cnn:
    vectors: Vectors
    schedule: Schedule = _SCHEDULE
    averaged: bool = False  # over the essay, where the paper keeps a weight for every place

    def __call__(self, split: Split) -> Array:
        # Padding to the one longest essay would double the work.
        length = max(_POOL**3, int(split.train.word_ids.map(len).quantile(0.97)))
        places = 1 if self.averaged else length // _POOL**3
        essays = (essay[:length] for part in split.parts for essay in part.word_ids)
        ids = torch.tensor([essay + [0] * (length - len(essay)) for essay in essays])
        marks = torch.tensor(np.unique(split.shares(split.train)), dtype=torch.float32)

        def loss(logits: Tensor, shares: Tensor) -> Tensor:
            return nn.functional.cross_entropy(logits, (shares - marks).abs().argmin(dim=1))

        return fit(
            lambda: _Convolutions(self.vectors, places, len(marks)),
            split,
            lambda rows: (ids[rows],),
            self.schedule,
            loss,
            lambda logits: logits.softmax(dim=1) @ marks[:, None],
        ).on_test
