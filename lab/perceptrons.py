"""Fits a `Perceptron`."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor

from scoring.perceptron import Perceptron
from scoring.vectors import Numbers

_HIDDEN, _SEEDS, _STEPS = 8, 2, 60


def fit_perceptron(
    model: MLPClassifier | MLPRegressor,
    inputs: Numbers,
    targets: Numbers,
    weights: Numbers | None = None,
    scale: Numbers | float = 1.0,
) -> Perceptron:
    """The mean of a few seeds' networks, which is one wider network, with scaling folded in."""
    centre = inputs.mean(axis=0)
    gain = scale / np.maximum(inputs.std(axis=0), 0.05)
    model.set_params(hidden_layer_sizes=_HIDDEN, activation="tanh", solver="lbfgs", max_iter=_STEPS)
    layers = []
    for seed in range(_SEEDS):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.set_params(random_state=seed).fit((inputs - centre) * gain, targets, weights)
        layers.append((*model.coefs_, *model.intercepts_))
    first, second, first_bias, second_bias = zip(*layers, strict=True)
    hidden = np.hstack(first) * gain[:, None]
    return Perceptron(
        lowest=inputs.min(axis=0).round(5).tolist(),
        highest=inputs.max(axis=0).round(5).tolist(),
        hidden=hidden.round(5).tolist(),
        hidden_bias=(np.concatenate(first_bias) - centre @ hidden).round(5).tolist(),
        output=(np.concatenate(second).ravel() / _SEEDS).round(5).tolist(),
        bias=float(np.mean(second_bias)),
    )
