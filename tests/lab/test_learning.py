import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.metrics import cohen_kappa_score

from lab.argument.network import Joint, Meaning, Wording, fit_labeller
from lab.metrics import pearson, qwk
from lab.traits.additive import Contrast, Design, Group, fit_additive, predict

FEATURES = ["words", "spelling_errors", "commas"]


def made_up(seed, count=600):
    rng = np.random.default_rng(seed)
    states = rng.normal(size=(count, 4))
    table = pd.DataFrame({name: rng.uniform(1, 9, count) for name in FEATURES})
    return table.assign(state=list(states)), np.log(
        table.words
    ) - table.spelling_errors / 4 + states[:, 0] / 2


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
    model = fit_additive(Design(np.eye(4)), groups, a, FEATURES)
    assert pearson(merit, predict(model, test)) > 0.98
    assert "commas" not in model.curves or max(model.curves["commas"].points) < 0.05


def test_a_contrast_removes_an_effect():
    table, merit = made_up(0)
    no_effect = Contrast(table, table.assign(spelling_errors=9.0), 0.0, 500.0)
    model = fit_additive(
        Design(None), [Group(table, merit.to_numpy())], table, FEATURES, [no_effect]
    )
    assert "words" in model.curves
    assert "spelling_errors" not in model.curves


def test_the_role_networks_learn_from_the_sentence_before():
    torch.manual_seed(0)
    cues = np.random.default_rng(0).integers(1, 3, (400, 5, 1), np.int32)
    follows_a_cue = np.roll(cues[..., 0] == 2, 1, axis=1) & (np.arange(5) > 0)
    words, layout = 80 * np.eye(2, dtype="f")[follows_a_cue.astype(int)], np.zeros((5, 1), "f")

    def fitted(reader, inputs):
        essays = [(rows, layout, counts) for rows, counts in zip(inputs[:350], words, strict=False)]
        return fit_labeller(reader, essays, epochs=4, batch_size=12, rate=1e-2)

    meanings = cues.astype("f")
    joint = Joint(fitted(Wording(2), cues), fitted(Meaning(meanings.reshape(-1, 1)), meanings))
    guesses = [joint.chances(cues[i], layout, meanings[i]).argmax(axis=1) for i in range(350, 400)]
    assert (np.array(guesses) == follows_a_cue[350:]).mean() > 0.9
