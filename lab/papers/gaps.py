"""GAPS (Do et al., 2025): trait scores on an unseen prompt, from an essay and its correction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, count
from typing import Any

import pandas as pd
import torch
from torch import Tensor

from lab.papers.gaps_network import GAP, GapsNetwork
from lab.papers.groups import DECLARED, LOHMANN_GROUPS
from lab.papers.splits import Split
from lab.papers.training import Schedule, fit, squared_error
from lab.traits.additive import Array

# The control must learn nothing of the corrections through its features.
_FEATURES = [name for name in DECLARED if name not in LOHMANN_GROUPS["errors"]]
_MOST_SENTENCES, _MOST_WORDS = 50, 50
_ALIKE, _SIMILARITY_SHARE = 0.7, 0.3
_SCHEDULE = Schedule(2e-3, batch_size=32, epochs=5, patience=5)
_Text = tuple[Tensor, Tensor]  # its tags end to end, and each sentence's length


@dataclass(frozen=True)
class Gaps:
    texts: Sequence[str]  # columns of tags, the essay's own first
    trait_similarity: bool = False
    schedule: Schedule = _SCHEDULE

    def __call__(self, split: Split) -> Array:
        table = pd.concat(split.parts, ignore_index=True)
        features = torch.tensor(_within_prompt(table), dtype=torch.float32)
        numbers: dict[str, int] = defaultdict(count(1).__next__)
        columns = [[_numbered(text, numbers) for text in table[name]] for name in self.texts]

        def batch(rows: list[int]) -> tuple[Any, ...]:
            return features[rows], *(_packed([texts[row] for row in rows]) for texts in columns)

        return fit(
            lambda: GapsNetwork(len(numbers) + 1, len(columns), len(_FEATURES), len(split.traits)),
            split,
            batch,
            self.schedule,
            _with_similarity(split) if self.trait_similarity else squared_error,
        ).on_test


def _within_prompt(table: pd.DataFrame) -> Array:
    """Each prompt's features run from 0 to 1, the unmarked target's too (Ridley et al., 2021)."""
    prompts = table.groupby("prompt")[_FEATURES]
    low, high = prompts.transform("min"), prompts.transform("max")
    shares = ((table[_FEATURES] - low) / (high - low)).fillna(0).to_numpy(float)
    # One shift and scale for all the prompts adds nothing, but lets a few epochs do the work.
    return 0.3 * (shares - shares.mean(axis=0)) / (shares.std(axis=0) + 0.02)


def _numbered(sentences: Sequence[Sequence[str]], numbers: dict[str, int]) -> _Text:
    pieces = [
        [numbers[tag] for tag in sentence[start : start + _MOST_WORDS]]
        for sentence in sentences or [["empty"]]
        for start in range(0, len(sentence), _MOST_WORDS)
    ][:_MOST_SENTENCES]
    ids = [number for piece in pieces for number in (*piece, *[0] * GAP)]
    return torch.tensor(ids), torch.tensor([len(piece) for piece in pieces])


def _packed(texts: Sequence[_Text]) -> tuple[Tensor, Tensor, Tensor]:
    ids, lengths = zip(*texts, strict=True)
    joined = torch.cat(ids)
    # Few distinct lengths let torch reuse its kernels.
    padded = torch.nn.functional.pad(joined, (0, -len(joined) % 512))
    return padded, torch.cat(lengths), torch.tensor([len(each) for each in lengths])


def _with_similarity(split: Split) -> Any:
    """A loss that also draws together the scores of traits that raters mark alike."""
    likeness = pd.DataFrame(split.shares(split.train)).corr().to_numpy()
    traits = [index for index, trait in enumerate(split.traits) if trait != "overall"]
    pairs = [pair for pair in combinations(traits, 2) if likeness[pair] >= _ALIKE]
    first, second = torch.tensor(pairs, dtype=torch.long).reshape(-1, 2).T

    def loss(shares: Tensor, targets: Tensor) -> Tensor:
        both = ~(targets[:, first] + targets[:, second]).isnan()
        alike = torch.cosine_similarity(shares[:, first] * both, shares[:, second] * both, dim=0)
        apart = ((1 - alike) * both.any(dim=0)).sum() / max(1, len(pairs))
        return torch.lerp(squared_error(shares, targets), apart, _SIMILARITY_SHARE)

    return loss
