"""Fits the reader's finish over its frozen encoder. It runs after the rest of the training.

The corpora hold no short essay that is good, and the encoder's contrasts teach only which of two
is better. So this also gives its marks a level for brief writing, from model-labelled marks. On
real essays the reader must go on saying what it said.
"""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import trange

from lab.reader.lessons import UNKNOWN, Lesson, Showing
from lab.reader.loss import by_leads, by_uses
from scoring.reader.heads import MARKS, OF_IDEAS, OWN, PROMPT, Verdicts, marks_of
from scoring.reader.network import ReaderNetwork

_STEPS, _RATE, _DECAY, _DROPPED = 800, 1.5e-3, 0.1, 0.15
# So many a step of: real essays, marked model-written ones, topics, and variations.
_DRAWN = (3, 2, 3, 5)
_KEEPING, _LEVELS, _LEADS, _USES = 3.0, 0.7, 1.5, 1.0
_BOTTOM = -1.38  # of the scale, where any lower mark is as right
_STILL, _TRUST = 0.03, 0.8
_OF_LANGUAGE = torch.tensor([mark not in OF_IDEAS for mark in MARKS])

# For the essay's pieces: the encoder's states, and the outputs without the finish.
Look = Callable[[Showing], tuple[Tensor, Tensor]]


class Read(NamedTuple):
    verdicts: Verdicts
    marks: Tensor
    unfinished: Tensor  # the marks without the finish
    moved: Verdicts  # by the finish
    own: Tensor


def look_with(network: ReaderNetwork) -> Look:
    seen: dict[bytes, tuple[Tensor, Tensor]] = {}

    @torch.no_grad()
    def look(showing: Showing) -> tuple[Tensor, Tensor]:
        key = showing.ids.tobytes() + showing.origins.tobytes()
        if key not in seen:
            ids, origins = (torch.from_numpy(each.astype(np.int64)) for each in showing[:2])
            states = network.states(ids[None], origins[None])[0][origins != PROMPT]
            seen[key] = states.half(), network.head(network.hidden(states))
        return seen[key]

    return look


def read(network: ReaderNetwork, look: Look, showing: Showing) -> Read:
    states, before = look(showing)
    # Whole channels are dropped, since noise for each piece would cancel out over a passage.
    kept = functional.dropout(torch.ones(states.shape[1]), _DROPPED, network.finish.training)
    states = (states * kept)[None]
    own = torch.from_numpy(showing.origins[showing.origins != PROMPT] == OWN)
    moved = network.finish(states, torch.ones_like(own)[None])[0]
    verdicts, rest = (
        Verdicts.of(before + moved),
        (own, showing.expected_words, network.rates.detach(), torch),
    )
    # Whether a piece adds something is learned from its label alone, never to suit a mark.
    fixed = verdicts._replace(adds=verdicts.adds.detach(), nonsense=verdicts.nonsense.detach())
    unfinished = marks_of(Verdicts.of(before), *rest)
    return Read(verdicts, marks_of(fixed, *rest), unfinished, Verdicts.of(moved), own)


def fit_finish(network: ReaderNetwork, look: Look, lessons: Sequence[Lesson]) -> None:
    sorts: list[list[Lesson]] = [[] for _ in _DRAWN]
    for lesson in lessons:
        is_marked = bool(lesson.showings[0].weights.any())
        sorts[{1: int(is_marked), 2: 3}.get(len(lesson.showings), 2)].append(lesson)

    finish, rng = network.eval().finish.requires_grad_().train(), random.Random(0)
    optimizer = torch.optim.AdamW(finish.parameters(), _RATE, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, _STEPS, pct_start=0.1)
    for _ in trange(_STEPS, mininterval=30):
        for place, (sort, count) in enumerate(zip(sorts, _DRAWN, strict=True)):
            for lesson in rng.sample(sort, count):
                found = [read(network, look, showing) for showing in lesson.showings]
                torch.autograd.backward(_misses(lesson, found, is_real=place == 0))
        torch.nn.utils.clip_grad_norm_(finish.parameters(), 5.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    finish.eval()


def _misses(lesson: Lesson, found: Sequence[Read], *, is_real: bool) -> Tensor:
    loss = _LEADS * by_leads([lesson], torch.stack([each.marks for each in found]))
    first = found[0]
    kept = torch.ones_like(_OF_LANGUAGE) if is_real else _OF_LANGUAGE
    loss = loss + _KEEPING * (first.marks - first.unfinished)[kept].square().sum()
    if is_real:
        loss = (
            loss
            + _STILL * (first.moved.adds.square() + first.moved.nonsense.relu().square()).mean()
        )
    if len(found) > 2:  # a topic's versions share a voice
        voice = torch.stack([each.marks for each in found[1:]]) - first.marks.detach()
        loss = loss + 0.3 * voice[:, _OF_LANGUAGE].square().sum()
    for showing, each in zip(lesson.showings, found, strict=True):
        given, weights = (torch.from_numpy(row[:-1]) for row in (showing.marks, showing.weights))
        marks = each.marks.maximum(given).where(given < _BOTTOM, each.marks)
        loss = loss + _LEVELS * weights @ functional.huber_loss(marks, given, reduction="none")
        uses = torch.from_numpy(showing.labels[showing.origins != PROMPT, -1]).long()
        loss = loss + _USES * by_uses(each.verdicts, uses.where(each.own, UNKNOWN), _TRUST)
    return loss
