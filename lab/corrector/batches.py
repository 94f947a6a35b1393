"""Endless batches from a mixture of sources, with errors planted afresh each time."""

import os
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from lab.corrector.planting import Planter, run_together, wants_run_on
from lab.corrector.tagged import Tagged
from scoring.encoders.tagger.labels import ACTIONS, CASES, RARE_INSERTION, encode

UNKNOWN, PADDING = -1, -2  # in place of a label
PAD_PIECE = 1
_LONGEST = 110  # pieces
_SORTED_TOGETHER = 6000  # sentences
WORKERS = max(0, min(13, (os.cpu_count() or 1) - 2))


class Batch(NamedTuple):
    ids: Tensor
    positions: Tensor
    actions: Tensor
    cases: Tensor
    gaps: Tensor
    replaced: Tensor  # the words with a known replacement, numbered through the whole batch
    replacements: Tensor

    @property
    def labels(self) -> tuple[Tensor, Tensor, Tensor]:
        return self.actions, self.cases, self.gaps

    def on(self, device: torch.device) -> "Batch":
        return Batch(*(part.to(device, non_blocking=True) for part in self))


@dataclass(frozen=True)
class Source:
    sentences: Sequence[Any]
    as_tagged: Callable[[Any], list[Tagged]]
    share: float
    rates: tuple[float, ...]  # of planting; each sentence draws one


class Batcher:
    def __init__(self, tokenizer: Tokenizer, words: Mapping[str, Sequence[str]]) -> None:
        self._tokenizer = tokenizer
        self._replacements = {word: index for index, word in enumerate(words["replacements"])}
        self._actions, self._cases, self._insertions = (
            {None: UNKNOWN} | {name: index for index, name in enumerate(names)}
            for names in (ACTIONS, CASES, words["insertions"])
        )

    def length(self, sentence: list[Tagged]) -> int:
        return len(self._encode(sentence)[0])

    def __call__(self, sentences: Sequence[list[Tagged]]) -> Batch:
        rare = self._insertions[RARE_INSERTION]
        ids, positions = zip(*map(self._encode, sentences), strict=True)
        width = max(map(len, sentences)) - 1
        named = [
            (row * width + column, self._replacements[word.replacement])
            for row, sentence in enumerate(sentences)
            for column, word in enumerate(sentence)
            if word.replacement in self._replacements
        ]
        return Batch(
            _padded(ids, PAD_PIECE),
            _padded(positions, 0),
            _padded([[self._actions[w.action] for w in s[:-1]] for s in sentences], PADDING),
            _padded([[self._cases[w.case] for w in s[:-1]] for s in sentences], PADDING),
            _padded([[self._insertions.get(w.gap, rare) for w in s] for s in sentences], PADDING),
            *torch.tensor(named, dtype=torch.int64).reshape(-1, 2).T.contiguous(),
        )

    def _encode(self, sentence: list[Tagged]) -> tuple[list[int], list[int]]:
        return encode(self._tokenizer, [word.word for word in sentence[:-1]])


@dataclass(eq=False)
class Mixture(IterableDataset[Batch]):
    sources: Sequence[Source]
    planter: Planter
    batcher: Batcher
    pieces_a_batch: int

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        part = slice(worker.id, None, worker.num_workers) if worker else slice(None)
        rng = random.Random(torch.initial_seed())
        streams = [self._planted(source, part, rng) for source in self.sources]
        shares = [source.share for source in self.sources]
        while True:
            drawn = [next(stream) for stream in rng.choices(streams, shares, k=_SORTED_TOGETHER)]
            groups = self._of_one_length(drawn)
            rng.shuffle(groups)
            yield from map(self.batcher, groups)

    def loader(self) -> DataLoader[Batch]:
        return DataLoader(self, None, num_workers=WORKERS, pin_memory=torch.cuda.is_available())

    def _planted(self, source: Source, part: slice, rng: random.Random) -> Iterator[list[Tagged]]:
        rows = list(range(len(source.sentences))[part])
        for _ in count():
            rng.shuffle(rows)
            for row in rows:
                rate, words = rng.choice(source.rates), source.as_tagged(source.sentences[row])
                if row + 1 < len(source.sentences) and wants_run_on(words, rate, rng):
                    words = run_together(words, source.as_tagged(source.sentences[row + 1]), rng)
                yield self.planter.plant(words, rate, rng)

    def _of_one_length(self, sentences: Sequence[list[Tagged]]) -> list[list[list[Tagged]]]:
        """So that little is spent on padding."""
        groups: list[list[list[Tagged]]] = [[]]
        for size, row in sorted((self.batcher.length(s), row) for row, s in enumerate(sentences)):
            if size <= _LONGEST:
                if (len(groups[-1]) + 1) * size > self.pieces_a_batch:
                    groups.append([])
                groups[-1].append(sentences[row])
        return groups


def _padded(rows: Sequence[Sequence[int]], filler: int) -> Tensor:
    table = np.full((len(rows), max(map(len, rows))), filler, np.int64)
    for line, row in zip(table, rows, strict=True):
        line[: len(row)] = row
    return torch.from_numpy(table)
