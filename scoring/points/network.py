"""The entailment network in torch, for training and for the one-time export to ONNX."""

import shutil
import sys
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from scoring.encoders.adapters import add_adapters, merge_adapters
from scoring.encoders.int8 import quantize, write_onnx
from scoring.points.pairing import MOST_PIECES, NETWORK_FILE, OUTCOMES, pair_up

_ADAPTED = ("query_proj", "key_proj", "value_proj", "dense")
_FROM_NLI = {
    "made": "entailment",
    "missing": "neutral",
    "contradicted": "contradiction",
    "partly": "neutral",
}
_EXACT_CHANNELS = 32
_SCORE_TERMS = 3  # content to content, content to position, and position to content
# Only used to see which channels run large, which hardly depends on the text.
_PROBE = (
    "Why did the town move its harbour in 1850?",
    "The river filled with mud, so ships couldn't get in. i think its becuase they wasnt deep! "
    'Some people blamed the mayor, but he said, "Trade will not wait." About 40% of jobs went.',
    "Silt made the old harbour too shallow for large ships.",
)


class EntailmentNetwork(nn.Module):
    """Gives the logits of `OUTCOMES`, and for each piece the logit that it is the proof."""

    def __init__(self, source: Path, rank: int) -> None:
        super().__init__()
        nli = AutoModelForSequenceClassification.from_pretrained(source, dtype=torch.float32)
        config = nli.config
        add_adapters(nli.deberta, _ADAPTED, range(config.num_hidden_layers), rank)
        self.encoder, self.pooler = LeanDeberta(nli.deberta), nli.pooler.requires_grad_(False)
        self.outcome = nn.Linear(config.hidden_size, len(OUTCOMES))
        labels = [config.label2id[_FROM_NLI[name]] for name in OUTCOMES]
        self.outcome.load_state_dict({k: v[labels] for k, v in nli.classifier.state_dict().items()})
        self.proof = nn.Linear(config.hidden_size, 1)

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        states = self.encoder(ids, mask)
        return self.outcome(self.pooler(states)), self.proof(states)[..., 0]


class LeanDeberta(nn.Module):
    """The library's own layers, run on only as many relative positions as the text has.

    The library projects all 512 in every layer of every call, which costs several times as much
    as reading a short answer.
    """

    def __init__(self, deberta: Any) -> None:
        super().__init__()
        config = deberta.config
        self.heads, self.layers = config.num_attention_heads, deberta.encoder.layer
        self.norm = deberta.embeddings.LayerNorm
        self.words = nn.Buffer(deberta.get_input_embeddings().weight.detach().half())
        distances = torch.arange(1 - MOST_PIECES, MOST_PIECES)
        buckets = make_log_bucket_position(
            distances, config.position_buckets, config.max_position_embeddings
        )
        rows = buckets.long() + config.position_buckets
        self.distances = nn.Buffer(deberta.encoder.get_rel_embedding()[rows].detach())
        self.projected: list[tuple[Tensor, Tensor]] = []

    def fix_positions(self) -> None:
        """Projects the positions once and for all, when the weights will change no more."""
        self.projected = [self._project(layer, self.distances) for layer in self.layers]

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> Tensor:
        states: Tensor = self.norm(self.words[ids].float())
        near = slice(MOST_PIECES - ids.shape[1], MOST_PIECES + ids.shape[1] - 1)
        for number, layer in enumerate(self.layers):
            if self.projected:
                keys, queries = (table[..., near] for table in self.projected[number])
            else:
                keys, queries = self._project(layer, self.distances[near])
            attended = self._attend(layer.attention.self, states, keys, queries, mask)
            states = layer.attention.output(attended, states)
            states = layer.output(layer.intermediate(states), states)
        return states

    def _project(self, layer: Any, distances: Tensor) -> tuple[Tensor, Tensor]:
        own = layer.attention.self
        keys, queries = own.key_proj(distances.flip(0)[None]), own.query_proj(distances[None])
        return self._by_head(keys).mT.contiguous(), self._by_head(queries).mT.contiguous()

    def _attend(
        self, own: Any, states: Tensor, far_keys: Tensor, far_queries: Tensor, mask: Tensor | None
    ) -> Tensor:
        """Disentangled attention (He et al., 2021), equation 4."""
        projections = (own.query_proj, own.key_proj, own.value_proj)
        queries, keys, values = (self._by_head(project(states)) for project in projections)
        scores = (
            queries @ keys.transpose(-1, -2)
            + _by_piece(queries @ far_keys)
            + _by_piece(keys @ far_queries).transpose(-1, -2)
        ) * (_SCORE_TERMS * own.attention_head_size) ** -0.5
        if mask is not None:
            scores = scores.masked_fill(~mask[:, None, None], -torch.inf)
        attended: Tensor = own.dropout(scores.softmax(-1)) @ values
        return attended.transpose(1, 2).flatten(2)

    def _by_head(self, states: Tensor) -> Tensor:
        return states.reshape(states.shape[0], states.shape[1], self.heads, -1).transpose(1, 2)


def _by_piece(by_distance: Tensor) -> Tensor:
    """From a column for each distance to one for each piece, by shifting each row one further."""
    batch, heads, pieces, _ = by_distance.shape
    shifted = by_distance.flatten(2)[..., pieces - 1 : -1]
    return shifted.reshape(batch, heads, pieces, -1)[..., :pieces]


def load_trained(source: Path, adapter: Path) -> EntailmentNetwork:
    weights = load_file(adapter)
    rank = next(len(value) for name, value in weights.items() if "lora_A" in name)
    network = EntailmentNetwork(source, rank)
    if weights.keys() != network.trained_weights().keys():
        raise ValueError(f"{adapter} was trained for another network.")
    network.load_state_dict(weights, strict=False)
    merge_adapters(network)
    network.eval().requires_grad_(False).encoder.fix_positions()
    return network


def export(source: Path, adapter: Path, target: Path) -> None:
    network = load_trained(source, adapter)
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    question, passage, point = (tokenizer.encode(t, add_special_tokens=False).ids for t in _PROBE)
    example = (torch.tensor([pair_up(question, [passage], point).ids]),)
    quantize(network, example, inside="encoder", exact=_EXACT_CHANNELS)
    write_onnx(network, example, target / NETWORK_FILE, {"ids": {1: "pieces"}})
    shutil.copy(source / "tokenizer.json", target)


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
