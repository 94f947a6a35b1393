"""Ships a trained tagger as its difference from the encoder, at four bits a weight.

Training moves a weight by a fraction of its size, so the rounding is small beside the weight.
"""

from collections.abc import Mapping

import torch
from torch import Tensor

from scoring.encoders.tagger.network import TaggerNetwork

_GROUP = 64  # weights that share a step
_MIDDLE = 7.5  # of the sixteen levels


def changes_between(pretrained: TaggerNetwork, trained: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The heads, and the encoder's few small weights, are kept whole."""
    changes = {}
    for name, before in pretrained.trained_weights().items():
        after = trained[name].detach().cpu()
        if name.startswith("encoder") and after.ndim == 2:
            groups = (after - before.detach()).reshape(-1, _GROUP)
            steps = (groups.abs().amax(1, keepdim=True) / (_MIDDLE + 0.5)).clamp(min=1e-6).half()
            levels = (groups / steps + _MIDDLE).round().clamp(0, 15).to(torch.uint8)
            changes[name] = levels[:, ::2] * 16 + levels[:, 1::2]
            changes[f"{name}.steps"] = steps
        else:
            changes[name] = after.half()
    return changes


def apply_changes(pretrained: TaggerNetwork, changes: Mapping[str, Tensor]) -> None:
    weights = pretrained.trained_weights()
    if weights.keys() != {name.removesuffix(".steps") for name in changes}:
        raise ValueError("These changes were trained for another network.")
    for name, weight in weights.items():
        if (steps := changes.get(f"{name}.steps")) is None:
            weight.data = changes[name].float()
        else:
            levels = torch.stack([changes[name] // 16, changes[name] % 16], dim=-1).flatten(1)
            weight.data = weight.data + ((levels - _MIDDLE) * steps).reshape(weight.shape)
