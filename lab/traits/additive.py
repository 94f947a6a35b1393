"""Fits one additive score to the marks of several groups of raters at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import nnls

from scoring.features.catalog import FEATURES
from scoring.traits.model import Additive, Curve

Array = NDArray[np.float64]
_QUANTILES = (0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99)
_RIDGE = 0.01
_SMALLEST_EFFECT = 0.02  # in standard deviations of a mark, from one end of a curve to the other


@dataclass(frozen=True)
class Group:
    """Marks on one scale. Each group has its own intercept and slope onto the shared score."""

    table: pd.DataFrame
    marks: Array
    weight: float = 1.0
    # What also sways these raters but must not enter the score, one column each.
    nuisances: Array | None = None
    unmeasured: tuple[str, ...] = ()


def predict(model: Additive, table: pd.DataFrame) -> Array:
    points = (curve.at(table[name]) for name, curve in model.curves.items())
    return sum(points, np.full(len(table), model.baseline))


def rescaled(model: Additive, factor: float, shift: float) -> Additive:
    curves = {
        name: Curve(knots=curve.knots, points=tuple(round(factor * p, 5) for p in curve.points))
        for name, curve in model.curves.items()
    }
    return Additive(baseline=factor * model.baseline + shift, curves=curves)


def fit_additive(groups: Sequence[Group], typical: dict[str, float]) -> Additive:
    """A score in standard units. A curve is a sum of ramps with weights of one sign: monotone."""
    knots = {name: _knots(groups, name) for name in typical}
    moments = [_moments(group, knots) for group in groups]
    slopes = np.ones(len(groups))
    weights = np.array([group.weight for group in groups]) / sum(g.weight for g in groups)
    for _ in range(3):
        gram = sum(w * b * b * xx for w, b, (xx, _) in zip(weights, slopes, moments, strict=True))
        aim = sum(w * b * xy for w, b, (_, xy) in zip(weights, slopes, moments, strict=True))
        root = cholesky(gram + _RIDGE * np.eye(len(aim)))
        steps = nnls(root, solve_triangular(root, aim, trans="T"))[0]
        slopes = np.array([steps @ xy / (steps @ xx @ steps) for xx, xy in moments])
        slopes /= weights @ slopes

    curves = {}
    ends = np.cumsum([len(points) - 1 for points in knots.values()])
    for (name, places), rises in zip(knots.items(), np.split(steps, ends[:-1]), strict=True):
        if rises.sum() >= _SMALLEST_EFFECT:
            heights = FEATURES[name].direction * np.concatenate([[0], np.cumsum(rises)])
            heights -= np.interp(typical[name], places, heights)
            curves[name] = Curve(knots=tuple(places), points=tuple(heights))
    return Additive(baseline=0.0, curves=curves)


def _knots(groups: Sequence[Group], name: str) -> Array:
    tables = [group.table for group in groups if name not in group.unmeasured]
    values = np.concatenate([table[name] for table in tables]) if tables else np.zeros(1)
    return np.unique(np.quantile(values, _QUANTILES).round(4))


def _moments(group: Group, knots: dict[str, Array]) -> tuple[Array, Array]:
    """X'X and X'y per essay, once the group's intercept and nuisances are taken out of both."""
    ramps = [
        np.clip((group.table[name].to_numpy()[:, None] - places[:-1]) / np.diff(places), 0, 1)
        * FEATURES[name].direction
        * (name not in group.unmeasured)
        for name, places in knots.items()
    ]
    data = np.column_stack([*ramps, group.marks / group.marks.std()])
    known = np.ones((len(data), 1))
    if group.nuisances is not None:
        known = np.column_stack([known, group.nuisances])
    data -= known @ np.linalg.lstsq(known, data)[0]
    products = data.T @ data / len(data)
    return products[:-1, :-1], products[:-1, -1]
