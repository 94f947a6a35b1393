"""A small network that corrects the reader's verdicts from the passages around each piece.

`lab.reader.finishing` fits it last, on texts that the encoder never saw. The encoder knows its own
lessons by heart, so only other texts can show how far its verdicts are to be trusted.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from scoring.reader.heads import OUTPUTS, Verdicts

_WIDTH, _HIDDEN, _SENTENCE, _PARAGRAPH = 96, 128, 16, 48


class Finish(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.Linear(width, _WIDTH), nn.GELU())
        self.hidden = nn.Sequential(nn.Linear(6 * _WIDTH + 3, _HIDDEN), nn.GELU())
        self.head = nn.Linear(_HIDDEN, OUTPUTS)
        for weights in self.head.parameters():
            nn.init.zeros_(weights)
        moved = torch.zeros(OUTPUTS)
        reach = Verdicts.of(moved)
        reach.worth.fill_(1)
        for logit in (reach.adds, reach.nonsense):
            logit.fill_(4)
        self._reach = nn.Buffer(moved, persistent=False)

    def forward(self, states: Tensor, is_essay: Tensor) -> Tensor:
        """What to add to the outputs."""
        inside = is_essay[..., None].to(states.dtype)
        here = self.narrow(states) * inside
        count = inside.sum(1, keepdim=True)
        whole = here.sum(1, keepdim=True) / count
        before, after = _mean(here, _SENTENCE, 0), _mean(here, 0, _SENTENCE)
        around = _mean(here, _PARAGRAPH, _PARAGRAPH)
        place = inside.cumsum(1) / count
        views = [here, before + after, before * after, around, around * whole, whole + 0 * here]
        seen = torch.cat([*views, place, place**8, (1 - place) ** 8], -1)
        correction: Tensor = self.head(self.hidden(seen)) * self._reach
        return correction


def _mean(values: Tensor, before: int, after: int) -> Tensor:
    """Over so many pieces before each one and after it."""
    size = before + after + 1
    totals = functional.pad(values, (0, 0, before + 1, after)).cumsum(1)
    return (totals[:, size:] - totals[:, :-size]) / size
