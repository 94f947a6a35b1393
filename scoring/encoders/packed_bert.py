"""A BERT or RoBERTa for export, which reads the packs of `scoring.encoders.packing`."""

from typing import Any

from torch import Tensor, nn

from scoring.encoders.operators import AttendWithin


class PackedBert(nn.Module):
    """The library's own layers. Only attention is done a text at a time."""

    def __init__(self, bert: Any, words: Tensor) -> None:
        """`words` is its table of word embeddings, in any precision."""
        super().__init__()
        embeddings = bert.embeddings
        self.heads, self.layers = bert.config.num_attention_heads, bert.encoder.layer
        self.norm, self.words = embeddings.LayerNorm, nn.Buffer(words)
        first = getattr(embeddings, "padding_idx", -1) + 1  # RoBERTa counts from past its padding
        places = embeddings.position_embeddings.weight[first:]
        self.places = nn.Buffer(places + embeddings.token_type_embeddings.weight[0])

    def forward(self, ids: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
        states: Tensor = self.norm(self.words[ids].float() + self.places[places])
        for layer in self.layers:
            own = layer.attention.self
            projected = (project(states) for project in (own.query, own.key, own.value))
            attended = AttendWithin.apply(*projected, lengths, self.heads)
            states = layer.attention.output(attended, states)
            states = layer.output(layer.intermediate(states), states)
        return states
