"""Train a large teacher on prepared material, and distil the tagger from it.

It needs only torch and transformers, so it can be taken to a machine with a GPU.
"""

import gc
import json
import lzma
import math
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.utils.data import DataLoader
from transformers import AutoConfig

from lab.corrector.batches import PADDING, WORKERS, Batch, Batcher, Mixture, Source
from lab.corrector.loop import DEVICE, Stage, in_half_precision, run_stage
from lab.corrector.losses import Students, answers, loss_on_labels, loss_on_teacher, read
from lab.corrector.planting import Planter
from lab.corrector.tagged import Tagged, sound, unlabelled
from scoring.encoders.tagger.changes import apply_changes, changes_between
from scoring.encoders.tagger.network import TaggerNetwork

DEPTHS = [6, 8]
_CLEANEST_SHARE = 0.3
_SELDOM, _SOMETIMES, _OFTEN = (0, 0, 0, 0.5), (0, 0.3, 0.6, 1), (0.3, 0.6, 1, 1.5)


def _stored(rows: list[list[Any]]) -> list[Tagged]:
    return [Tagged(*row) for row in rows]


def _sound(line: str) -> list[Tagged]:
    return sound(line.split())


def _unlabelled(line: str) -> list[Tagged]:
    return unlabelled(line.split())


def _batch_of(batcher: Batcher, as_tagged: Callable[[Any], list[Tagged]], rows: list[Any]) -> Batch:
    return batcher([as_tagged(row) for row in rows])


class Fitting:
    def __init__(self, material: Path, encoder: Path, folder: Path, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        self._material = json.loads(lzma.decompress(material.read_bytes()))
        self._words, self._folder = self._material["vocabulary"], folder
        tokenizer = Tokenizer.from_file(str(encoder / "tokenizer.json"))
        tokenizer.encode_special_tokens = True
        self._batcher = Batcher(tokenizer, self._words)
        self._planter = Planter(self._material["slips"])
        self._essays = partial(Source, self._material["tagged"]["essays"], _stored)
        self._exams = partial(Source, self._material["tagged"]["exams"], _stored)

    def teacher(self, encoder: Path) -> tuple[TaggerNetwork, list[str]]:
        """It finds the cleanest sentences, learns from errors planted in them, and ends on W&I."""
        depth = AutoConfig.from_pretrained(encoder).num_hidden_layers
        teacher = self._untrained(encoder, depth, dropout=0.1).to(DEVICE)
        essays, exams, loss = self._essays, self._exams, partial(loss_on_labels, teacher)

        def learn(stage: Stage, pieces_a_batch: int, *sources: Source) -> None:
            mixture = Mixture(sources, self._planter, self._batcher, pieces_a_batch)
            run_stage(stage, teacher, mixture, loss, self._folder)
            self._report(stage.name, teacher)

        first = Stage("first-look", 1.6e6, (3e-5, 2e-5), self._time_left(0.05))
        learn(first, 5000, essays(1, _SOMETIMES), exams(1, _SOMETIMES))
        clean = self._cleanest(teacher)
        planted = Stage("planted", 16e6, (4e-5, 1.5e-5), self._time_left(0.2))
        mixed = Source(clean, _sound, 0.86, _OFTEN), essays(0.06, _SELDOM), exams(0.08, _SELDOM)
        learn(planted, 8192, *mixed)
        last = Stage("annotated", 1.9e6, (2e-5, 0), self._time_left(0.08))
        mixed = Source(clean, _sound, 0.12, _OFTEN), essays(0.76, (0,)), exams(0.12, (0,))
        learn(last, 4096, *mixed)
        return teacher.eval().requires_grad_(False).bfloat16(), clean

    def students(self, encoder: Path, teacher: TaggerNetwork, clean: Sequence[str]) -> None:
        """Planting thins out at the end, to restore the rate at which students really err."""
        width = teacher.encoder.config.hidden_size
        students = Students(self._untrained(encoder, max(DEPTHS)), DEPTHS, width).to(DEVICE)
        raw = partial(Source, self._material["unlabelled"], _unlabelled)
        tidy = partial(Source, clean, _unlabelled)
        essays, exams = self._essays, self._exams

        def learn(stage: Stage, done: float, share: float, *sources: Source) -> None:
            def loss(batch: Batch, progress: float) -> Tensor:
                return loss_on_teacher(teacher, students, batch, done + share * progress)

            mixture = Mixture(sources, self._planter, self._batcher, 10_000)
            run_stage(stage, students, mixture, loss, self._folder)

        main = Stage("distilled", 170e6, (1.8e-4, 4e-5), self._time_left(0.85))
        mixed = raw(0.55, _SELDOM), tidy(0.33, _OFTEN), essays(0.06, _SOMETIMES)
        learn(main, 0, 0.85, *mixed, exams(0.06, _SOMETIMES))
        last = Stage("settled", 30e6, (4e-5, 0), self._time_left(1))
        mixed = raw(0.62, (0,)), tidy(0.22, _SOMETIMES), essays(0.12, _SELDOM)
        learn(last, 0.85, 0.15, *mixed, exams(0.04, _SELDOM))
        for depth, heads in students.by_depth().items():
            trained = students.network.state_dict() | heads.state_dict(prefix="heads.")
            self._save(TaggerNetwork(encoder, **self._words, depth=depth), trained, depth)

    def _save(self, network: TaggerNetwork, trained: dict[str, Tensor], depth: int) -> None:
        changes = changes_between(network, trained)
        stored = changes | {"depth": torch.tensor(depth)}
        save_file(stored, self._folder / f"changes-{depth}.safetensors")
        (self._folder / "vocabulary.json").write_text(json.dumps(self._words), "utf-8")
        apply_changes(network, changes)
        self._report(f"{depth} layers, as saved", network.to(DEVICE))

    def _untrained(self, encoder: Path, depth: int, dropout: float = 0.0) -> TaggerNetwork:
        network = TaggerNetwork(encoder, **self._words, depth=depth, dropout=dropout)
        for head in (network.heads.action, network.heads.case, network.heads.gap[-1]):
            head.get_parameter("bias").data[0] = 5.0  # most words are right
        return network

    def _time_left(self, share: float) -> float:
        return share * max(1, self._deadline - time.monotonic())

    def _cleanest(self, teacher: TaggerNetwork) -> list[str]:
        """With the corrected and the edited sentences, each in its own text's order."""
        lines = [line for line in self._material["unlabelled"] if line.count(" ") >= 5]
        by_length = sorted(lines, key=len)
        doubts = []
        for batch, chances in self._chances(teacher, by_length, _unlabelled):
            pairs = zip(chances, batch.labels, strict=True)
            each = [((1 - head[..., 0]) * (labels != PADDING)).amax(1) for head, labels in pairs]
            doubts.append(torch.stack(each).amax(0))
        worst = torch.cat(doubts)
        limit = worst.quantile(_CLEANEST_SHARE).item()
        print(f"In the cleanest sentences, no doubt is above {limit:.2f}.", flush=True)
        kept = {
            line for line, doubt in zip(by_length, worst.tolist(), strict=True) if doubt <= limit
        }
        clean = [*filter(kept.__contains__, lines), *self._material["corrected"]]
        return [line for line in clean for _ in range(self._planter.copies_of(line))]

    def _report(self, name: str, network: TaggerNetwork) -> None:
        """F0.5 over the labels of held-out W&I sentences, at the best threshold."""
        sure, right, wanted = [], [], 0
        held_out = sorted(self._material["tagged"]["held_out"], key=len)
        for batch, chances in self._chances(network, held_out, _stored, workers=0):
            for head, labels in zip(chances, batch.labels, strict=True):
                chance, guess = head[labels >= 0][:, 1:].max(-1)
                sure.append(chance)
                right.append(guess + 1 == labels[labels >= 0])
                wanted += int((labels > 0).sum())
        found = torch.cat(right)[torch.cat(sure).argsort(descending=True)].cumsum(0).cpu()
        f_half = 1.25 * found / (0.25 * wanted + torch.arange(1, len(found) + 1))
        print(f"{name}: F0.5 of the labels {f_half.max():.3f}", flush=True)

    def _chances(
        self,
        network: TaggerNetwork,
        sentences: Any,
        as_tagged: Callable[[Any], list[Tagged]],
        workers: int = WORKERS,
    ) -> Iterator[tuple[Batch, list[Tensor]]]:
        collate = partial(_batch_of, self._batcher, as_tagged)
        network.eval()
        with torch.no_grad(), in_half_precision():
            for batch in DataLoader(sentences, 512, num_workers=workers, collate_fn=collate):
                batch = batch.on(DEVICE)
                *logits, _ = answers(network.heads, read(network, batch)[-1], batch)
                yield batch, [head.float().softmax(-1) for head in logits]


def fit(
    material: Path, teacher: Path, student: Path, folder: Path, seconds: float = math.inf
) -> None:
    torch.manual_seed(0)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it plans afresh for every shape of batch
    fitting = Fitting(material, teacher, folder, seconds)
    gc.freeze()  # or every worker would comb through the material, and so copy it
    fitting.students(student, *fitting.teacher(teacher))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path, help="the file that lab.corrector.train prepares")
    parser.add_argument("teacher", type=Path, help="the folder of roberta-large")
    parser.add_argument("student", type=Path, help="the folder of roberta-base")
    parser.add_argument("folder", type=Path, help="for checkpoints and the result")
    parser.add_argument("--seconds", type=float, default=math.inf, help="hurry, to end in time")
    fit(**vars(parser.parse_args()))
