"""Signs of an argument's frame. They are unmeasured (NaN) unless an argument was asked for."""

import math

from scoring.features.feature import ORDER, Feature
from scoring.feedback import Element, ElementKind
from scoring.reader.heads import KINDS
from scoring.text.essay import Essay


def _feature(kind: ElementKind, label: str) -> Feature:
    column = KINDS.index(kind)

    def measure(essay: Essay) -> float:
        return math.nan if essay.roles is None else float(essay.roles[:, column].max())

    def locate(essay: Essay) -> list[Element]:
        return [element for element in essay.appraisal.elements if element.kind == kind]

    return Feature(kind, label, measure, 1, ORDER, locate=locate)


FEATURES = [
    _feature("position", "A clear position"),
    _feature("conclusion", "A conclusion"),
]
