"""Fit the entailment adapter to prepared examples, on a GPU if there is one.

It needs only torch, transformers and peft, so it can run on a machine without the rest.
"""

import gzip
import json
import random
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import get_linear_schedule_with_warmup

from scoring.points.network import EntailmentNetwork
from scoring.points.pairing import OUTCOMES, pair_up

Example = dict[str, Any]  # a `lab.points.examples.Example`, with its texts as pieces

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# How many of each source's examples one pass draws.
SOURCES = {"sciEntsBank": 5500, "beetle": 2000, "reworded": 2500, "unrelated": 300, "written": 5000}
_RANK, _BATCH, _BATCHES_SORTED_TOGETHER = 16, 48, 8
_CONTRADICTION_WEIGHT, _PROOF_WEIGHT = 1.5, 0.3
_MADE, _MISSING, _CONTRADICTED, _PARTLY = range(len(OUTCOMES))


def read(
    network: EntailmentNetwork, batch: Sequence[Example], with_question: bool
) -> tuple[Tensor, Tensor]:
    """Logits by example and point, and the proof's logits by example and sentence."""
    pairs = [
        pair_up(example["question"] if with_question else (), example["sentences"], point)
        for example in batch
        for point in example["points"]
    ]
    ids = pad_sequence([torch.tensor(pair.ids) for pair in pairs], batch_first=True).to(DEVICE)
    with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
        logits, proof = network(ids, ids != 0)
    counts = [len(example["points"]) for example in batch]
    firsts = torch.tensor([0, *counts[:-1]]).cumsum(0)
    places = pad_sequence([torch.tensor(pairs[row].places) for row in firsts], batch_first=True)
    starts, ends = places.to(DEVICE)[..., None].unbind(2)
    columns = torch.arange(ids.shape[1], device=DEVICE)
    inside = (starts <= columns) & (columns < ends)
    by_sentence = (proof.float()[firsts, None] * inside).sum(2) / inside.sum(2).clamp(min=1)
    return logits.float(), by_sentence.masked_fill(~inside.any(2), -1e4)


def loss_of(batch: Sequence[Example], logits: Tensor, proof: Tensor) -> Tensor:
    """A label is on the whole answer: correct if all points are made, contradictory if any is."""
    owners = torch.tensor([row for row, e in enumerate(batch) for _ in e["points"]], device=DEVICE)
    chances = logits.softmax(1).clamp(1e-6, 1 - 1e-6)
    each = torch.stack([chances[:, _MADE], 1 - chances[:, _CONTRADICTED], chances[:, _MISSING]], 1)
    for_all = each.new_zeros(len(batch), 3).index_add(0, owners, each.log()).exp()
    made, uncontradicted, missing = for_all.unbind(1)
    by_label = {
        "made": made,
        "contradicted": 1 - uncontradicted,
        "missing": missing,
        "partly": uncontradicted - made - missing,
        "incorrect": uncontradicted - made,  # SemEval does not tell the last two apart
    }
    labels = torch.tensor([[*by_label].index(e["label"]) for e in batch], device=DEVICE)
    chance = torch.stack([*by_label.values()], 1).gather(1, labels[:, None])[:, 0]
    weights = torch.where(labels == 1, _CONTRADICTION_WEIGHT, 1.0)
    proofs = torch.tensor([example["proof"] for example in batch], device=DEVICE)
    pointing = torch.nn.functional.cross_entropy(proof, proofs, ignore_index=-1, reduction="none")
    return (_PROOF_WEIGHT * pointing - weights * chance.clamp(min=1e-6).log()).mean()


def _length(example: Example) -> int:
    return sum(map(len, example["sentences"])) + max(map(len, example["points"]))


def _batches(examples: list[Example], options: Namespace) -> Iterator[list[Example]]:
    rng, run = random.Random(options.seed), _BATCH * _BATCHES_SORTED_TOGETHER
    for _ in range(options.passes):
        drawn: list[Example] = []
        for source in options.sources:
            own = [example for example in examples if example["source"] == source]
            drawn += rng.sample(own, min(len(own), SOURCES[source]))
        rng.shuffle(drawn)
        runs = (sorted(drawn[at : at + run], key=_length) for at in range(0, len(drawn), run))
        batches = [part[at : at + _BATCH] for part in runs for at in range(0, len(part), _BATCH)]
        yield from rng.sample(batches, len(batches))


def fit(examples: list[Example], options: Namespace) -> EntailmentNetwork:
    torch.manual_seed(options.seed)
    network = EntailmentNetwork(options.encoder, _RANK).to(DEVICE).train()
    weights = list(network.trained_weights().values())
    batches = list(_batches(examples, options))
    optimiser = torch.optim.AdamW(weights, lr=options.rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 16, len(batches))
    for step, batch in enumerate(batches):
        loss = loss_of(batch, *read(network, batch, options.question))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % 200 == 0:
            print(f"{options.out.name}: step {step} of {len(batches)}, {loss:.3f}", flush=True)
    return network.eval()


@torch.no_grad()
def judged(
    network: EntailmentNetwork, examples: list[Example], with_question: bool
) -> Iterator[dict[str, Any]]:
    ordered = sorted(examples, key=_length)
    for at in range(0, len(ordered), 4 * _BATCH):
        batch = ordered[at : at + 4 * _BATCH]
        logits, proof = read(network, batch, with_question)
        chances = logits.softmax(1).cpu().split([len(example["points"]) for example in batch])
        for example, own, found in zip(batch, chances, proof.argmax(1).tolist(), strict=True):
            facts = {key: example[key] for key in ("source", "module", "split", "label", "proof")}
            yield facts | {"chances": own.double().round(decimals=4).tolist(), "pointed": found}


def parser() -> ArgumentParser:
    made = ArgumentParser(description=__doc__)
    made.add_argument("--examples", type=Path, required=True, help="from lab.points.examples")
    made.add_argument("--encoder", type=Path, required=True, help="the hub model's folder")
    made.add_argument("--out", type=Path, required=True, help="a name for the two files written")
    made.add_argument("--leave-out", nargs="*", default=[], help="modules to judge, not train on")
    made.add_argument("--sources", nargs="+", choices=SOURCES, default=list(SOURCES))
    made.add_argument("--no-question", dest="question", action="store_false")
    made.add_argument("--passes", type=int, default=2)
    made.add_argument("--rate", type=float, default=5e-4)
    made.add_argument("--seed", type=int, default=0)
    return made


def run(options: Namespace) -> None:
    examples = json.loads(gzip.decompress(options.examples.read_bytes()))
    seen = [e for e in examples if e["split"] == "train" and e["module"] not in options.leave_out]
    unseen = [e for e in examples if e["split"] != "train" or e["module"] in options.leave_out]
    network = fit(seen, options)
    weights = {name: w.detach().half().cpu() for name, w in network.trained_weights().items()}
    save_file(weights, options.out.with_suffix(".safetensors"))
    unseen = [e for e in unseen if e["source"] not in ("reworded", "unrelated")]
    results = list(judged(network, unseen, options.question))
    options.out.with_suffix(".json").write_text(json.dumps(results), "utf-8")


if __name__ == "__main__":
    run(parser().parse_args())
