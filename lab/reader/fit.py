"""The training loop, on a GPU if there is one. It resumes from its last checkpoint."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import save_file
from tqdm import tqdm

from lab.reader.batch import DEVICE, Batch
from lab.reader.lessons import Lesson, Showing
from lab.reader.loss import Loss
from scoring.reader.network import ReaderNetwork

_PIECES_A_BATCH, _MOST_LESSONS, _SORTED_TOGETHER = 16_000, 48, 2000
_LEARNING_RATE, _STANDARDS_RATE, _WARM_UP_SHARE = 8e-4, 5e-3, 0.04
_SAVED_EVERY = 200 if DEVICE == "cuda" else 10


def batches(lessons: Sequence[Lesson]) -> Iterator[list[Lesson]]:
    """Of like lengths, so that little is padding."""

    def longest(lesson: Lesson) -> int:
        return max(len(showing.ids) for showing in lesson.showings)

    rng, waiting = random.Random(0), iter(lessons)
    while pile := sorted(islice(waiting, _SORTED_TOGETHER), key=longest):
        made: list[list[Lesson]] = [[]]
        for lesson in pile:
            rows = sum(len(each.showings) for each in (*made[-1], lesson))
            is_full = rows * longest(lesson) > _PIECES_A_BATCH or len(made[-1]) == _MOST_LESSONS
            if made[-1] and is_full:
                made.append([])
            made[-1].append(lesson)
        yield from rng.sample(made, len(made))


def fit(
    lessons: Sequence[Lesson],
    trait_weights: Sequence[float],
    encoder: Path,
    folder: Path,
) -> ReaderNetwork:
    torch.manual_seed(0)
    network = ReaderNetwork(encoder, torch.bfloat16).to(DEVICE).train()
    standards = 1 + max(showing.standard for lesson in lessons for showing in lesson.showings)
    loss = Loss(standards, trait_weights).to(DEVICE)
    weights = network.trained_weights()
    optimizer = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98), fused=True)
    optimizer.add_param_group({"params": list(loss.parameters()), "weight_decay": 0})

    checkpoint, done, steps = folder / "checkpoint.pt", 0, list(batches(lessons))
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
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * share
        optimizer.param_groups[1]["lr"] = _STANDARDS_RATE * share
        # A CPU gains nothing from a batch, and would need gigabytes for it.
        for portion in [batch] if DEVICE == "cuda" else [[lesson] for lesson in batch]:
            parts = loss(network, portion)
            losses = torch.stack(list(parts.values()))
            (losses.sum() / _MOST_LESSONS).backward()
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
    return network.eval()


def save(network: ReaderNetwork, adapter: Path) -> None:
    weights = network.trained_weights()
    save_file({name: value.detach().half() for name, value in weights.items()}, adapter)


@torch.inference_mode()
def marks_and_length(network: ReaderNetwork, shown: Sequence[Showing]) -> NDArray[np.float32]:
    """A row for each showing, in order."""
    order = np.argsort([len(showing.ids) for showing in shown])
    read = (
        Batch(network, [shown[index] for index in order[start : start + _MOST_LESSONS]])
        for start in range(0, len(order), _MOST_LESSONS)
    )
    rows = torch.cat([torch.column_stack([batch.marks, batch.length]) for batch in read])
    return rows.cpu().numpy()[np.argsort(order)]
