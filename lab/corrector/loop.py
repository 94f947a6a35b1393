"""One stage of training, on a GPU if there is one. A stage that was stopped resumes."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from lab.corrector.batches import Batch, Mixture

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_SECONDS_BETWEEN_CHECKPOINTS = 600
_WARM_UP_STEPS, _LONGEST_WARM_UP = 200, 0.15
_FASTER_FOR_HEADS = {"action": 8, "case": 8, "gap": 8, "to_teacher": 4}  # these start from nothing


@dataclass(frozen=True)
class Stage:
    name: str
    pieces: float
    learning_rates: tuple[float, float]  # at its start and at its end
    seconds: float  # if these run out before the pieces, the schedule is hurried to match


def in_half_precision() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16)


def run_stage(
    stage: Stage,
    network: nn.Module,
    mixture: Mixture,
    loss_of: Callable[[Batch, float], Tensor],
    folder: Path,
) -> None:
    checkpoint, resumed_at = folder / f"{stage.name}.pt", 0.0
    if checkpoint.exists():
        resumed_at, weights = torch.load(checkpoint, DEVICE)
        network.load_state_dict(weights)
    if resumed_at >= 1:
        return
    optimizer = _optimizer(network.train())
    start = saved = time.monotonic()
    pieces, (first_rate, last_rate) = 0, stage.learning_rates
    for step, batch in enumerate(mixture.loader(), 1):
        now = time.monotonic()
        progress = resumed_at + max(pieces / stage.pieces, (now - start) / stage.seconds)
        if progress >= 1 or now - saved > _SECONDS_BETWEEN_CHECKPOINTS:
            torch.save((progress, network.state_dict()), folder / "unfinished.pt")
            (folder / "unfinished.pt").replace(checkpoint)
            saved = now
        if progress >= 1:
            break
        warmth = min(1, max(step / _WARM_UP_STEPS, (progress - resumed_at) / _LONGEST_WARM_UP))
        rate = warmth * (first_rate + (last_rate - first_rate) * progress)
        for group in optimizer.param_groups:
            group["lr"] = rate * group["speed"]
        with in_half_precision():
            loss = loss_of(batch.on(DEVICE), progress)
        loss.backward()
        nn.utils.clip_grad_norm_([w for g in optimizer.param_groups for w in g["params"]], 1.0)
        optimizer.step()
        optimizer.zero_grad()
        pieces += batch.ids.numel()
        if step % 500 == 1:
            print(f"{stage.name}: {progress:.0%}, loss {loss.item():.3f}", flush=True)
    print(f"{stage.name}: {pieces:,} pieces in {time.monotonic() - start:.0f} s", flush=True)


def _optimizer(network: nn.Module) -> torch.optim.Optimizer:
    by_speed: dict[int, list[Tensor]] = {}
    for name, weight in network.named_parameters():
        if weight.requires_grad:
            speed = max(_FASTER_FOR_HEADS.get(part, 1) for part in name.split("."))
            by_speed.setdefault(speed, []).append(weight)
    groups = [{"params": weights, "speed": speed} for speed, weights in by_speed.items()]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, weight_decay=0.0, fused=True)
