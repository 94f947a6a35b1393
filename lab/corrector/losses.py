"""What the teacher learns from labels, and what the student learns from both.

Nothing here asks for a value or a shape that depends on the data, which would stall a GPU.
"""

from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, mse_loss, one_hot

from lab.corrector.batches import PAD_PIECE, PADDING, Batch
from scoring.encoders.tagger.network import TaggerHeads, TaggerNetwork, at_positions

_NAMING_WEIGHT, _STATE_WEIGHT, _SHALLOW_WEIGHT = 0.5, 0.25, 0.4
_DOUBTFUL_SHARE = 0.12  # of the words; the teacher's replacements are copied for these alone
_COPIED_LAYER = -4  # the teacher's last layers keep little but the answer


def read(network: TaggerNetwork, batch: Batch) -> list[Tensor]:
    return network.layers(batch.ids, batch.ids != PAD_PIECE)


def answers(heads: TaggerHeads, states: Tensor, batch: Batch) -> tuple[Tensor, ...]:
    return heads(at_positions(states, batch.positions))


def loss_on_labels(network: TaggerNetwork, batch: Batch, _progress: float) -> Tensor:
    *logits, queries = answers(network.heads, read(network, batch)[-1], batch)
    loss = _naming_loss(network.heads, queries, batch)
    for head, labels in zip(logits, batch.labels, strict=True):
        known = labels.flatten().clamp(min=-1)
        loss = loss + cross_entropy(head.flatten(0, 1), known, ignore_index=-1, reduction="sum")
    return loss / batch.ids.numel()


class Students(nn.Module):
    """One network with heads at several depths, so that they are compared for the cost of one."""

    def __init__(self, network: TaggerNetwork, depths: list[int], teacher_width: int) -> None:
        super().__init__()
        self.network, self.depths = network, sorted(depths)
        self.heads = nn.ModuleList([*(deepcopy(network.heads) for _ in depths[1:]), network.heads])
        self.to_teacher = nn.Linear(network.encoder.config.hidden_size, teacher_width)

    def by_depth(self) -> dict[int, TaggerHeads]:
        return dict(zip(self.depths, self.heads, strict=True))  # type: ignore[arg-type]


def loss_on_teacher(
    teacher: TaggerNetwork, students: Students, batch: Batch, progress: float
) -> Tensor:
    """Where a label is known, it counts as much as the teacher's opinion."""
    is_word = batch.actions != PADDING
    with torch.no_grad(), torch.autocast(is_word.device.type, enabled=False):  # it is in bf16
        taught = read(teacher, batch)
        *logits, queries = answers(teacher.heads, taught[-1], batch)
        targets = list(map(_blend, logits, batch.labels))
        doubt = (1 - targets[0][..., :2].sum(-1)) * is_word
        weights, doubtful = doubt.flatten().topk(int(_DOUBTFUL_SHARE * doubt.numel()))
        words = _word_logits(teacher.heads, queries, doubtful).softmax(-1) * weights[:, None]
        wanted = _standardised(at_positions(taught[_COPIED_LAYER], batch.positions)[:, 1:-1])

    layers, loss = read(students.network, batch), torch.zeros(())
    for depth, heads in students.by_depth().items():
        *logits, queries = answers(heads, layers[depth], batch)
        own = _naming_loss(heads, queries, batch) / 2
        own += _NAMING_WEIGHT * _soft_loss(_word_logits(heads, queries, doubtful), words)
        own += sum(map(_soft_loss, logits, targets))
        loss = loss + own * (1 if depth == students.depths[-1] else _SHALLOW_WEIGHT)
    # Most labels say only "keep". The teacher's states say much more, until the last steps.
    copied = students.to_teacher(at_positions(layers[-1], batch.positions)[:, 1:-1])
    apart = (mse_loss(copied.float(), wanted, reduction="none").mean(-1) * is_word).sum()
    return (loss + _STATE_WEIGHT * (1 - progress) * apart) / batch.ids.numel()


def _blend(logits: Tensor, labels: Tensor) -> Tensor:
    chances, labels = logits.float().softmax(-1), labels[..., None]
    known = one_hot(labels[..., 0].clamp(min=0), logits.shape[-1])
    return torch.where(labels >= 0, (chances + known) / 2, chances) * (labels != PADDING)


def _soft_loss(logits: Tensor, chances: Tensor) -> Tensor:
    return -(logits.float().log_softmax(-1) * chances).sum()


def _word_logits(heads: TaggerHeads, queries: Tensor, words: Tensor) -> Tensor:
    return (queries.flatten(0, 1)[words] @ heads.word_vectors.T).float() + heads.word_bias


def _naming_loss(heads: TaggerHeads, queries: Tensor, batch: Batch) -> Tensor:
    logits = _word_logits(heads, queries, batch.replaced)
    return _NAMING_WEIGHT * cross_entropy(logits, batch.replacements, reduction="sum")


def _standardised(states: Tensor) -> Tensor:
    spread, centre = torch.std_mean(states.float(), dim=(0, 1), correction=0)
    return (states - centre) / (spread + 1e-3)
