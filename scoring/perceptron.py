"""A network small enough to be kept as JSON."""

from functools import cached_property

import numpy as np

from scoring.feedback import Value
from scoring.vectors import Numbers


class Perceptron(Value):
    """An MLP with one hidden layer. Inputs are held within the range seen in training."""

    lowest: list[float]
    highest: list[float]
    hidden: list[list[float]]
    hidden_bias: list[float]
    output: list[float]
    bias: float

    @cached_property
    def _hidden(self) -> Numbers:
        return np.array(self.hidden)

    def at(self, inputs: Numbers) -> Numbers:
        held = np.clip(inputs, self.lowest, self.highest)
        return np.asarray(np.tanh(held @ self._hidden + self.hidden_bias) @ self.output + self.bias)
