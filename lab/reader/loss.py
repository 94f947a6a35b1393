"""How far the reader is from the raters on a batch of lessons."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lab.reader.batch import Batch
from lab.reader.lessons import ADDS, NONSENSE, STRAY, UNKNOWN, Lesson
from scoring.reader.heads import MARKS, OF_IDEAS, Verdicts
from scoring.reader.network import ReaderNetwork

_TYPICAL_PIECES, _MOST_ELEMENTS = 500, 64
_BOTTOM = -1.38  # of the scale, where any lower mark is as right
# Counterclaims and rebuttals are rare, and macro F1 counts them as much as the rest.
_KIND_WEIGHTS = (1.2, 1.5, 1.3, 0.7, 2.0, 2.0, 1.0, 1.0)
_QUALITY_WEIGHTS = (1.5, 0.8, 1.1)


class Loss(nn.Module):
    """Its parameters are each set of raters' own reading of the reader's marks."""

    def __init__(self, standards: int, trait_weights: Sequence[float]) -> None:
        super().__init__()
        self.shifts, self.stretches, self.halos = (
            nn.Parameter(torch.zeros(standards, len(MARKS) + 1)) for _ in range(3)
        )
        self.blend = nn.Buffer(torch.tensor([*trait_weights, 0.0]))
        self.of_ideas = nn.Buffer(torch.tensor([mark in OF_IDEAS for mark in MARKS]))
        self.kind_weights = nn.Buffer(torch.tensor(_KIND_WEIGHTS))
        self.quality_weights = nn.Buffer(torch.tensor(_QUALITY_WEIGHTS))

    def forward(self, network: ReaderNetwork, lessons: Sequence[Lesson]) -> dict[str, Tensor]:
        batch = Batch(network, [showing for lesson in lessons for showing in lesson.showings])
        verdicts = batch.verdicts
        kinds, elements, qualities, uses = batch.padded("labels").unbind(-1)
        return {
            "marks": self._by_marks(batch),
            "leads": by_leads(lessons, batch.marks),
            "elements": self._by_elements(verdicts, kinds, elements),
            "quality": self._by_quality(verdicts, elements, qualities),
            "uses": _by_uses(verdicts, uses.where(batch.own, UNKNOWN)),
            "whole": _by_the_whole(batch, "answers") + _by_the_whole(batch, "muddled"),
        }

    def _by_marks(self, batch: Batch) -> Tensor:
        """The overall mark is the product's blend of the traits, and teaches those of ideas."""
        marks = batch.marks
        overall = marks.where(self.of_ideas, marks.detach()) @ self.blend
        rows, weights = batch.column("standard").long(), batch.column("weights")
        looseness = batch.column("looseness")[:, None]
        # Raters give long essays better marks for language, which the reader must not learn.
        halo = self.halos[rows] * batch.length * functional.pad(~self.of_ideas, (0, 1))
        stretch = (self.stretches[rows] * looseness).exp()
        # Standard 0 is for model-labelled marks, which set the level and so get no shift.
        is_rated, given = rows[:, None] > 0, batch.column("marks")
        read = torch.column_stack([marks, overall]) * stretch + self.shifts[rows] * is_rated + halo
        read = read.where(is_rated | (given > _BOTTOM), read.maximum(given))
        misses = functional.huber_loss(read, given, "none", delta=1.5)
        # A prompt's own shift spares the encoder from learning prompts by heart, within reason.
        drift = 0.25 * (1 - looseness) * self.shifts[rows].square()
        return (weights * (misses + drift)).sum()

    def _by_elements(self, verdicts: Verdicts, kinds: Tensor, elements: Tensor) -> Tensor:
        named = functional.cross_entropy(
            verdicts.kinds.flatten(0, 1), kinds.flatten(), self.kind_weights, reduction="sum"
        )
        opens = (elements != elements.roll(1, 1)) & (elements != UNKNOWN)
        return 2.5 * (named + _binary(verdicts.opens, opens, 4 * (kinds >= 0))) / _TYPICAL_PIECES

    def _by_quality(self, verdicts: Verdicts, elements: Tensor, qualities: Tensor) -> Tensor:
        rated = qualities != UNKNOWN
        inside = functional.one_hot(elements.clamp(0, _MOST_ELEMENTS - 1), _MOST_ELEMENTS)
        inside = (inside * rated[..., None]).transpose(1, 2).float()
        sizes = inside.sum(-1)
        means = inside @ verdicts.qualities / sizes.clamp(min=1)[..., None]
        given = (inside * qualities[:, None]).amax(-1).long().where(sizes > 0, UNKNOWN)
        return 0.4 * functional.cross_entropy(
            means.flatten(0, 1), given.flatten(), self.quality_weights, reduction="sum"
        )


def by_leads(lessons: Sequence[Lesson], marks: Tensor) -> Tensor:
    firsts = np.cumsum([0, *(len(lesson.showings) for lesson in lessons)])
    leads = [
        (first + lead.better, first + lead.worse, lead.mark, lead.margin)
        for first, lesson in zip(firsts, lessons, strict=False)
        for lead in lesson.leads
    ]
    table = marks.new_tensor(leads).reshape(-1, 4)
    better, worse, mark = table[:, :3].long().T
    short = (table[:, 3] - marks[better, mark] + marks[worse, mark]).relu()
    return 0.6 * functional.smooth_l1_loss(short, 0 * short.detach(), reduction="sum", beta=0.1)


def _by_the_whole(batch: Batch, name: str) -> Tensor:
    mean = (getattr(batch.verdicts, name) * batch.own).sum(1) / (batch.own.sum(1) + 1)
    return _binary(mean, batch.column(name) == 1, 0.5 * (batch.column(name) != UNKNOWN))


def _by_uses(verdicts: Verdicts, uses: Tensor) -> Tensor:
    known = uses != UNKNOWN
    # Nobody marked honest essays for padding, so some of their words may add nothing either.
    loss = _binary(verdicts.adds, uses == ADDS, known * torch.where(uses == ADDS, 0.4, 1.5))
    loss = loss + _binary(verdicts.strays, uses == STRAY, known & (uses != NONSENSE))
    return (loss + _binary(verdicts.nonsense, uses == NONSENSE, 0.5 * known)) / _TYPICAL_PIECES


def _binary(logits: Tensor, truths: Tensor, weights: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits, truths.float(), weights.float(), reduction="sum"
    )
