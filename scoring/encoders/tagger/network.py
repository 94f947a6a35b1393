"""The tagger in torch, for training and for the one-time export to ONNX."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoTokenizer, RobertaForMaskedLM

from scoring.encoders.adapters import add_adapters
from scoring.encoders.tagger.labels import ACTIONS, CASES, is_attached

_RANK = 32
_FROZEN_LAYERS = 3
_MIDDLE_LAYER = 8


class TaggerNetwork(nn.Module):
    """Four heads on RoBERTa: a word's action, its case, its replacement, and the gap before it.

    Whether to replace is kept apart from what with, so the second head can start from the
    encoder's own language model and name words that the training data never corrected to.
    """

    def __init__(
        self, encoder: Path, replacements: Sequence[str], insertions: Sequence[str]
    ) -> None:
        super().__init__()
        pretrained = RobertaForMaskedLM.from_pretrained(
            encoder, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        ).requires_grad_(False)
        self.encoder = pretrained.roberta
        layers = range(_FROZEN_LAYERS, pretrained.config.num_hidden_layers)
        add_adapters(self.encoder, ["query", "key", "value", "dense"], layers, _RANK)

        width = pretrained.config.hidden_size
        self.dropout = nn.Dropout(0.1)
        self.action = nn.Linear(width, len(ACTIONS))
        self.case = nn.Linear(width, len(CASES))
        self.gap = nn.Sequential(
            nn.Linear(2 * width, 384), nn.GELU(), nn.Linear(384, len(insertions))
        )
        head = deepcopy(pretrained.lm_head)
        self.query = nn.Sequential(head.dense, nn.GELU(), head.layer_norm).requires_grad_(True)

        spelled = [word if is_attached(word) else f" {word}" for word in replacements]
        pieces = AutoTokenizer.from_pretrained(encoder)(spelled, add_special_tokens=False).input_ids
        self.word_vectors: Tensor
        self.register_buffer(
            "word_vectors", torch.stack([head.decoder.weight[ids].mean(0) for ids in pieces])
        )
        self.word_bias = nn.Parameter(torch.stack([head.bias[ids].mean() for ids in pieces]))

    def forward(
        self, ids: Tensor, positions: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """Logits for actions, cases and gaps; each word's state; the sentence's mean state."""
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training):
            layers = self.encoder(ids, attention_mask=mask, output_hidden_states=True).hidden_states
        marks = layers[-1].gather(1, positions[..., None].expand(-1, -1, layers[-1].shape[-1]))
        marks = self.dropout(marks.float())
        words = marks[:, 1:-1]
        gaps = self.gap(torch.cat([marks[:, :-1], marks[:, 1:]], dim=-1))
        pooled = torch.cat([layers[_MIDDLE_LAYER].mean(1), layers[-1].mean(1)], dim=-1)
        return self.action(words), self.case(words), gaps, self.query(words), pooled

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}
