"""ModernBERT's lower layers, with adapters and one head for all the verdicts."""

from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import ModernBertModel

from scoring.encoders.adapters import add_adapters
from scoring.reader.heads import MARKS, OF_IDEAS, OUTPUTS, PADDING

_LAYERS, _RANK, _HIDDEN = 14, 32, 384


class ReaderNetwork(nn.Module):
    def __init__(self, encoder: Path, dtype: torch.dtype = torch.float32) -> None:
        super().__init__()
        self.encoder = ModernBertModel.from_pretrained(
            encoder, dtype=dtype, attn_implementation="sdpa"
        ).requires_grad_(False)
        self.encoder.layers = self.encoder.layers[:_LAYERS]
        add_adapters(self.encoder, ["Wqkv", "Wo", "Wi"], range(_LAYERS), _RANK)

        width = self.encoder.config.hidden_size
        # The pretrained norm belongs to a layer that was cut off.
        self.encoder.final_norm = nn.LayerNorm(width, elementwise_affine=False)
        self.origin = nn.Embedding.from_pretrained(torch.zeros(PADDING + 1, width), freeze=False)
        self.hidden = nn.Sequential(nn.Dropout(0.1), nn.Linear(width, _HIDDEN), nn.GELU())
        self.head = nn.Linear(_HIDDEN, OUTPUTS)
        self._grows = nn.Buffer(torch.tensor([m in OF_IDEAS for m in MARKS]), persistent=False)
        self.growth = nn.Parameter(torch.tensor([[1.0] * len(MARKS), [0.0] * len(MARKS)]))

    @property
    def rates(self) -> Tensor:
        """For `marks_of`."""
        return self.growth * self._grows

    def forward(self, ids: Tensor, origins: Tensor) -> Tensor:
        """For `Verdicts.of`."""
        pieces = self.encoder.get_input_embeddings()(ids)
        pieces = pieces + self.origin(origins).to(pieces.dtype)
        states = self.encoder(inputs_embeds=pieces, attention_mask=origins != PADDING)
        with torch.autocast(ids.device.type, enabled=False):
            outputs: Tensor = self.head(self.hidden(states.last_hidden_state.float()))
        return outputs

    def trained_weights(self) -> dict[str, Tensor]:
        return {
            name: value
            for name, value in self.named_parameters()
            if "lora_" in name or not name.startswith("encoder.")
        }
