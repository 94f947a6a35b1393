"""Train the reader: one pass over every corpus. Run it again to resume from the last checkpoint."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median, pstdev

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from tqdm import tqdm

from lab.command import corpora_parser, work_folder
from lab.reader.loss import Standards, passage_loss, with_hints
from lab.reader.network import MODERNBERT, ReaderNetwork
from lab.reader.pieces import PIECES_A_WORD, pieces_of
from lab.reader.scripts import Script, load
from lab.reader.variations import varied

_WORDS_A_STEP = 1200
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


def plan(scripts: Sequence[Script]) -> list[list[Script]]:
    rng = random.Random(0)
    pile = list(varied(list(standardised(scripts)), rng))
    rng.shuffle(pile)
    steps: list[list[Script]] = [[]]
    for script in pile:
        if sum(len(other.words) for other in steps[-1]) >= _WORDS_A_STEP:
            steps.append([])
        steps[-1].append(script)
    return steps


def train(corpora: Path, folder: Path) -> None:
    torch.manual_seed(0)
    scripts, _ = load(corpora)
    steps, expected = plan(scripts), expected_pieces(scripts)
    tokenizer = Tokenizer.from_file(str(MODERNBERT.fetch() / "tokenizer.json"))
    network = ReaderNetwork(MODERNBERT.fetch()).train()
    standards = Standards(sorted({script.prompt_name for script in scripts}))
    weights = network.trained_weights()
    optimizer = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98), fused=True)
    optimizer.add_param_group({"params": list(standards.parameters()), "weight_decay": 0})

    checkpoint, done = folder / "checkpoint.pt", 0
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
        for script in batch:
            pieces = pieces_of(tokenizer, script, shows_prompt=rng.random() > _WITHOUT_THE_PROMPT)
            verdicts = network(pieces.ids, pieces.origins, expected[script.scale])
            losses = torch.stack(
                [standards.loss(script, verdicts.marks), passage_loss(script, pieces, verdicts)]
            )
            (losses.sum() / 4).backward()
            smoothed += (losses.detach() - smoothed) / min(4 * (step - done), 400)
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
