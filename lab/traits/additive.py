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
_CURVE_RIDGE = 0.01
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


def predict(model: Additive, table: pd.DataFrame, mark: str = "") -> Array:
    """`mark` names the column that holds the reader's."""
    points = [curve.at(table[name]) for name, curve in model.curves.items()]
    return sum(
        points, model.baseline + model.for_mark(table[mark] if mark else np.zeros(len(table)))
    )


def rescaled(model: Additive, factor: float, shift: float) -> Additive:
    def scale(curve: Curve) -> Curve:
        return Curve(knots=curve.knots, points=tuple(round(factor * p, 5) for p in curve.points))

    return Additive(
        baseline=factor * model.baseline + shift,
        curves={name: scale(curve) for name, curve in model.curves.items()},
        per_mark=factor * model.per_mark,
        typical_mark=model.typical_mark,
    )


def fit_additive(
    groups: Sequence[Group],
    typical: pd.DataFrame,
    features: Sequence[str],
    mark: str = "",
    mark_ridge: float = 0.0,
) -> Additive:
    """A score in standard units, in which the median of the `typical` essays earns no points.

    A curve is a sum of ramps whose weights have one sign, so it is monotone.
    """
    knots = {name: _knots(groups, name) for name in features}
    moments = [_moments(knots, group, mark) for group in groups]
    ridge = np.diag([*[_CURVE_RIDGE] * (len(moments[0]) - 2), mark_ridge + 1e-9])
    weights = np.array([group.weight for group in groups]) / sum(g.weight for g in groups)
    slopes = np.ones(len(groups))
    for _ in range(2):
        parts = list(zip(weights, slopes, moments, strict=True))
        root = cholesky(ridge + sum(w * b * b * m[:-1, :-1] for w, b, m in parts))
        aim = sum(w * b * m[:-1, -1] for w, b, m in parts)
        fit = nnls(root, solve_triangular(root, aim, trans="T"))[0]
        slopes = np.array([fit @ m[:-1, -1] / (fit @ m[:-1, :-1] @ fit) for m in moments])
        slopes /= weights @ slopes

    curves, start = {}, 0
    for name, places in knots.items():
        rises, start = fit[start : start + len(places) - 1], start + len(places) - 1
        if rises.sum() >= _SMALLEST_EFFECT:
            heights = FEATURES[name].direction * np.concatenate([[0], np.cumsum(rises)])
            curves[name] = _centred(places, heights, typical[name].median())
    usual = typical[mark].median() if mark else 0.0
    return Additive(baseline=0.0, curves=curves, per_mark=fit[-1], typical_mark=usual)


def _centred(places: Array, heights: Array, typical: float) -> Curve:
    return Curve(knots=tuple(places), points=tuple(heights - np.interp(typical, places, heights)))


def _knots(groups: Sequence[Group], name: str) -> Array:
    tables = [group.table for group in groups if name not in group.unmeasured]
    values = np.concatenate([[], *(table[name].dropna() for table in tables)])
    return np.unique(np.quantile(values if len(values) else [0.0], _QUANTILES).round(4))


def _filled(values: pd.Series) -> Array:
    return np.asarray(values.fillna(values.median() if values.count() else 0))


def _moments(knots: dict[str, Array], group: Group, mark: str) -> Array:
    """Mean products of inputs and marks, once the intercept and nuisances are out of both."""
    ramps = [
        np.clip((_filled(group.table[name])[:, None] - places[:-1]) / np.diff(places), 0, 1)
        * FEATURES[name].direction
        * (name not in group.unmeasured)
        for name, places in knots.items()
    ]
    read = group.table[mark] if mark else np.zeros(len(group.table))
    data = np.column_stack([*ramps, read, group.marks / group.marks.std()])
    known = np.ones((len(data), 1))
    if group.nuisances is not None:
        known = np.column_stack([known, group.nuisances])
    data -= known @ (np.linalg.pinv(known) @ data)
    return data.T @ data / len(data)
