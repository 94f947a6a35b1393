"""Every feature, under the nine groups of Lohmann et al. and one of ours."""

from collections.abc import Iterable

from scoring.features import (
    argument,
    cohesion,
    diversity,
    errors,
    length,
    morphology,
    occurrence,
    readability,
    sophistication,
    syntax,
)
from scoring.text.essay import Essay

GROUPS = {
    "length": length.FEATURES,
    "occurrence": occurrence.FEATURES,
    "errors": errors.FEATURES,
    "morphology": morphology.FEATURES,
    "cohesion": cohesion.FEATURES,
    "readability": readability.FEATURES,
    "lexical diversity": diversity.FEATURES,
    "lexical sophistication": sophistication.FEATURES,
    "syntax": syntax.FEATURES,
    "argument": argument.FEATURES,
}
FEATURES = {feature.name: feature for group in GROUPS.values() for feature in group}


def measure(essay: Essay, names: Iterable[str]) -> dict[str, float]:
    return {name: float(FEATURES[name].measure(essay)) for name in names}
