"""Fits one additive score to the marks of several groups of raters at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.linalg import cholesky, solve, solve_triangular
from scipy.optimize import nnls

from scoring.features.catalog import FEATURES, GROUPS
from scoring.traits.model import Additive, Curve, Impression

Array = NDArray[np.float64]
_QUANTILES = (0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99)
_DIRECTIONS = 384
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


@dataclass(frozen=True)
class Contrast:
    """The same essays before and after a change whose effect on the score we prescribe."""

    before: pd.DataFrame
    after: pd.DataFrame
    effect: float
    weight: float


@dataclass(frozen=True)
class Design:
    """With no `projection` the score has no neural part."""

    projection: Array | None
    curve_ridge: float = 0.01
    neural_ridge: float = 0.005


def states_of(table: pd.DataFrame) -> Array:
    return np.stack(table.state.to_list())


def principal_directions(table: pd.DataFrame) -> Array:
    """From the encoder's state to its main directions, scaled to a total variance of one."""
    states = states_of(table)
    spread = states.std(axis=0)
    variances, directions = np.linalg.eigh(np.corrcoef(states, rowvar=False))
    return directions[:, -_DIRECTIONS:] / spread[:, None] / np.sqrt(variances.sum())


def predict(model: Additive, table: pd.DataFrame) -> Array:
    points = [curve.at(table[name]) for name, curve in model.curves.items()]
    if model.impression:
        points.append(model.impression.at(states_of(table)))
    return sum(points, np.full(len(table), model.baseline))


def rescaled(model: Additive, factor: float, shift: float) -> Additive:
    def scale(curve: Curve) -> Curve:
        return Curve(knots=curve.knots, points=tuple(round(factor * p, 5) for p in curve.points))

    neural = model.impression
    return Additive(
        baseline=factor * model.baseline + shift,
        curves={name: scale(curve) for name, curve in model.curves.items()},
        impression=Impression(weights=neural.weights, curve=scale(neural.curve))
        if neural
        else None,
    )


def fit_additive(
    design: Design,
    groups: Sequence[Group],
    typical: pd.DataFrame,
    features: Sequence[str],
    contrasts: Sequence[Contrast] = (),
) -> Additive:
    """A score in standard units, in which the median of the `typical` essays earns no points.

    A curve is a sum of ramps whose weights have one sign, so it is monotone.
    """
    knots = {name: _knots(groups, name) for name in features}
    ramps = sum(len(places) - 1 for places in knots.values())
    moments = [_group_moments(design, knots, group) for group in groups]
    fixed = sum(
        (c.weight * _contrast_moments(design, knots, c) for c in contrasts),
        np.zeros_like(moments[0]),
    )
    weights = np.array([group.weight for group in groups]) / sum(g.weight for g in groups)
    slopes = np.ones(len(groups))
    for _ in range(2):
        parts = list(zip(weights, slopes, moments, strict=True))
        gram = fixed[:-1, :-1] + sum(w * b * b * m[:-1, :-1] for w, b, m in parts)
        aim = fixed[:-1, -1] + sum(w * b * m[:-1, -1] for w, b, m in parts)
        fit = _solve(design, gram, aim, ramps)
        slopes = np.array([fit @ m[:-1, -1] / (fit @ m[:-1, :-1] @ fit) for m in moments])
        slopes /= weights @ slopes

    curves = {}
    ends = np.cumsum([len(places) - 1 for places in knots.values()])
    for (name, places), rises in zip(knots.items(), np.split(fit[:ramps], ends[:-1]), strict=True):
        if rises.sum() >= _SMALLEST_EFFECT:
            heights = FEATURES[name].direction * np.concatenate([[0], np.cumsum(rises)])
            curves[name] = _centred(places, heights, typical[name].median())
    if design.projection is None:
        return Additive(baseline=0.0, curves=curves)
    reading = (design.projection @ fit[ramps:]).round(6)
    limits = np.quantile(
        np.concatenate([states_of(g.table) @ reading for g in groups]), [0.002, 0.998]
    )
    curve = _centred(limits, limits, float(np.median(states_of(typical) @ reading)))
    return Additive(
        baseline=0.0, curves=curves, impression=Impression(weights=tuple(reading), curve=curve)
    )


def _centred(places: Array, heights: Array, typical: float) -> Curve:
    return Curve(knots=tuple(places), points=tuple(heights - np.interp(typical, places, heights)))


def _solve(design: Design, gram: Array, aim: Array, ramps: int) -> Array:
    """Ridge regression in which only the ramps' weights are held above zero."""
    ridge = np.where(np.arange(len(aim)) < ramps, design.curve_ridge, design.neural_ridge)
    gram = gram + np.diag(ridge)
    cross = gram[ramps:, :ramps]
    free = solve(gram[ramps:, ramps:], np.column_stack([cross, aim[ramps:]]), assume_a="pos")
    root = cholesky(gram[:ramps, :ramps] - cross.T @ free[:, :-1])
    rises = nnls(root, solve_triangular(root, aim[:ramps] - cross.T @ free[:, -1], trans="T"))[0]
    return np.concatenate([rises, free[:, -1] - free[:, :-1] @ rises])


def _knots(groups: Sequence[Group], name: str) -> Array:
    tables = [group.table for group in groups if name not in group.unmeasured]
    values = np.concatenate([[], *(table[name].dropna() for table in tables)])
    return np.unique(np.quantile(values if len(values) else [0.0], _QUANTILES).round(4))


def _filled(values: pd.Series) -> Array:
    return np.asarray(values.fillna(values.median() if values.count() else 0))


def _inputs(
    design: Design, knots: dict[str, Array], table: pd.DataFrame, skip: Sequence[str] = ()
) -> Array:
    columns = [
        np.clip((_filled(table[name])[:, None] - places[:-1]) / np.diff(places), 0, 1)
        * FEATURES[name].direction
        * (name not in skip)
        for name, places in knots.items()
    ]
    if design.projection is not None:
        columns.append(states_of(table) @ design.projection.astype(np.float32))
    return np.column_stack(columns)


def _group_moments(design: Design, knots: dict[str, Array], group: Group) -> Array:
    """Mean products of inputs and marks, once the intercept and nuisances are out of both."""
    inputs = _inputs(design, knots, group.table, group.unmeasured)
    data = np.column_stack([inputs, group.marks / group.marks.std()])
    known = np.ones((len(data), 1))
    if group.nuisances is not None:
        known = np.column_stack([known, group.nuisances])
    data -= known @ (np.linalg.pinv(known) @ data)
    return data.T @ data / len(data)


def _contrast_moments(design: Design, knots: dict[str, Array], contrast: Contrast) -> Array:
    # The two sides' argument maps come from different models, so their difference means nothing.
    skip = [feature.name for feature in GROUPS["argument"]]
    before, after = (_inputs(design, knots, t, skip) for t in (contrast.before, contrast.after))
    change = after - before
    data = np.column_stack([change, np.full(len(change), contrast.effect)])
    return data.T @ data / len(data)
