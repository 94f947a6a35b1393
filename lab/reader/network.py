"""ModernBERT's lower layers, with heads for argument elements, their quality and the marks."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface, ModernBertModel
from transformers.masking_utils import eager_mask

from scoring.argument.roles import KINDS
from scoring.downloads.hub import ENCODER_FILES, hub_part
from scoring.encoders.adapters import add_adapters
from scoring.feedback import TRAITS

MODERNBERT = hub_part(
    "the essay encoder (ModernBERT-base)",
    "answerdotai/ModernBERT-base",
    "8949b909ec900327062f0ebf497f51aef5e6f0c8",
    ENCODER_FILES,
)
MARKS = ("overall", *TRAITS, "prompt_adherence")
QUALITIES = ("weak", "adequate", "strong")
PROMPT, OWN, BORROWED, PADDING = range(4)  # where a piece comes from
_LAYERS, _FROZEN_LAYERS, _RANK = 14, 5, 16


class Verdicts(NamedTuple):
    """All but `marks` have a row for each piece."""

    kinds: Tensor  # a last column stands for "none of these"
    opens: Tensor  # the logit that an element starts here
    qualities: Tensor
    adds: Tensor  # the logit that the piece adds something to the essay
    strays: Tensor  # the logit that it is about something else altogether
    marks: Tensor


def _attend(
    _: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: Tensor | None,
    scaling: float,
    **__: object,
) -> tuple[Tensor, None]:
    """Wholly in bf16, which trains 1.4 times as fast on a CPU as torch's fused attention."""
    scores = (query * scaling) @ key.transpose(2, 3)
    weights = (scores if mask is None else scores.add_(mask)).softmax(-1)
    return (weights @ value).transpose(1, 2).contiguous(), None


AttentionInterface.register("bf16", _attend)
AttentionMaskInterface.register("bf16", eager_mask)


class ReaderNetwork(nn.Module):
    """A mark is the mean worth of what adds something, plus credit for how much of that there is.

    So it can be shared out over passages, and padding earns nothing.
    """

    def __init__(self, encoder: Path) -> None:
        super().__init__()
        self.encoder = ModernBertModel.from_pretrained(
            encoder, dtype=torch.bfloat16, attn_implementation="bf16"
        ).requires_grad_(False)
        self.encoder.layers = self.encoder.layers[:_LAYERS]
        add_adapters(self.encoder, ["Wqkv", "Wo", "Wi"], range(_FROZEN_LAYERS, _LAYERS), _RANK)

        width = self.encoder.config.hidden_size
        # The pretrained norm belongs to a layer that was cut off.
        self.encoder.final_norm = nn.LayerNorm(width, elementwise_affine=False)
        self.origin = nn.Embedding.from_pretrained(torch.zeros(4, width), freeze=False)
        self.hidden = nn.Sequential(nn.Dropout(0.1), nn.Linear(width, 384), nn.GELU())
        self._sizes = [len(KINDS) + 1, 1, len(QUALITIES), 1, 1, len(MARKS)]
        self.heads = nn.Linear(384, sum(self._sizes))
        self.amount = nn.Parameter(torch.tensor([[1.0] * len(MARKS), [0.0] * len(MARKS)]))

    def forward(self, ids: Tensor, origins: Tensor, expected_pieces: float) -> Verdicts:
        def with_origins(_: nn.Module, inputs: tuple[Tensor]) -> tuple[Tensor]:
            # Added above the frozen layers, so that no gradient has to pass through them.
            return (inputs[0] + (10 * self.origin(origins)).to(inputs[0].dtype),)

        with (
            self.encoder.layers[_FROZEN_LAYERS].register_forward_pre_hook(with_origins),
            torch.autocast("cpu", torch.bfloat16),
        ):
            read = self.encoder(ids[None], attention_mask=(origins != PADDING)[None])
        outputs = self.heads(self.hidden(read.last_hidden_state[0].float()))
        kinds, opens, qualities, adds, strays, worth = outputs.split(self._sizes, dim=-1)
        adds = adds[:, 0] + 3  # most of an essay does
        weights = adds.sigmoid() * ((origins == OWN) | (origins == BORROWED))
        total = weights.sum() + 1
        ratio = (total / expected_pieces).log()
        marks = weights @ worth / total + torch.stack([ratio, ratio.relu()]) @ self.amount
        return Verdicts(kinds, opens[:, 0], qualities, adds, strays[:, 0] - 3, marks)

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}
