"""The shipped design as a learner that any set of marks can retrain, outside the product."""

from dataclasses import dataclass
from statistics import fmean

import numpy as np
import pandas as pd

from lab.traits.additive import Array, Design, Group, fit_additive, predict
from scoring.features.catalog import FEATURES, GROUPS

# The argument map learned from PERSUADE's labels, which no paper's protocol allows.
LOHMANN_GROUPS = {
    name: [feature.name for feature in group]
    for name, group in GROUPS.items()
    if name != "argument"
}
DECLARED = [name for group in LOHMANN_GROUPS.values() for name in group]
SERVED = [name for name in DECLARED if FEATURES[name].traits]


@dataclass(frozen=True)
class Learner:
    design: Design
    features: list[str]

    def scores(self, groups: list[Group], test: pd.DataFrame) -> Array:
        """With the centre and spread of the groups' marks, as the product has its raters'."""
        model = fit_additive(self.design, groups, groups[0].table, self.features)
        seen = [predict(model, group.table) for group in groups]
        standard = (predict(model, test) - fmean(map(np.mean, seen))) / fmean(map(np.std, seen))
        marks = [group.marks for group in groups]
        return fmean(map(np.mean, marks)) + fmean(map(np.std, marks)) * standard


LENGTH_ONLY = Learner(Design(None), ["words"])
