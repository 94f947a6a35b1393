"""Each system learns a small made-up task, and is measured on essays that it did not see."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

from lab.papers import lohmann, shin_gierl
from lab.papers.gaps import Gaps
from lab.papers.groups import DECLARED
from lab.papers.inputs import penn_tags
from lab.papers.length import length_only
from lab.papers.splits import Split, run_blind
from lab.papers.training import Schedule

QUICK = Schedule(5e-3, batch_size=32, epochs=8, patience=8)


def made_up(telling, traits=("content", "organization")):
    """Only the `telling` column says anything about the marks."""
    rng, count = np.random.default_rng(0), 600
    marks = rng.integers(1, 7, count)

    def column(name, make):
        return [make(mark) for mark in (marks if name == telling else rng.permutation(marks))]

    def mixed(mark, good, bad):
        return rng.permutation([good] * 5 * mark + [bad] * (30 - 5 * mark)).tolist()

    def sentences(mark):
        return np.reshape(mixed(mark, "NN", "</corr>"), (5, 6)).tolist()

    table = pd.DataFrame(dict.fromkeys(DECLARED, np.zeros(count))).copy()
    table = table.assign(
        prompt="asap 1",
        words=column("words", lambda mark: 100 * mark + rng.normal(0, 10)),
        text=column("text", lambda mark: " ".join(mixed(mark, "splendid", "dreadful"))),
        distilbert=column("distilbert", lambda mark: rng.normal(mark, 1, 64)),
        word_ids=column("word_ids", lambda mark: mixed(mark, 2, 3)),
        **{name: column(name, sentences) for name in ("tags", "corrected_tags", "prompt_tags")},
        **{f"mark_{trait}": marks for trait in traits},
    )
    return Split("made up", traits, table[:400], table[400:500], table[500:])


@pytest.mark.parametrize(
    ("system", "telling"),
    [
        (lohmann.ngram_ridge, "text"),
        (lohmann.feature_ridge, "words"),
        (lohmann.HybridNetwork(["words"], embedding=False), "words"),
        (lohmann.HybridNetwork([], embedding=True), "distilbert"),
        (lohmann.HybridNetwork(["words"], embedding=True), "distilbert"),
        (Gaps(["tags"], schedule=QUICK), "tags"),
        (Gaps(["tags", "corrected_tags"], schedule=QUICK), "corrected_tags"),
        (Gaps(["tags", "corrected_tags", "prompt_tags"], True, QUICK), "corrected_tags"),
        (length_only, "words"),
        (partial(length_only, normalise=True), "words"),
    ],
)
def test_a_trait_scorer_learns(system, telling):
    assert run_blind(system, made_up(telling)).qwk.min() > 0.85


@pytest.mark.parametrize(
    ("system", "telling"),
    [
        (shin_gierl.svm, "words"),
        (shin_gierl.Cnn(np.eye(4, dtype="f").repeat(8, 1), QUICK), "word_ids"),
        (shin_gierl.Cnn(np.eye(4, dtype="f").repeat(8, 1), QUICK, averaged=True), "word_ids"),
    ],
)
def test_a_holistic_scorer_learns(system, telling):
    assert run_blind(system, made_up(telling, ("content",))).qwk.min() > 0.85


def test_the_control_cannot_see_the_corrections():
    assert run_blind(Gaps(["tags"], schedule=QUICK), made_up("corrected_tags")).qwk.max() < 0.3


def test_no_system_is_shown_the_test_marks():
    with pytest.raises(KeyError):
        run_blind(lambda split: split.shares(split.test), made_up("words"))


def test_correction_markers_are_tokens_of_their_own(scorer):
    text = "I saw <corr> M: the </corr> dog <corr> M: . </corr> <corr> R: It </corr> ran."
    assert penn_tags(scorer.stages.parser.nlp, text) == [
        ["PRP", "VBD", "<corr> M:", "DT", "</corr>", "NN", "<corr> M:", ".", "</corr>"],
        ["<corr> R:", "PRP", "</corr>", "VBD", "."],
    ]
