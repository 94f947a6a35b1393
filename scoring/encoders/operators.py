"""ONNX Runtime's fused operators, each with the same arithmetic in torch for the export to trace.

Left to itself, the export spells each one out as many passes over memory.
"""

from typing import Any

import onnx
import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

_ZERO = 128  # as an unsigned byte
OPSET = 20  # as in the function below
_ATTEND_WITHIN = """
<domain: "marginote", opset_import: ["" : 20, "com.microsoft" : 1]>
AttendWithin <heads> (queries, keys, values, lengths) => (attended) {
    by_text_q = SplitToSequence <axis = 1> (queries, lengths)
    by_text_k = SplitToSequence <axis = 1> (keys, lengths)
    by_text_v = SplitToSequence <axis = 1> (values, lengths)
    by_text = SequenceMap (by_text_q, by_text_k, by_text_v) <
        body = one_text (float[1,?,?] q, float[1,?,?] k, float[1,?,?] v) => (float[1,?,?] a) {
            a = com.microsoft.MultiHeadAttention <num_heads: int = @heads> (q, k, v)
        }
    >
    attended = ConcatFromSequence <axis = 1> (by_text)
}
"""


def functions() -> list[Any]:
    """The operators of our own that a model may use."""
    return [onnx.parser.parse_function(_ATTEND_WITHIN)]


def _like(value: Any, model: Any) -> Any:
    """The export cannot work out what a foreign operator gives."""
    return value.setType(model.type().with_sizes([None] * model.type().dim()))


class IntegerProduct(torch.autograd.Function):
    """Rows, rounded to whole numbers of their `steps`, times int8 weights with a scale a column."""

    @staticmethod
    def forward(_: Any, rows: Tensor, steps: Tensor, weights: Tensor, scales: Tensor) -> Tensor:
        return (rows / steps).round() @ weights.float() * scales

    @staticmethod
    def symbolic(graph: Any, rows: Any, steps: Any, weights: Any, scales: Any) -> Any:
        def constant(value: Any, dtype: torch.dtype) -> Any:
            return graph.op("Constant", value_t=torch.tensor(value, dtype=dtype))

        zero, one = constant(_ZERO, torch.uint8), constant(1, torch.float32)
        steps = graph.op("Reshape", steps, constant([-1], torch.int64))
        zeros = graph.op("Expand", zero, graph.op("Shape", steps))
        rounded = graph.op("QuantizeLinear", rows, steps, zeros, axis_i=-2)
        operands = (rounded, weights, one, scales, zero)
        return _like(graph.op("com.microsoft::MatMulIntegerToFloat", *operands), rows)


class Attend(torch.autograd.Function):
    """Each is laid out as batch, piece and channel. `bias` is added to the scores."""

    @staticmethod
    def forward(
        _: Any, queries: Tensor, keys: Tensor, values: Tensor, heads: int, bias: Tensor | None
    ) -> Tensor:
        q, k, v = (x.unflatten(2, (heads, -1)).transpose(1, 2) for x in (queries, keys, values))
        return scaled_dot_product_attention(q, k, v, attn_mask=bias).transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, queries: Any, keys: Any, values: Any, heads: int, bias: Any) -> Any:
        operands = [queries, keys, values]
        if bias is not None:
            absent = graph.op("prim::Constant").setType(torch._C.OptionalType.ofTensor())
            operands += [absent, absent, bias]
        attended = graph.op("com.microsoft::MultiHeadAttention", *operands, num_heads_i=heads)
        return _like(attended, queries)


class AttendWithin(torch.autograd.Function):
    """Texts of these `lengths` lie end to end in a batch of one, and none sees another."""

    @staticmethod
    def forward(
        _: Any, queries: Tensor, keys: Tensor, values: Tensor, lengths: Tensor, heads: int
    ) -> Tensor:
        texts = (each.split(lengths.tolist(), dim=1) for each in (queries, keys, values))
        attended = [
            Attend.forward(None, q, k, v, heads, None) for q, k, v in zip(*texts, strict=True)
        ]
        return torch.cat(attended, dim=1)

    @staticmethod
    def symbolic(graph: Any, queries: Any, keys: Any, values: Any, lengths: Any, heads: int) -> Any:
        operands = (queries, keys, values, lengths)
        return _like(graph.op("marginote::AttendWithin", *operands, heads_i=heads), queries)


class Rotate(torch.autograd.Function):
    """Rotary positions (Su et al., 2021). The tables have a row a place, half a head wide."""

    @staticmethod
    def forward(_: Any, states: Tensor, cosines: Tensor, sines: Tensor) -> Tensor:
        first, second = states.unflatten(2, (-1, 2, cosines.shape[1])).unbind(3)
        cos, sin = (table[: states.shape[1], None] for table in (cosines, sines))
        return torch.stack([first * cos - second * sin, second * cos + first * sin], 3).flatten(2)

    @staticmethod
    def symbolic(graph: Any, states: Any, cosines: Any, sines: Any) -> Any:
        start = graph.op("Constant", value_t=torch.tensor([0]))
        rotated = graph.op("com.microsoft::RotaryEmbedding", states, start, cosines, sines)
        return _like(rotated, states)
