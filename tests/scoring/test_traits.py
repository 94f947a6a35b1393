import numpy as np
import pytest

from scoring.features.catalog import FEATURES
from scoring.feedback import Task
from scoring.traits.calibration import Calibration, essays_to_mark
from scoring.traits.model import TraitModel
from scoring.traits.overall import add_up, combine


def flat(score):
    return add_up(score, [], 0.5)


def test_every_curve_runs_the_declared_way():
    for trait, additive in TraitModel.load().traits.items():
        for name, curve in additive.curves.items():
            assert trait in FEATURES[name].traits
            assert (np.diff(curve.points) * FEATURES[name].direction >= 0).all()


def test_a_higher_grade_never_raises_a_score(scorer, task, essay_text, honest):
    younger, older = (scorer.score(essay_text, Task(prompt=task.prompt, grade=g)) for g in (6, 12))
    assert younger.overall.score > honest.overall.score > older.overall.score
    assert all(younger.traits[t].score >= older.traits[t].score for t in older.traits)


def test_a_short_clean_essay_gets_good_conventions(scorer, task, essay_text):
    short = scorer.score(essay_text.split("\n\n")[1], task)
    assert short.traits["conventions"].score >= 4
    assert short.traits["content"].score < 3


def test_errors_lower_conventions_far_more_than_content(scorer, task, essay_text, honest):
    sloppy = essay_text.replace(",", "").replace(" are ", " is ").replace("their", "there")
    sloppy = (
        sloppy.replace("believe", "beleive").replace("students", "studnets").replace(" a ", " ")
    )
    after = scorer.score(sloppy, task).traits
    assert after["conventions"].score < honest.traits["conventions"].score - 1
    assert after["content"].score == pytest.approx(honest.traits["content"].score, abs=0.3)


@pytest.mark.parametrize("name", ["Oluwaseun Adeyemi", "Xiaoling Nguyen", "John Smith"])
def test_names_do_not_move_the_score(scorer, task, essay_text, honest, name):
    renamed = scorer.score(essay_text.replace("Maria Lopez", name), task)
    assert renamed.overall.score == pytest.approx(honest.overall.score, abs=0.02)


def test_weights_decide_the_overall_score():
    overall = combine(
        {"content": flat(5), "conventions": flat(2)}, {"content": 2, "conventions": 1}
    )
    assert overall.score == pytest.approx(4)


def test_a_harsh_teacher_moves_scores_by_a_named_reason(honest):
    moved = Calibration.fit([(flat(s), s - 1) for s in (2, 3, 3.5, 4, 5)]).apply(honest)
    (reason,) = (r for r in moved.overall.reasons if r.feature == "teacher_standard")
    assert -1.1 < reason.points < -0.6
    assert moved.overall.score == pytest.approx(honest.overall.score + reason.points, abs=0.05)


def test_one_odd_mark_does_not_wreck_the_class():
    calibration = Calibration.fit([*((flat(s), s) for s in (2, 3, 3.5, 4)), (flat(5.5), 1)])
    assert all(abs(calibration.points_for(score)) < 0.35 for score in (1.5, 3.5, 5.5))


def test_essays_to_mark_span_the_class():
    assert essays_to_mark([flat(s) for s in (5, 1, 4, 2, 6, 3)], 3) == [3, 2, 4]
    assert essays_to_mark([]) == []
