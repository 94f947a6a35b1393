"""Gives the reader's marks a level for brief writing. It runs after the rest of the training.

The corpora hold no short essay that is good, and the contrasts teach only which of two is better.
So a small correction to each piece's worth is fitted over the frozen reader, on model-written
essays with model-labelled marks. On real essays the reader must go on saying what it said.
"""

import random
import tomllib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from lab.reader.pairs import FOLDER, topics
from scoring.feedback import Task
from scoring.reader.heads import OWN, Verdicts, marks_of
from scoring.reader.network import ReaderNetwork
from scoring.reader.pieces import Cutter
from scoring.task.understanding import understand
from scoring.text.borrowing import find_borrowed, find_repeats

# Where the raters' scale of 1 to 6 lies on the reader's. Model-labelled marks are generous.
_CENTRE, _POINTS_A_MARK, _GENEROSITY = 3.8, 1.7, 0.6
_EMPTY_ORGANIZATION = 3.0
# The reader knows these fillers by heart, and lets up to this much of a new one through.
_MOST_LEAKED = 0.7
_STEPS, _RATE, _REAL_A_STEP, _WRITTEN_A_STEP = 700, 1e-3, 8, 3
_CONTENT, _ORGANIZATION, _LANGUAGE = 0, 1, slice(2, 5)


class Seen(NamedTuple):
    """A text as the frozen part of the reader leaves it."""

    states: Tensor
    worth: Tensor
    weights: Tensor  # each piece's chance of adding something
    expected_words: int


Look = Callable[[str, Task], Seen]


class _Written(NamedTuple):
    versions: dict[str, Seen]  # "marked", and any that differ from it
    content: float
    organization: float


def _written(look: Look) -> Iterator[_Written]:
    given = tomllib.loads((FOLDER / "marks.toml").read_text("utf-8"))
    for place, topic in enumerate(topics("train")):
        concise = topic["concise"]
        texts = {name: script.text for name, script in topic.items()}
        texts["marked"] = texts.pop("concise")
        if place % 2:
            texts["copying"] = f"{concise.text}\n{concise.task.prompt}"
        yield _Written(
            {n: look(text, concise.task) for n, text in texts.items()}, *given[concise.key]
        )
    for essay in tomllib.loads((FOLDER / "levels.toml").read_text("utf-8"))["essay"]:
        seen = look(essay["text"].strip(), Task(prompt=essay["prompt"], grade=essay["grade"]))
        yield from [_Written({"marked": seen}, essay["content"], essay["organization"])] * 5


def _as_mark(points: float) -> float:
    return (points - _GENEROSITY * min(1.0, (points - 1.5) / 2) - _CENTRE) / _POINTS_A_MARK


def look_with(network: ReaderNetwork, cutter: Cutter) -> Look:
    @torch.no_grad()
    def look(text: str, task: Task) -> Seen:
        essay = cutter.cut(text, (*find_borrowed(text, task), *find_repeats(text)))
        ids, origins, _ = map(torch.from_numpy, cutter.with_prompt(task.prompt, essay))
        states: list[Tensor] = []
        with network.levels.register_forward_pre_hook(lambda _, given: states.append(given[0][0])):
            verdicts = Verdicts.of(network(ids[None], origins[None])[0])
        weights = verdicts.adds.sigmoid() * (origins == OWN)
        return Seen(states[0].half(), verdicts.worth, weights, understand(task).expected_words)

    return look


def fit_levels(network: ReaderNetwork, look: Look, real: Sequence[Seen]) -> None:
    """`real` needs no marks, so it can be the essays that the trait model is fitted on."""
    written, rng, rates = list(_written(look)), random.Random(0), network.rates.detach()
    levels = network.levels.requires_grad_().train()

    def marks(seen: Seen, leak: float = 0.0, *, corrected: bool = True) -> Tensor:
        worth = seen.worth + (levels(seen.states.float()) if corrected else 0)
        weights = seen.weights.clamp(min=leak) * (seen.weights > 0)
        found: Tensor = marks_of(worth, weights, seen.expected_words, rates, torch.log)
        return found

    optimizer = torch.optim.AdamW(levels.parameters(), _RATE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, _STEPS, pct_start=0.1)
    for _ in range(_STEPS):
        loss = torch.zeros(())
        for seen in rng.sample(real, _REAL_A_STEP):
            loss = loss + (marks(seen) - marks(seen, corrected=False)).square().sum()
        for each in rng.sample(written, _WRITTEN_A_STEP):
            leak = rng.uniform(0, _MOST_LEAKED)
            read = {name: marks(seen, leak) for name, seen in each.versions.items()}
            loss = loss + _misses(each, read, marks(each.versions["marked"], corrected=False))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    levels.eval()


def _misses(written: _Written, read: dict[str, Tensor], kept: Tensor) -> Tensor:
    marked, aim = read["marked"], kept.clone()
    aim[_CONTENT], aim[_ORGANIZATION] = _as_mark(written.content), _as_mark(written.organization)
    aim[_LANGUAGE] = aim[_LANGUAGE].clamp(max=1.5)
    misses = [marked - aim]
    if "empty" in read:
        empty = read["empty"]
        misses += [
            (empty[[_CONTENT]] - _as_mark(1.5)).relu(),
            (empty[[_ORGANIZATION]] - _as_mark(_EMPTY_ORGANIZATION)) * 0.4,
            empty[_LANGUAGE] - marked[_LANGUAGE].detach(),  # they share a voice
            2 * (read["filler"] - marked).relu(),
            2 * (0.35 - read["support"] + read["filler"])[:1].relu(),
        ]
    if "story" in read:
        misses.append(2 * (0.25 - read["story"] + marked)[:1].relu())
    if "copying" in read:
        misses.append(2 * (read["copying"] - marked))
    every = torch.cat(misses)
    return functional.huber_loss(every, torch.zeros_like(every), reduction="sum")
