"""Trains the classifier's adapter."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from scoring.care.classifier import open_tokenizer
from scoring.care.network import DangerNetwork

Example = tuple[str, bool]
_BATCH, _SMOOTHING = 16, 0.02


def train_adapter(
    source: Path,
    epochs: Sequence[Sequence[Example]],
    rate: float,
    target: Path,
    *,
    resume: bool = False,
) -> None:
    torch.manual_seed(0)
    network, tokenizer, random = DangerNetwork(source).train(), open_tokenizer(source), Random(0)
    if resume:
        network.load_state_dict(load_file(target), strict=False)
    for module in network.modules():
        if isinstance(module, nn.Linear) and not module.weight.requires_grad:
            module.to(torch.bfloat16)  # or autocast would convert it at every step
    batches = []
    for examples in epochs:
        encoded = [(torch.tensor(tokenizer.encode(text).ids), label) for text, label in examples]
        encoded.sort(key=lambda example: len(example[0]) + random.gauss(0, 2))  # little padding
        cut = [encoded[start : start + _BATCH] for start in range(0, len(encoded), _BATCH)]
        batches += random.sample(cut, len(cut))
    weights = network.trained_weights()
    optimizer = torch.optim.AdamW(weights.values(), rate)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rate, len(batches), pct_start=0.08, anneal_strategy="linear"
    )
    for batch in tqdm(batches, "Training", mininterval=10):
        rows, labels = zip(*batch, strict=True)
        ids = pad_sequence(list(rows), batch_first=True)
        mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(ids, mask)
        wanted = torch.tensor(labels) * (1 - 2 * _SMOOTHING) + _SMOOTHING
        torch.autograd.backward(
            nn.functional.binary_cross_entropy_with_logits(logits.float(), wanted)
        )
        nn.utils.clip_grad_norm_(weights.values(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    save_file({name: value.detach().half() for name, value in weights.items()}, target)
