"""Linear layers in int8, for export to ONNX.

RoBERTa has a few huge channels and a few huge tokens, and with one scale for all of them the
tagger misses over a third of the errors that it finds in full precision. So channels are evened
out and each token has its own scale, which also keeps a sentence's result apart from its batch.
"""

from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

_INPUT_STEPS = 127
_WEIGHT_STEPS = 63  # the full range overflows on processors without VNNI
_LARGE_TABLE = 50_000_000  # bytes


class _IntegerProduct(torch.autograd.Function):
    """Rows between -1 and 1, times int8 weights with a scale for each column."""

    @staticmethod
    def forward(_: Any, rows: Tensor, weights: Tensor, scales: Tensor) -> Tensor:
        return (rows * _INPUT_STEPS).round() @ weights.float() * scales

    @staticmethod
    def symbolic(graph: Any, rows: Any, weights: Any, scales: Any) -> Any:
        step = graph.op("Constant", value_t=torch.tensor(1 / _INPUT_STEPS))
        zero = graph.op("Constant", value_t=torch.tensor(128, dtype=torch.uint8))
        product = graph.op(
            "MatMulInteger", graph.op("QuantizeLinear", rows, step, zero), weights, zero
        )
        return graph.op("Mul", graph.op("Cast", product, to_i=1), scales)


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear, sample: Tensor) -> None:
        super().__init__()
        self.centre = sample.median(dim=0).values
        reach = (sample - self.centre).abs().amax(dim=0)
        self.gain = reach.clamp(min=reach.median()).rsqrt()
        weights = (linear.weight / self.gain).T
        step = weights.abs().amax(dim=0) / _WEIGHT_STEPS
        self.weights = nn.Buffer((weights / step).round().to(torch.int8).contiguous())
        self.scales = step / _INPUT_STEPS
        self.bias = linear(self.centre)

    def forward(self, inputs: Tensor) -> Tensor:
        even = (inputs - self.centre) * self.gain
        size = even.abs().amax(dim=-1, keepdim=True)
        product: Tensor = _IntegerProduct.apply(even * size.reciprocal(), self.weights, self.scales)
        return product * size + self.bias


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
        network, example, path, input_names=list(axes), dynamic_axes=axes, dynamo=False
    )
    # In a file of their own, the word embeddings take memory only for the words that are met.
    tables = path.with_suffix(".tables")
    tables.unlink(missing_ok=True)  # ONNX would append to what an interrupted run left
    onnx.save(
        onnx.load(path),
        path,
        save_as_external_data=True,
        location=tables.name,
        size_threshold=_LARGE_TABLE,
    )
