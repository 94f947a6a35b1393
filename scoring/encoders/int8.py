"""Linear layers in int8, for export to ONNX.

RoBERTa has a few huge channels and a few huge tokens, and with one scale for all of them the
tagger misses over a third of the errors that it finds in full precision. So channels are evened
out and each token has its own scale, which also keeps a sentence's result apart from its batch.
"""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from scoring.encoders.operators import OPSET, IntegerProduct, functions

_INPUT_STEPS = 127
_WEIGHT_STEPS = 63  # the full range overflows on processors without VNNI
_LARGE_TABLE = 50_000_000  # bytes


class Int8Linear(nn.Module):
    """Takes rows, or a batch of one."""

    def __init__(self, linear: nn.Linear, sample: Tensor) -> None:
        super().__init__()
        self.centre = sample.median(dim=0).values
        reach = (sample - self.centre).abs().amax(dim=0)
        self.gain = reach.clamp(min=reach.median()).rsqrt()
        weights = (linear.weight / self.gain).T
        step = weights.abs().amax(dim=0) / _WEIGHT_STEPS
        self.weights = nn.Buffer((weights / step).round().to(torch.int8).contiguous())
        self.scales = step
        self.bias = linear(self.centre)

    def forward(self, inputs: Tensor) -> Tensor:
        even = (inputs - self.centre) * self.gain
        largest = torch.maximum(even.amax(-1, keepdim=True), -even.amin(-1, keepdim=True))
        steps = largest / _INPUT_STEPS
        product: Tensor = IntegerProduct.apply(even, steps, self.weights, self.scales)
        return product * steps + self.bias


class MostlyInt8Linear(nn.Module):
    """Keeps the largest few input channels in full precision.

    In DeBERTa they are so large that rounding their weights changes what the network says.
    """

    def __init__(self, linear: nn.Linear, sample: Tensor, exact: int) -> None:
        super().__init__()
        self.largest = (sample - sample.median(dim=0).values).abs().amax(dim=0).topk(exact).indices
        self.exact_weights = linear.weight[:, self.largest].T.contiguous()
        linear.weight[:, self.largest] = 0
        self.rest = Int8Linear(linear, sample)
        self.rest.gain[self.largest] = 0

    def forward(self, inputs: Tensor) -> Tensor:
        rest: Tensor = self.rest(inputs)
        return rest + inputs.index_select(-1, self.largest) @ self.exact_weights


def quantize(
    network: nn.Module, example: tuple[Tensor, ...], inside: str = "", exact: int = 0
) -> None:
    """Swap the linear layers, using one example to see which channels run large.

    So many `exact` channels of each feed-forward layer stay in full precision.
    """
    modules = network.get_submodule(inside).named_modules(prefix=inside)
    linears = {name: module for name, module in modules if isinstance(module, nn.Linear)}
    seen: dict[nn.Module, Tensor] = {}
    for linear in linears.values():
        linear.register_forward_pre_hook(lambda module, inputs: seen.update({module: inputs[0][0]}))
    network(*example)
    for name, linear in linears.items():
        is_wide = exact and linear.in_features != linear.out_features
        sample = seen[linear]
        swapped = MostlyInt8Linear(linear, sample, exact) if is_wide else Int8Linear(linear, sample)
        network.set_submodule(name, swapped)


def write_onnx(
    network: nn.Module, example: tuple[Tensor, ...], path: Path, axes: dict[str, dict[int, str]]
) -> None:
    """`axes` names the inputs in order, each with those of its sizes that vary."""
    torch.onnx.export(
        network,
        example,
        path,
        input_names=list(axes),
        dynamic_axes=axes,
        opset_version=OPSET,
        dynamo=False,
        autograd_inlining=False,
    )
    model = onnx.load(path)
    model.functions.extend(functions())
    # In a file of their own, the word embeddings take memory only for the words that are met.
    tables = path.with_suffix(".tables")
    tables.unlink(missing_ok=True)  # ONNX would append to what an interrupted run left
    onnx.save(
        model,
        path,
        save_as_external_data=True,
        location=tables.name,
        size_threshold=_LARGE_TABLE,
    )
