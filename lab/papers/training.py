"""One training loop for the papers' networks: Adam, keeping the epoch that is best on dev."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from lab.papers.splits import Split
from lab.traits.additive import Array

Batcher = Callable[[list[int]], tuple[Tensor, ...]]  # from row numbers to the network's inputs


class Schedule(NamedTuple):
    rate: float
    batch_size: int
    epochs: int
    patience: int


@dataclass(frozen=True)
class Fitted:
    on_dev: float  # mean QWK
    on_test: Array


def squared_error(shares: Tensor, targets: Tensor) -> Tensor:
    """Over the traits that each essay was marked on."""
    marked = ~targets.isnan()
    return (shares[marked] - targets[marked]).square().mean()


def fit(
    build: Callable[[], nn.Module],
    split: Split,
    batcher: Batcher,
    schedule: Schedule,
    loss: Callable[[Tensor, Tensor], Tensor] = squared_error,
    as_shares: Callable[[Tensor], Tensor] = lambda outputs: outputs,
) -> Fitted:
    """The batcher's rows are the training essays, then dev's, then test's."""
    torch.manual_seed(0)
    network, targets = build(), torch.tensor(split.shares(split.train), dtype=torch.float32)
    sizes = [len(part) for part in split.parts]
    _, dev, test = torch.arange(sum(sizes)).split(sizes)

    @torch.no_grad()
    def predict(rows: Tensor) -> Array:
        outputs = [network.eval()(*batcher(batch.tolist())) for batch in rows.split(128)]
        return np.asarray(as_shares(torch.cat(outputs)).numpy(), float)

    optimizer = torch.optim.Adam(network.parameters(), schedule.rate, fused=True)
    best, best_epoch, weights = -np.inf, 0, {}
    for epoch in range(schedule.epochs):
        network.train()
        for batch in torch.randperm(len(targets)).split(schedule.batch_size):
            loss(network(*batcher(batch.tolist())), targets[batch]).backward()
            optimizer.step()
            optimizer.zero_grad()
        on_dev = split.agreement(split.dev, predict(dev)).qwk.mean()
        if on_dev > best:
            best, best_epoch = on_dev, epoch
            weights = {name: value.clone() for name, value in network.state_dict().items()}
        elif epoch - best_epoch >= schedule.patience:
            break
    network.load_state_dict(weights)
    return Fitted(best, predict(test))
