import random
from itertools import groupby

import numpy as np
import pytest
import torch

from lab.reader.annotations import Annotated, quality_f1, word_f1
from lab.reader.fit import FINISHING, FIRST, batches
from lab.reader.lessons import ADDS, FILLER, STRAY, UNKNOWN, Lead, Lesson
from lab.reader.loss import by_leads
from lab.reader.pairs import fillers, marked_essays, topics
from lab.reader.prompts import likely_prompt
from lab.reader.scripts import Script, unlabelled
from lab.reader.syllabus import Syllabus
from lab.reader.variations import Varier, mistyped
from scoring.downloads.hub import MODERNBERT
from scoring.feedback import Element
from scoring.reader.heads import MARKS, PROMPT
from scoring.reader.pieces import Cutter


@pytest.fixture(scope="module")
def scripts():
    """Model-written essays, standing in for a corpus."""
    names = [name for name in fillers() if name != "any"]
    return [
        Script(str(n), "persuade", names[n % 5], s.task, s.words, {"overall": n % 6})
        for n, topic in enumerate(topics("test"))
        for s in [topic["support"]]
    ]


def test_the_contrasts_for_testing_share_no_prompt_with_training():
    *others, test = (
        {topic["concise"].task.prompt for topic in topics(part)}
        for part in ("train", "finishing", "spared", "test")
    )
    assert len(test) >= 50
    assert test.isdisjoint(set().union(*others, (essay.key for essay in marked_essays())))


def test_only_filler_is_labelled_as_adding_nothing():
    for topic in topics("train"):
        own = [word for word in topic["filler"].words if word.use == ADDS]
        assert tuple(own) == topic["concise"].words
        assert {word.use for word in topic["empty"].words} == {ADDS, FILLER}
        assert "[[" not in topic["empty"].text


@pytest.mark.parametrize(("worse", "costs"), [(-1.5, False), (-0.5, True)])
def test_a_lead_costs_only_when_it_is_too_small(worse, costs):
    marks = torch.tensor([9.0, 0.0, worse])[:, None].expand(3, len(MARKS))
    lessons = [Lesson((None,)), Lesson((None, None), (Lead(0, 1, 0, 1.0),))]
    assert bool(by_leads(lessons, marks) > 0) == costs


def test_a_stray_passage_leaves_the_essays_own_words_and_may_earn_nothing(scripts):
    varier, rng = Varier(scripts), random.Random(0)
    for script in scripts[:10]:
        varied = varier.with_a_stray(script, rng)
        own = [word.text.strip() for word in varied.script.words if word.use != STRAY]
        assert own == script.text.split() != varied.script.text.split()
        assert Lead(0, 1, MARKS.index("content"), 0.0) in varied.leads()


def test_planted_errors_leave_filler_labelled_as_filler():
    script = next(topics("train"))["filler"]
    spoiled = mistyped(script, random.Random(0))
    assert spoiled.text != script.text
    assert [use for use, _ in groupby(w.use for w in spoiled.words)] == [ADDS, FILLER, ADDS]


def test_labels_follow_their_words_into_pieces(scripts):
    cutter = Cutter(MODERNBERT.fetch())
    words = (*unlabelled("Bees pollinate. "), *(w._replace(use=FILLER) for w in unlabelled("So")))
    first = Script("a", "persuade", "", scripts[0].task, words, {"overall": 1})
    shown = Syllabus([first, *scripts], cutter).as_written()[0]
    uses = shown.labels[:, 3]
    assert (uses[shown.origins == PROMPT] == UNKNOWN).all()
    assert shown.ids[uses == FILLER].tolist() == cutter.cut("It So", ()).ids[1:].tolist()
    lessons = [Lesson((shown,))] * 101
    for course in (FIRST, FINISHING):
        assert sum(map(len, batches(lessons, course))) == 101


def test_an_essay_gets_a_prompt_only_where_that_is_clear():
    assert "career" in likely_prompt("A career is long. One career or another career?")
    assert not likely_prompt("A career in a cafeteria: a career, a menu, and one more career.")


def test_a_map_is_scored_word_by_word():
    truth = Annotated(*map(np.array, ([0, 5, 10, 15], [2, 2, 3, 3], [0, 0, 1, 1], [0, 0, 2, 2])))
    ours = [
        Element(start=0, end=4, kind="claim", quality="weak"),
        Element(start=5, end=19, kind="evidence", quality="strong"),
    ]
    assert word_f1([(truth, ours)])[2:4] == pytest.approx([2 / 3, 0.8])
    assert quality_f1([(truth, ours)]) == [1, 0, 1]
