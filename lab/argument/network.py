"""Two small recurrent networks that label an essay's sentences, and their joint verdict.

Wording is cheap, so that network learns from every essay. The encoder's states are costly, so
the other learns from a sample. They make different mistakes.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from scoring.vectors import Vectors

Rows = NDArray[np.int32] | Vectors
_WIDTH = 64
_RARITY_BOOST = 0.4  # the power of a kind's rarity by which its mistakes weigh more
_WORDING_SHARE = 0.6


class Wording(nn.Module):
    def __init__(self, cue_count: int) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.randn(cue_count + 1, _WIDTH) / 50)

    def forward(self, cues: Tensor) -> Tensor:
        if not self.training:
            weights = _cue_weights(cues > 0)
            return (self.vectors[cues.long()] * weights[..., None]).sum(dim=-2)
        rows = cues.flatten(0, 1)
        weights = _cue_weights((rows > 0) & (torch.rand(rows.shape) > 0.25))
        return embedding_bag(rows, self.vectors, mode="sum", per_sample_weights=weights).unflatten(
            0, cues.shape[:2]
        )


def _cue_weights(present: Tensor) -> Tensor:
    return 2 * present / (present.sum(dim=-1, keepdim=True) + 1).sqrt()


class Meaning(nn.Module):
    def __init__(self, sample: Vectors) -> None:
        super().__init__()
        self.centre = nn.Buffer(torch.from_numpy(sample.mean(axis=0)))
        self.gain = nn.Buffer(torch.from_numpy(0.5 / (sample.std(axis=0) + 1e-6)))
        self.narrow = nn.Sequential(nn.Dropout(0.2), nn.Linear(sample.shape[1], _WIDTH))

    def forward(self, meanings: Tensor) -> Tensor:
        return self.narrow((meanings - self.centre) * self.gain)


class Labeller(nn.Module):
    def __init__(self, reader: nn.Module, layout_width: int, kinds: int) -> None:
        super().__init__()
        self.reader = reader
        self.place = nn.Linear(layout_width, _WIDTH)
        self.context = nn.GRU(_WIDTH, _WIDTH, batch_first=True, bidirectional=True)
        self.classify = nn.Sequential(nn.Dropout(0.2), nn.Linear(3 * _WIDTH, kinds))

    def forward(self, sentences: Tensor, layout: Tensor) -> Tensor:
        alone = nn.functional.gelu(self.reader(sentences) + self.place(layout))
        return self.classify(torch.cat([alone, self.context(alone)[0]], dim=-1)).log_softmax(dim=-1)


class Joint(nn.Module):
    def __init__(self, wording: Labeller, meaning: Labeller) -> None:
        super().__init__()
        self.wording, self.meaning = wording, meaning

    def forward(self, cues: Tensor, layout: Tensor, meanings: Tensor) -> Tensor:
        by_wording, by_meaning = self.wording(cues, layout), self.meaning(meanings, layout)
        return (_WORDING_SHARE * by_wording + (1 - _WORDING_SHARE) * by_meaning).softmax(dim=-1)

    def chances(self, *inputs: Rows) -> Vectors:
        with torch.no_grad():
            return self(*(torch.from_numpy(rows)[None] for rows in inputs))[0].numpy()

    def export(self, path: Path, *example: Rows) -> None:
        names = ["cues", "layout", "meanings"]
        torch.onnx.export(
            self.eval(),
            tuple(torch.from_numpy(rows)[None] for rows in example),
            path,
            input_names=names,
            dynamic_axes={name: {1: "count"} for name in names},
            dynamo=False,
        )


def fit_labeller(
    reader: nn.Module,
    essays: Sequence[tuple[Rows, Vectors, Vectors]],
    epochs: int,
    batch_size: int,
    rate: float,
) -> Labeller:
    """An essay is its sentences, their layout, and each one's count of words of each kind."""
    totals = torch.from_numpy(np.concatenate([words for *_, words in essays]).sum(axis=0))
    boost = (totals.mean() / totals.clamp(min=1)) ** _RARITY_BOOST
    network = Labeller(reader, essays[0][1].shape[1], len(totals))

    rng, batches = random.Random(0), []
    for _ in range(epochs):
        # Essays with equally many sentences share a batch, so there is no padding to read.
        by_count: dict[int, list[int]] = {}
        for index in rng.sample(range(len(essays)), len(essays)):
            by_count.setdefault(len(essays[index][0]), []).append(index)
        epoch = [
            same[i : i + batch_size]
            for same in by_count.values()
            for i in range(0, len(same), batch_size)
        ]
        batches += rng.sample(epoch, len(epoch))

    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, len(batches), pct_start=0.1)
    for batch in batches:
        columns = zip(*(essays[index] for index in batch), strict=True)
        sentences, layout, words = (torch.from_numpy(np.stack(column)) for column in columns)
        (-(words * boost * network(sentences, layout)).sum() / (400 * batch_size)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return network.eval()
