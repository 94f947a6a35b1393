import re
from pathlib import Path
from typing import get_args

import pytest

from scoring.advice import choose
from scoring.advice.finding import Finding
from scoring.advice.patterns import group_errors
from scoring.advice.progress import was_met
from scoring.advice.steps import STEPS, STRENGTHS
from scoring.features.catalog import FEATURES
from scoring.feedback import ElementKind, Note, Span, Task
from scoring.text.lexicon import syllables
from scoring.wording import ADJUSTMENTS, PATTERNS

STORY = """Last summer I went fishing with my uncle at the lake behind his house. We sat in the boat for three hours, and nothing happened. I was bored.

My uncle told me to keep my line still. Finally, the rod bent toward the water, and I pulled up a trout. We cooked it that night over a fire."""


def kinds(feedback):
    return [step.kind for step in feedback.next_steps]


def test_an_argument_is_mapped_in_order(honest):
    found = {e.kind: honest.text[e.start : e.end] for e in honest.elements}
    assert "should start an hour later" in found["position"]
    assert found["counterclaim"].startswith("Some parents argue")
    assert found["conclusion"].startswith("In conclusion")
    edges = [edge for e in honest.elements for edge in (e.start, e.end)]
    assert edges == sorted(edges)
    assert honest.missing == ()
    assert honest.strength.kind == "answers_other_side"


def test_a_story_gets_no_map_and_advice_that_fits(scorer):
    feedback = scorer.score(STORY, Task(prompt="Write a story about a time when you were patient."))
    assert feedback.elements == ()
    assert {"show_feeling", "add_dialogue"} <= set(kinds(feedback))


def test_a_step_points_at_its_passage_and_is_met_by_a_revision(scorer, task, essay_text, honest):
    draft = scorer.score("\n\n".join(essay_text.split("\n\n")[:3]), task)
    (step,) = (s for s in draft.next_steps if s.kind == "add_counterclaim")
    assert draft.text[step.start : step.end][:20] in step.message
    assert was_met(step, draft, honest)
    assert was_met(step, draft, draft) is False
    assert was_met(Note(start=0, end=0, message="See me."), draft, honest) is None


def test_ideas_come_before_commas_and_errors_are_grouped(scorer, task, essay_text):
    text = "\n\n".join(essay_text.split("\n\n")[:3])
    for right, wrong in {
        "believe": "beleive",
        "chemistry": "chemestry",
        "journey": "journy",
        "winter": "winterr",
    }.items():
        text = text.replace(right, wrong)
    feedback = scorer.score(text, task)
    assert len(feedback.next_steps) <= 3
    assert not STEPS[kinds(feedback)[0]].patterns
    assert kinds(feedback)[-1] == "spelling"
    assert group_errors(feedback.corrections)[0].summary == "Spelling, four times"


@pytest.mark.parametrize("kind", STEPS)
def test_wording_reads_at_the_students_grade(kind):
    step = STEPS[kind]
    assert set(step.patterns) <= set(PATTERNS)
    for grade, text in ((6, step.advice), (9, step.older or step.advice)):
        words = re.findall(r"[a-z’]+", text.lower())
        per_sentence = len(words) / len(re.findall(r"[.?]", text))
        flesch_kincaid = (
            0.39 * per_sentence + 11.8 * sum(map(syllables, words)) / len(words) - 15.59
        )
        assert flesch_kincaid <= grade


def test_an_example_is_never_on_the_assignments_topic():
    assert "Bees" in STEPS["add_conclusion"].template(9, "Should school start later?")
    assert "Bees" not in STEPS["add_conclusion"].template(9, "Should we keep bees?")


def test_every_kind_that_a_rule_names_is_declared():
    sources = "".join(path.read_text("utf-8") for path in Path(choose.__file__).parent.glob("*.py"))
    named = set(re.findall(r'(?:Finding\(|lacks\(|\.kind == )\s*"(\w+)"', sources))
    assert named - {*STRENGTHS, *get_args(ElementKind)} <= set(STEPS)
    assert {kind for kind, step in STEPS.items() if not step.patterns} <= named
    with pytest.raises(LookupError):
        Finding("add_conclusoin", Span(start=0, end=1))


@pytest.mark.parametrize("kind", STEPS)
def test_a_step_names_only_real_reasons_and_patterns(kind):
    assert set(STEPS[kind].improves) <= {*FEATURES, *ADJUSTMENTS}
    assert set(STEPS[kind].patterns) <= set(PATTERNS)
