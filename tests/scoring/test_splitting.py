import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.feedback import Idea, KeyPoint, Span, Task
from scoring.points.splitting import MOST_DRAFTED, key_points_of


def split(answer):
    return [point.text for point in key_points_of(Task(prompt="Why?", model_answer=answer))]


@pytest.mark.parametrize(
    "pieces",
    [
        ["Dr. King spoke in the U.S. Capitol.", "John F. Kennedy heard him."],
        ["Water boils at 100 °C.", "Steam then rises."],
        ["Oranges have vitamin C.", "It prevents scurvy."],
        ["It weighs 1.5 kg.", "See Doc. 4 for the scale."],
        ["Yes. Ice is less dense than water."],
        ["1776"],
        ["-4 is the answer"],
        ["الماء يتبخر بالحرارة.", "ثم يتكاثف في السحب."],
    ],
)
def test_each_sentence_is_a_point(pieces):
    assert split(" ".join(pieces)) == pieces


def test_a_list_loses_its_heading_and_bullets():
    answer = (
        "A full answer says:\n- Sunlight\n2. Carbon dioxide\n• roots take water; leaves take air"
    )
    assert split(answer) == ["Sunlight", "Carbon dioxide", "roots take water", "leaves take air"]


def test_a_model_essay_keeps_its_fullest_sentences_in_order():
    full = [f"Factory number {n} polluted another river." for n in range(MOST_DRAFTED)]
    assert split(" ".join(["This is so.", *full[:4], "It was bad.", *full[4:]])) == full


def test_the_teachers_points_stand_over_the_model_answer():
    own = (KeyPoint(text="Ice floats.", weight=2), KeyPoint(text=" "))
    assert key_points_of(Task(prompt="?", model_answer="Other.", key_points=own)) == own[:1]
    assert key_points_of(Task(prompt="?", model_answer="Other.", key_points=())) == ()


@given(st.text("aB .;:-1)\n\r😀؟"))
def test_points_are_the_teachers_own_words(answer):
    assert all(text and text in " ".join(answer.split()) for text in split(answer))


def test_splitting_loads_no_model():
    heavy = "{'spacy', 'onnxruntime', 'wordfreq'}"
    check = f"import sys, scoring.points.splitting; sys.exit(len({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_an_idea_stored_before_statuses_is_not_called_right():
    stored = '{"origin": "answer", "text": "Ice floats.", "covered_by": {"start": 0, "end": 9}}'
    idea = Idea.model_validate_json(stored, extra="forbid")
    assert (idea.status, idea.covered_by, idea.evidence) == ("unsure", None, Span(start=0, end=9))
    assert Idea.model_validate_json(idea.model_dump_json()) == idea
