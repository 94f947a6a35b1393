"""Showings as padded tensors, and what the network makes of them."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from lab.reader.lessons import UNKNOWN, Showing
from scoring.reader.heads import OWN, PADDING, PIECES_A_WORD, Verdicts, marks_of
from scoring.reader.network import ReaderNetwork

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles afresh for every shape
_ROUNDED_TO = 32  # so that the matrix library meets few shapes


class Batch:
    def __init__(self, network: ReaderNetwork, shown: Sequence[Showing]) -> None:
        self._shown = shown
        origins, expected = self.padded("origins", PADDING), self.column("expected_words")[:, None]
        with torch.autocast(DEVICE, torch.bfloat16):
            self.verdicts = Verdicts.of(_outputs(network, self.padded("ids", 0), origins))
        self.own = origins == OWN
        self.marks: Tensor = marks_of(self.verdicts, self.own, expected, network.rates, torch)
        self.length = ((self.own.sum(1, keepdim=True) + 1) / (PIECES_A_WORD * expected)).log()

    def column(self, name: str) -> Tensor:
        values = np.array([getattr(showing, name) for showing in self._shown], np.float32)
        return torch.from_numpy(values).to(DEVICE, non_blocking=True)

    def padded(self, name: str, value: int = UNKNOWN) -> Tensor:
        rows = [torch.from_numpy(getattr(each, name).astype(np.int64)) for each in self._shown]
        longest = _rounded(max(map(len, rows)))
        padded = pad_sequence([*rows, rows[0].new_zeros(longest, *rows[0].shape[1:])], True, value)
        return padded[:-1].to(DEVICE, non_blocking=True)


def _outputs(network: ReaderNetwork, ids: Tensor, origins: Tensor) -> Tensor:
    """A CPU pays for padding in full, so it reads one showing at a time."""
    if DEVICE == "cuda":
        together: Tensor = network(ids, origins)
        return together
    sizes = map(_rounded, (origins != PADDING).sum(1).tolist())
    rows = [network(ids[None, i, :size], origins[None, i, :size]) for i, size in enumerate(sizes)]
    return pad_sequence([row[0] for row in rows], batch_first=True)


def _rounded(pieces: int) -> int:
    return -(-pieces // _ROUNDED_TO) * _ROUNDED_TO
