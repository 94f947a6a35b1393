"""The training loop, on a GPU if there is one. It resumes from its last checkpoint."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import save_file
from tqdm import tqdm

from lab.reader.batch import DEVICE, Batch
from lab.reader.lessons import Lesson, Showing
from lab.reader.loss import Loss
from scoring.reader.network import ReaderNetwork

_PIECES_A_BATCH, _SORTED_TOGETHER, _READ_TOGETHER = 16_000, 2000, 48
_STANDARDS_RATE, _WARM_UP_SHARE = 5e-3, 0.04
_SAVED_EVERY = 200 if DEVICE == "cuda" else 10


class Course(NamedTuple):
    name: str
    rate: float
    lessons_a_step: int
    by_length: bool  # a step's lessons are of like lengths, so that a GPU pads little
    frozen_layers: int
    for_elements: float  # how much the argument's labels count


FIRST = Course("first", 8e-4, 48, by_length=True, frozen_layers=0, for_elements=1.0)
FINISHING = Course("finishing", 3e-4, 10, by_length=False, frozen_layers=5, for_elements=2.0)


def batches(lessons: Sequence[Lesson], course: Course) -> Iterator[Sequence[Lesson]]:
    size = course.lessons_a_step
    if not course.by_length:
        yield from (lessons[start : start + size] for start in range(0, len(lessons), size))
        return

    def longest(lesson: Lesson) -> int:
        return max(len(showing.ids) for showing in lesson.showings)

    rng, waiting = random.Random(0), iter(lessons)
    while pile := sorted(islice(waiting, _SORTED_TOGETHER), key=longest):
        made: list[list[Lesson]] = [[]]
        for lesson in pile:
            rows = sum(len(each.showings) for each in (*made[-1], lesson))
            is_full = rows * longest(lesson) > _PIECES_A_BATCH or len(made[-1]) == size
            if made[-1] and is_full:
                made.append([])
            made[-1].append(lesson)
        yield from rng.sample(made, len(made))


def fit(
    lessons: Sequence[Lesson],
    trait_weights: Sequence[float],
    encoder: Path,
    folder: Path,
) -> tuple[ReaderNetwork, Loss]:
    """A new network, after the first course."""
    torch.manual_seed(0)
    network = ReaderNetwork(encoder, torch.bfloat16).to(DEVICE)
    standards = 1 + max(showing.standard for lesson in lessons for showing in lesson.showings)
    loss = Loss(standards, trait_weights).to(DEVICE)
    teach(network, loss, lessons, FIRST, folder)
    return network, loss


def teach(
    network: ReaderNetwork, loss: Loss, lessons: Sequence[Lesson], course: Course, folder: Path
) -> None:
    weights = network.train().trained_weights()
    if course.frozen_layers:
        for part in (network.origin, *network.encoder.layers[: course.frozen_layers]):
            part.requires_grad_(False)
    optimizer = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98), fused=True)
    optimizer.add_param_group({"params": list(loss.parameters()), "weight_decay": 0})

    checkpoint, done, steps = folder / f"{course.name}.pt", 0, list(batches(lessons, course))
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=DEVICE)
        network.load_state_dict(saved["weights"], strict=False)
        loss.load_state_dict(saved["standards"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]

    progress = tqdm(steps[done:], initial=done, total=len(steps), mininterval=20)
    totals, count = torch.zeros((), device=DEVICE), 0
    for step, batch in enumerate(progress, done + 1):
        share = min(step / (_WARM_UP_SHARE * len(steps)), 1.0, 1.25 * (1 - step / len(steps)))
        optimizer.param_groups[0]["lr"] = course.rate * share
        optimizer.param_groups[1]["lr"] = _STANDARDS_RATE * share
        # A CPU gains nothing from a batch, and would need gigabytes for it.
        for portion in [batch] if DEVICE == "cuda" else [[lesson] for lesson in batch]:
            parts = loss(network, portion)
            parts["elements"] = course.for_elements * parts["elements"]
            losses = torch.stack(list(parts.values()))
            (losses.sum() / course.lessons_a_step).backward()
            totals, count = totals + losses.detach(), count + len(portion)
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % _SAVED_EVERY == 0 or step == len(steps):
            progress.set_postfix(dict(zip(parts, (totals / count).tolist(), strict=True)))
            totals, count = 0 * totals, 0
            state = {"standards": loss.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save({"weights": weights, "done": step, **state}, folder / "checkpoint.part")
            (folder / "checkpoint.part").replace(checkpoint)
    network.eval()


def save(network: ReaderNetwork, adapter: Path) -> None:
    weights = network.trained_weights()
    save_file({name: value.detach().cpu().half() for name, value in weights.items()}, adapter)


@torch.inference_mode()
def marks_and_length(network: ReaderNetwork, shown: Sequence[Showing]) -> NDArray[np.float32]:
    """A row for each showing, in order."""
    order = np.argsort([len(showing.ids) for showing in shown])
    read = (
        Batch(network, [shown[index] for index in order[start : start + _READ_TOGETHER]])
        for start in range(0, len(order), _READ_TOGETHER)
    )
    rows = torch.cat([torch.column_stack([batch.marks, batch.length]) for batch in read])
    return rows.cpu().numpy()[np.argsort(order)]
