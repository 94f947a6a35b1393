"""The tagger in torch, for training and for the one-time export to ONNX."""

from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import RobertaForMaskedLM

from scoring.encoders.tagger.labels import ACTIONS, CASES, is_attached


class TaggerHeads(nn.Module):
    """A word's action, its case, its replacement, and the gap before it.

    Whether to replace is kept apart from what with, so that the replacement head can start from
    the encoder's own language model and name words that the training data never corrected to.
    """

    def __init__(self, language_model: nn.Module, spellings: list[list[int]], gaps: int) -> None:
        super().__init__()
        table, bias = (language_model.get_parameter(n).data for n in ("decoder.weight", "bias"))
        width = table.shape[1]
        self.action = nn.Linear(width, len(ACTIONS))
        self.case = nn.Linear(width, len(CASES))
        self.gap = nn.Sequential(nn.Linear(2 * width, 384), nn.GELU(), nn.Linear(384, gaps))
        dense, norm = map(language_model.get_submodule, ("dense", "layer_norm"))
        self.query = nn.Sequential(dense, nn.GELU(), norm)
        vectors = torch.stack([table[ids].mean(0) for ids in spellings])
        self.word_vectors = nn.Buffer(vectors, persistent=False)
        self.word_bias = nn.Parameter(torch.stack([bias[ids].mean() for ids in spellings]))

    def forward(self, marks: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Logits for actions, cases and gaps, and each word's query for a replacement."""
        words = marks[:, 1:-1]
        gaps = self.gap(torch.cat([marks[:, :-1], marks[:, 1:]], dim=-1))
        return self.action(words), self.case(words), gaps, self.query(words)


class TaggerNetwork(nn.Module):
    """The heads, on the first `depth` layers of a RoBERTa."""

    def __init__(
        self,
        encoder: Path,
        replacements: Sequence[str],
        insertions: Sequence[str],
        depth: int,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        pretrained = RobertaForMaskedLM.from_pretrained(
            encoder,
            num_hidden_layers=depth,
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=0.0,
        )
        self.encoder = pretrained.roberta
        # These stay as they were downloaded, which keeps what we ship small.
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[0].requires_grad_(False)
        spelled = [word if is_attached(word) else f" {word}" for word in replacements]
        tokenizer = Tokenizer.from_file(str(encoder / "tokenizer.json"))
        spellings = [tokenizer.encode(word, add_special_tokens=False).ids for word in spelled]
        self.heads = TaggerHeads(pretrained.lm_head, spellings, len(insertions))

    def forward(self, ids: Tensor, positions: Tensor) -> tuple[Tensor, ...]:
        return self.heads(at_positions(self.layers(ids)[-1], positions))

    def layers(self, ids: Tensor, mask: Tensor | None = None) -> list[Tensor]:
        """The embeddings, and then each layer's states."""
        states = [self.encoder.embeddings(input_ids=ids)]
        for layer in self.encoder.encoder.layer:
            states.append(layer(states[-1], None if mask is None else mask[:, None, None]))
        return states

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}


def at_positions(states: Tensor, positions: Tensor) -> Tensor:
    return states.gather(1, positions[..., None].expand(-1, -1, states.shape[-1]))
