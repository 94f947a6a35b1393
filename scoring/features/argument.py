"""Counts from the argument map. They are unmeasured (NaN) unless an argument was asked for."""

import math
from collections.abc import Callable

import numpy as np

from scoring.argument.roles import KINDS
from scoring.features.feature import IDEAS, Feature
from scoring.feedback import ElementKind, Trait
from scoring.text.document import Sentence
from scoring.text.essay import Essay
from scoring.vectors import Vectors

_LIKELY = "{:.0%} likely"


def _feature(
    kind: ElementKind,
    label: str,
    total: Callable[[Vectors], float],
    traits: tuple[Trait, ...],
    unit: str,
) -> Feature:
    column = KINDS.index(kind)

    def measure(essay: Essay) -> float:
        return math.nan if essay.roles is None else float(total(essay.roles[:, column]))

    def locate(essay: Essay) -> list[Sentence]:
        if essay.roles is None:
            return []
        return [essay.sentences[i] for i in np.flatnonzero(essay.roles.argmax(axis=1) == column)]

    return Feature(kind, label, measure, 1, traits, unit, locate=locate)


FEATURES = [
    _feature("lead", "An opening that draws the reader in", np.max, IDEAS, _LIKELY),
    _feature("position", "A clear position", np.max, IDEAS, _LIKELY),
    _feature("claim", "Reasons given", np.sum, IDEAS, "about {:.0f} sentences"),
    _feature("counterclaim", "The other side is considered", np.max, ("content",), _LIKELY),
    _feature("rebuttal", "The other side is answered", np.max, ("content",), _LIKELY),
    _feature("conclusion", "A conclusion", np.max, IDEAS, _LIKELY),
]
