import re

import pytest

from scoring.advice.finding import Finding
from scoring.advice.patterns import group_errors
from scoring.advice.progress import was_met
from scoring.advice.steps import STEPS, STRENGTHS, plainly
from scoring.feedback import Note, Span, Task
from scoring.task.demands import KINDS
from scoring.text.lexicon import syllables
from scoring.wording import PATTERNS

STORY = """Last summer I went fishing with my uncle at the lake behind his house. We sat in the boat for three hours, and nothing happened. I was bored.

My uncle told me to keep my line still. Finally, the rod bent toward the water, and I pulled up a trout. We cooked it that night over a fire."""


def kinds(feedback):
    return [step.kind for step in feedback.next_steps]


def test_an_argument_is_mapped_in_order(honest):
    found = {e.kind: honest.text[e.start : e.end] for e in reversed(honest.elements)}
    assert "should start an hour later" in found["position"]
    assert found["counterclaim"].startswith("Some parents argue")
    assert "a later bell would give us sharper minds" in found["conclusion"]
    edges = [edge for e in honest.elements for edge in (e.start, e.end)]
    assert edges == sorted(edges)
    assert honest.missing == ()
    assert honest.strength.kind == "answers_other_side"
    assert "However, practice could move to the lunch break" in honest.strength.message


def test_a_story_gets_no_map_and_advice_that_fits(scorer):
    feedback = scorer.score(STORY, Task(prompt="Write a story about a time when you were patient."))
    assert feedback.elements == ()
    assert kinds(feedback) == ["say_more", "show_feeling"]
    assert feedback.needs["add_dialogue"]


def test_a_step_points_at_its_passage_and_is_met_by_a_revision(scorer, task, essay_text, honest):
    draft = scorer.score("\n\n".join(essay_text.split("\n\n")[:3]), task)
    (step,) = (s for s in draft.next_steps if s.kind == "add_counterclaim")
    assert draft.text[step.start : step.end][:20] in step.message
    assert was_met(step, draft, honest)
    assert was_met(step, draft, draft) is False
    assert was_met(Note(start=0, end=0, message="See me."), draft, honest) is None


def test_a_step_that_is_asked_again_of_the_same_words_is_not_called_done(scorer, task, essay_text):
    opening, first, *_ = essay_text.split("\n\n")
    draft = scorer.score(f"{opening}\n\n{first}", task)
    (step,) = (s for s in draft.next_steps if s.kind == "say_more")
    longer = scorer.score(essay_text, task).model_copy(update={"next_steps": ()})
    assert was_met(step, draft, longer)
    assert was_met(step, draft, longer.model_copy(update={"next_steps": (step,)})) is None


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
    for grade, text in ((6, step.advice), (9, step.older or step.advice), (5, step.plain)):
        words = re.findall(r"[a-z’]+", text.lower())
        per_sentence = len(words) / len(re.findall(r"[.?]", text))
        flesch_kincaid = (
            0.39 * per_sentence + 11.8 * sum(map(syllables, words)) / len(words) - 15.59
        )
        assert flesch_kincaid <= grade


def test_an_example_is_never_on_the_assignments_topic(scorer, essay_text):
    draft = "\n\n".join(essay_text.split("\n\n")[:3])
    prompt = "Should school start later? Think of hives, parking and the pool."
    steps = scorer.score(draft, Task(prompt=prompt)).next_steps
    (step,) = (step for step in steps if step.kind == "add_counterclaim")
    assert "Example:" not in step.message


def test_wording_that_is_no_longer_given_keeps_its_plainer_form():
    said = "Your clearest point so far is “Hi”. It is the one to build on."
    note = Note(start=0, end=2, kind="on_the_page", message=said)
    assert plainly(note) == "This is your clearest idea: “Hi”. You can write more about it."
    assert STEPS["add_lead"].name == "Draw the reader in"


def test_a_finding_must_be_of_a_declared_kind():
    with pytest.raises(LookupError):
        Finding("add_conclusoin", Span(start=0, end=1))


@pytest.mark.parametrize("kind", STEPS)
def test_a_step_names_only_real_demands_and_patterns(kind):
    assert set(STEPS[kind].demands) <= {*KINDS, "part", "subject", "terms", "paragraphs"}
    assert set(STEPS[kind].patterns) <= set(PATTERNS)


@pytest.mark.parametrize("kind", [*STEPS, *STRENGTHS])
def test_every_wording_has_a_plainer_one(kind):
    declared = STEPS.get(kind) or STRENGTHS[kind]
    found = {"quote": "It cost $5 {or so}", "words": "“alot”", "count": 3}
    for wording in declared.wordings:
        note = Note(start=0, end=1, kind=kind, message=wording.format(**found) + " Example: Hi.")
        assert plainly(note) == declared.plain.format(**found) + " Example: Hi."
    assert plainly(Note(start=0, end=1, kind=kind, message="See me.")) == "See me."
