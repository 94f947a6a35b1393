import random

import pytest
import torch

from lab.reader.network import MARKS
from lab.reader.pairs import fillers, shortfall, topics
from lab.reader.scripts import Script, unlabelled
from lab.reader.variations import varied
from scoring.feedback import Task


def test_the_contrasts_for_testing_share_no_prompt_with_training():
    train, test = ({t["concise"].task.prompt for t in topics(part)} for part in ("train", "test"))
    assert len(train) >= 150 and len(test) >= 40
    assert train.isdisjoint(test)


def test_only_filler_is_labelled_as_adding_nothing():
    for topic in topics("train"):
        own = [word for word in topic["filler"].words if word.worth == "adds"]
        assert tuple(own) == topic["concise"].words
        assert {word.worth for word in topic["empty"].words} == {"adds", "filler"}
        assert "[[" not in topic["empty"].text


@pytest.mark.parametrize(("empty", "expected"), [(-1.0, 0), (0.0, 0.7)])
def test_a_contrast_costs_only_when_substance_does_not_lead(empty, expected):
    marks = {"concise": 0.0, "empty": empty, "support": 0.5, "filler": 0.0}
    tensors = {name: torch.full([len(MARKS)], mark) for name, mark in marks.items()}
    assert float(shortfall(tensors)) == pytest.approx(expected)


def test_padding_keeps_the_essays_own_words_and_marks():
    rng, prompts = random.Random(0), [name for name in fillers() if name != "any"]
    words = unlabelled("Bees help our gardens grow. " * 40)
    scripts = [
        Script(str(n), "persuade", rng.choice(prompts), Task(prompt="Bees?"), words, {"overall": n})
        for n in range(100)
    ]
    changed = list(varied(scripts))
    assert {w.worth for script in changed for w in script.words} == {"adds", "filler", "stray"}
    for before, after in zip(scripts, changed, strict=True):
        assert tuple(word for word in after.words if word.worth == "adds") == words
        assert after.marks == before.marks
