"""The network of GAPS (Do et al., 2025), over part-of-speech tags."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

_TAG_WIDTH, _WIDTH, _KERNEL, _HEADS = 24, 48, 5, 2
GAP = _KERNEL // 2  # padding after each sentence, so that no window joins two of them


class _Pooling(nn.Module):
    """Attention pooling (Dong et al., 2017) within numbered groups of rows, with no padding."""

    def __init__(self) -> None:
        super().__init__()
        self.weigh = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.Tanh(), nn.Linear(_WIDTH, 1))

    def forward(self, rows: Tensor, sizes: Tensor) -> Tensor:
        groups, weights = torch.repeat_interleave(sizes), self.weigh(rows).exp()
        totals = rows.new_zeros(len(sizes), _WIDTH).index_add(0, groups, rows * weights)
        return totals / rows.new_zeros(len(sizes), 1).index_add(0, groups, weights)


class _Encoder(nn.Module):
    def __init__(self, tags: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(tags, _TAG_WIDTH, padding_idx=0)
        self.convolution = nn.Conv1d(_TAG_WIDTH, _WIDTH, _KERNEL, padding="same")
        self.word_pooling = _Pooling()
        self.attention = nn.MultiheadAttention(_WIDTH, _HEADS, batch_first=True)
        self.lstm = nn.LSTM(_WIDTH, _WIDTH, batch_first=True)

    def forward(self, ids: Tensor, words: Tensor, sentences: Tensor) -> tuple[Tensor, Tensor]:
        """From a batch's tags end to end: each essay's sentence states, and which are padding."""
        windows = self.convolution(self.embedding(ids).T).T[ids > 0]
        blank = torch.arange(int(sentences.max())) >= sentences[:, None]
        states = windows.new_zeros(*blank.shape, _WIDTH)
        states[~blank] = self.word_pooling(windows, words)
        states = states + _attend(self.attention, states, states, blank)
        return self.lstm(states)[0], blank


def _attend(attention: nn.Module, queries: Tensor, keys: Tensor, blank: Tensor) -> Tensor:
    return attention(queries, keys, keys, key_padding_mask=blank, need_weights=False)[0]


class GapsNetwork(nn.Module):
    """The first text is the essay. Each other text shares knowledge by attending to it."""

    def __init__(self, tags: int, texts: int, features: int, traits: int) -> None:
        super().__init__()
        self.encoders = nn.ModuleList(_Encoder(tags) for _ in range(texts))
        self.poolings = nn.ModuleList(_Pooling() for _ in range(texts))
        self.sharing = nn.ModuleList(
            nn.MultiheadAttention(_WIDTH, _HEADS, batch_first=True) for _ in range(texts - 1)
        )
        self.by_trait = nn.Sequential(
            nn.Dropout(0.3),
            nn.Linear(texts * _WIDTH, traits * _WIDTH),
            nn.Tanh(),
            nn.Unflatten(1, (traits, _WIDTH)),
        )
        self.outputs = nn.Parameter(torch.zeros(traits, 2 * (_WIDTH + features)))
        self.biases = nn.Parameter(torch.zeros(traits))

    def forward(self, features: Tensor, *texts: Sequence[Tensor]) -> Tensor:
        encoded = [encoder(*text) for encoder, text in zip(self.encoders, texts, strict=True)]
        for index, attention in enumerate(self.sharing, 1):
            states, blank = encoded[index]
            encoded[index] = states + _attend(attention, states, *encoded[0]), blank
        pooled = [
            pooling(states[~blank], (~blank).sum(dim=1))
            for pooling, (states, blank) in zip(self.poolings, encoded, strict=True)
        ]
        traits = self.by_trait(torch.cat(pooled, dim=1))
        traits = torch.cat([traits, features[:, None].expand(-1, traits.shape[1], -1)], dim=2)
        others = ~torch.eye(traits.shape[1], dtype=torch.bool)
        heard = nn.functional.scaled_dot_product_attention(traits, traits, traits, others)
        return ((torch.cat([traits, heard], dim=2) * self.outputs).sum(2) + self.biases).sigmoid()
