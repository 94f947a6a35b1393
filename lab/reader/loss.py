"""How far the reader is from the raters on one script."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from lab.reader.network import MARKS, Verdicts
from lab.reader.pieces import Pieces
from lab.reader.scripts import UNKNOWN, Script

_TYPICAL_PIECES = 500
# Counterclaims and rebuttals are rare, and macro F1 counts them as much as the rest.
_KIND_WEIGHTS = torch.tensor([1.2, 1.5, 1.3, 0.7, 2.2, 2.2, 1.0, 1.0])
_QUALITY_WEIGHTS = torch.tensor([1.4, 0.8, 1.1])
# PERSUADE has one mark, which only hints at these two traits.
_HINTED, _HINT = ("content", "organization"), 0.3


class Standards(nn.Module):
    """Each set of raters' own reading of the reader's marks. PERSUADE's raters set the scale."""

    def __init__(self, prompt_names: Sequence[str]) -> None:
        super().__init__()
        self._rows = {name: row for row, name in enumerate(prompt_names)}
        self.shifts = nn.Parameter(torch.zeros(len(prompt_names), len(MARKS)))
        self.stretches = nn.Parameter(torch.zeros(len(prompt_names), len(MARKS)))

    def loss(self, script: Script, marks: Tensor) -> Tensor:
        row, is_anchor = self._rows[script.prompt_name], script.scale == "persuade"
        read = marks * (1 if is_anchor else self.stretches[row].exp()) + self.shifts[row]
        known = torch.tensor([name in script.marks for name in MARKS])
        weights = known * torch.tensor(
            [_HINT if is_anchor and m in _HINTED else 1.0 for m in MARKS]
        )
        given = torch.tensor([script.marks.get(name, 0.0) for name in MARKS])
        misses = functional.huber_loss(read, given, reduction="none", delta=1.5)
        # A prompt's own shift spares the encoder from learning prompts by heart, within reason.
        drift = self.shifts[row].square().sum() * (0.5 if is_anchor else 0.0)
        return (2 if is_anchor else 1.2 / known.sum().sqrt()) * (weights @ misses) + drift


def with_hints(script_marks: dict[str, float]) -> dict[str, float]:
    return script_marks | dict.fromkeys(_HINTED, script_marks["overall"])


def passage_loss(script: Script, pieces: Pieces, verdicts: Verdicts) -> Tensor:
    kinds = pieces.labels([word.kind for word in script.words])
    elements = pieces.labels([word.element for word in script.words])
    qualities = pieces.labels([word.quality for word in script.words])
    padding = pieces.labels([word.worth != "adds" for word in script.words])
    strays = pieces.labels([word.worth == "stray" for word in script.words])

    loss = functional.cross_entropy(verdicts.kinds, kinds, _KIND_WEIGHTS, reduction="sum")
    opens = (elements != elements.roll(1)) & (elements != UNKNOWN)
    loss = loss + 4 * _binary(verdicts.opens, opens)[kinds != UNKNOWN].sum()
    # Nobody marked honest essays for padding, so some of their words may add nothing either.
    adding = _binary(verdicts.adds, padding == 0)
    loss = loss + 1.5 * adding[padding == 1].sum() + 0.3 * adding[padding == 0].sum()
    loss = loss + 0.5 * _binary(verdicts.strays, strays == 1)[strays != UNKNOWN].sum()
    loss = loss / _TYPICAL_PIECES
    for element in elements[qualities != UNKNOWN].unique():
        inside = elements == element
        rated = verdicts.qualities[inside].mean(0, keepdim=True)
        miss = functional.cross_entropy(
            rated, qualities[inside][:1], _QUALITY_WEIGHTS, reduction="sum"
        )
        loss = loss + 0.25 * miss
    return loss


def _binary(logits: Tensor, truths: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, truths.float(), reduction="none")
