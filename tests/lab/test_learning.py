import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from lab.metrics import pearson, qwk
from lab.traits.additive import Group, fit_additive, predict

FEATURES = ["words", "spelling_errors", "commas"]


def made_up(seed, count=600):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({name: rng.uniform(1, 9, count) for name in (*FEATURES, "read")})
    return table, np.log(table.words) - table.spelling_errors / 4 + table.read / 5


def test_qwk_is_cohens():
    marks, scores = np.random.default_rng(0).integers(1, 7, (2, 200))
    assert qwk(marks, scores + 0.3) == pytest.approx(
        cohen_kappa_score(marks, scores, weights="quadratic")
    )


def test_one_score_is_learned_from_raters_on_different_scales():
    (a, merit_a), (b, merit_b), (test, merit) = made_up(0), made_up(1), made_up(2)
    # These raters punish commas, which the feature's direction does not allow.
    groups = [
        Group(a, (merit_a - a.commas / 20).to_numpy()),
        Group(b, (30 + 9 * merit_b).to_numpy()),
    ]
    model = fit_additive(groups, a, FEATURES, "read")
    assert pearson(merit, predict(model, test, "read")) > 0.98
    assert "commas" not in model.curves or max(model.curves["commas"].points) < 0.05
