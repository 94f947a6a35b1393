"""ModernBERT for export. Its local layers work out only the band of attention that they keep."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers.modeling_outputs import BaseModelOutput

from scoring.encoders.operators import Attend, Rotate

_MOST_PIECES = 2048  # more than the reader's window
_BLOCK = 64  # pieces that share one stretch of keys
_UNSEEN = -1e9


class _Band(NamedTuple):
    queries: Tensor  # the pieces of each block
    keys: Tensor  # and those within its reach
    bias: Tensor

    @classmethod
    def over(cls, pieces: int, reach: int) -> "_Band":
        starts = torch.arange(0, pieces, _BLOCK)[:, None]
        own, near = torch.arange(_BLOCK), torch.arange(-reach, _BLOCK + reach)
        queries, keys = (starts + own).clamp(max=pieces - 1), starts + near
        inside = keys.clamp(0, pieces - 1)
        is_seen = ((own[:, None] - near).abs() <= reach) & (keys == inside)[:, None, None]
        return cls(queries, inside, torch.where(is_seen, 0.0, _UNSEEN))


class _Layer(nn.Module):
    def __init__(self, layer: Any, rotary: nn.Module, heads: int) -> None:
        super().__init__()
        self.heads, self.is_local = heads, layer.attention_type == "sliding_attention"
        self.attention_norm, self.forward_norm = layer.attn_norm, layer.mlp_norm
        self.query, self.key, self.value = _apart(layer.attn.Wqkv, 3)
        self.inner, self.gate = _apart(layer.mlp.Wi, 2)
        self.attention_out, self.forward_out = layer.attn.Wo, layer.mlp.Wo
        self.activation = layer.mlp.act
        tables = rotary(torch.zeros(1), torch.arange(_MOST_PIECES)[None], layer.attention_type)
        self.cosines, self.sines = (nn.Buffer(t[0].chunk(2, -1)[0].contiguous()) for t in tables)

    def forward(self, states: Tensor, band: _Band) -> Tensor:
        states = states + self.attention_out(self._attend(self.attention_norm(states), band))
        normed = self.forward_norm(states)
        return states + self.forward_out(self.activation(self.inner(normed)) * self.gate(normed))

    def _attend(self, states: Tensor, band: _Band) -> Tensor:
        queries = Rotate.apply(self.query(states), self.cosines, self.sines)
        keys, values = Rotate.apply(self.key(states), self.cosines, self.sines), self.value(states)
        if not self.is_local:
            return Attend.apply(queries, keys, values, self.heads, None)
        queries, keys, values = (each.flatten(0, 1) for each in (queries, keys, values))
        blocks = (queries[band.queries], keys[band.keys], values[band.keys])
        attended = Attend.apply(*blocks, self.heads, band.bias)
        return attended.reshape(1, -1, states.shape[2])[:, : states.shape[1]]


class BandedEncoder(nn.Module):
    """Stands in for the library's model, on one text with no padding."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        heads, self.reach = model.config.num_attention_heads, model.config.sliding_window
        self.embeddings, self.final_norm = model.embeddings, model.final_norm
        self.layers = nn.ModuleList(_Layer(each, model.rotary_emb, heads) for each in model.layers)

    def get_input_embeddings(self) -> nn.Module:
        return self.embeddings.tok_embeddings

    def forward(self, inputs_embeds: Tensor, **_: Tensor) -> Any:
        states = self.embeddings(inputs_embeds=inputs_embeds)
        band = _Band.over(states.shape[1], self.reach)
        for layer in self.layers:
            states = layer(states, band)
        return BaseModelOutput(last_hidden_state=self.final_norm(states))


def _apart(joint: nn.Linear, count: int) -> list[nn.Linear]:
    """Several products cost less than one whose result must then be copied apart."""
    parts = []
    for weight in joint.weight.chunk(count):
        parts.append(nn.Linear(joint.in_features, len(weight), bias=False, device="meta"))
        parts[-1].weight = nn.Parameter(weight, requires_grad=False)
    return parts
