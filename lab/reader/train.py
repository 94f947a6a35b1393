"""Train the reader: one pass over every corpus. Run it again to resume from the last checkpoint."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import product
from pathlib import Path
from statistics import fmean, median, pstdev

import torch
from safetensors.torch import save_file
from tqdm import tqdm

from lab.command import corpora_parser, work_folder
from lab.reader.loss import Standards, passage_loss, with_hints
from lab.reader.network import MODERNBERT, ReaderNetwork
from lab.reader.pairs import Topic, shortfall, topics
from lab.reader.pieces import PIECES_A_WORD, load_tokenizer, pieces_of
from lab.reader.scripts import Script, load
from lab.reader.variations import varied

CHECKPOINT = "checkpoint.pt"
_LESSONS_A_STEP, _CONTRAST_PASSES = 4, 3
_LEARNING_RATE, _STANDARDS_RATE, _WARM_UP_STEPS = 5e-4, 5e-3, 150
_WITHOUT_THE_PROMPT = 0.1
_SAVED_EVERY = 25


def standardised(scripts: Sequence[Script]) -> Iterator[Script]:
    given = defaultdict(list)
    for script in scripts:
        for name, mark in script.marks.items():
            given[script.scale, name].append(mark)
    norms = {key: (fmean(marks), pstdev(marks)) for key, marks in given.items()}
    for script in scripts:
        marks = {
            name: (mark - centre) / spread
            for name, mark in script.marks.items()
            for centre, spread in [norms[script.scale, name]]
        }
        yield replace(script, marks=with_hints(marks) if script.scale == "persuade" else marks)


def expected_pieces(scripts: Sequence[Script]) -> dict[str, float]:
    """The corpora state no lengths, so a scale's median stands for what its task expects."""
    lengths = defaultdict(list)
    for script in scripts:
        lengths[script.scale].append(len(script.words))
    return {scale: PIECES_A_WORD * median(found) for scale, found in lengths.items()}


def plan(scripts: Sequence[Script]) -> list[list[Topic]]:
    """A lesson is one marked script, or the versions of a contrast."""
    lessons = {script.key: {"marked": script} for script in varied(list(standardised(scripts)))}
    for topic, turn in product(topics("train"), range(_CONTRAST_PASSES)):
        lessons[f"{topic['concise'].key} {turn}"] = topic
    pile = [lessons[key] for key in sorted(lessons, key=lambda key: sha256(key.encode()).digest())]
    return [pile[start : start + _LESSONS_A_STEP] for start in range(0, len(pile), _LESSONS_A_STEP)]


def train(corpora: Path, folder: Path) -> None:
    torch.manual_seed(0)
    scripts, _ = load(corpora)
    steps, expected = plan(scripts), expected_pieces(scripts)
    tokenizer = load_tokenizer()
    network = ReaderNetwork(MODERNBERT.fetch()).train()
    standards = Standards(sorted({script.prompt_name for script in scripts}))
    weights = network.trained_weights()
    optimizer = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98), fused=True)
    optimizer.add_param_group({"params": list(standards.parameters()), "weight_decay": 0})

    checkpoint, done = folder / CHECKPOINT, 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"], strict=False)
        standards.load_state_dict(saved["standards"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]

    progress = tqdm(steps[done:], initial=done, total=len(steps), mininterval=60)
    smoothed = torch.zeros(2)
    for step, batch in enumerate(progress, done + 1):
        share = min(step / _WARM_UP_STEPS, 1.0, 1.25 * (1 - step / len(steps)))
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * share
        optimizer.param_groups[1]["lr"] = _STANDARDS_RATE * share
        rng = random.Random(step)
        for lesson in batch:
            shows_prompt, marks, by_passage = rng.random() > _WITHOUT_THE_PROMPT, {}, []
            for name, script in lesson.items():
                pieces = pieces_of(tokenizer, script, shows_prompt=shows_prompt)
                verdicts = network(pieces.ids, pieces.origins, expected[script.scale])
                marks[name] = verdicts.marks
                by_passage.append(passage_loss(script, pieces, verdicts))
            marked = lesson.get("marked")
            by_marks = standards.loss(marked, marks["marked"]) if marked else shortfall(marks)
            losses = torch.stack([by_marks, torch.stack(by_passage).sum()])
            (losses.sum() / _LESSONS_A_STEP).backward()
            smoothed += (losses.detach() - smoothed) / min(_LESSONS_A_STEP * (step - done), 400)
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        progress.set_postfix(marks=f"{smoothed[0]:.3f}", words=f"{smoothed[1]:.3f}", refresh=False)
        if step % _SAVED_EVERY == 0 or step == len(steps):
            parts = {"standards": standards.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save({"weights": weights, "done": step, **parts}, folder / "checkpoint.part")
            (folder / "checkpoint.part").replace(checkpoint)
    halved = {name: value.detach().half() for name, value in weights.items()}
    save_file(halved, folder / "adapter.safetensors")


if __name__ == "__main__":
    train(corpora_parser(__doc__).parse_args().corpora, work_folder("reader"))
