import subprocess
import sys

import pytest

from scoring.feedback import Task
from scoring.task.understanding import understand
from scoring.wording import RELEVANCE_PARTS

VOLCANOES = """Volcanoes form where melted rock pushes up through cracks in the crust of the planet. Pressure builds in the magma chamber for centuries, until gas and ash burst out of the crater. Lava then flows down the slopes and hardens into black basalt. Geologists measure small earthquakes to predict the next eruption, and farmers return to the valleys because the ash makes the soil rich."""
OTHER_SIDE = """Our school should keep its early start. If classes began an hour later they would also end an hour later, and students with jobs would lose their shifts. Teams would practice in the dark all winter.

Supporters say that a later bell means more sleep, but most teenagers would simply stay up later. Parents who leave for work at seven could no longer drive their children to school. For these reasons the board should leave the start time alone."""
ANSWER = """School should start later, because tired students cannot concentrate in their first lessons. Walking to school in daylight is safer than walking along dark winter roads. The cafeteria could sell cheap porridge and fruit to hungry pupils."""
FISHING = """The float had not moved since dawn. Grandpa hummed and mended his net while the mist lifted off the lake. My legs ached, and twice I nearly packed up my rod. Then, just before noon, the line twitched. I pulled, and a silver trout flashed out of the water. Grandpa only nodded and poured the last of the tea."""
DIARY = """The alarm screamed at six and I hit it like a wasp. Outside it was still black. I dragged myself to the bus, slept against the window and woke up in first period with algebra printed on my cheek. That night I dreamed that the school bell rang an hour later, and that I walked to class in the sun, wide awake. Then the alarm screamed again."""
READING = """The keeper of the lighthouse climbed the stairs every night to light the lamp. When the storm broke the glass, she held a lantern at the window until dawn, and the fishing boats came home safely. The village never learned how badly the flame had burned her hands."""
ABOUT_THE_READING = """The lighthouse keeper is brave and selfless. Although the storm has smashed the lamp, she stands all night with a lantern so that the fishermen can find the harbour. She even hides her burned hands from the village, which shows that she wants no praise."""


def relevance(scorer, text, task):
    return scorer.score(text, task).relevance


def test_an_answer_is_on_topic_with_its_parts_named(honest):
    assert honest.relevance.verdict == "on_topic"
    assert honest.relevance.parts["text_type"] == 1
    assert honest.relevance.parts.keys() <= RELEVANCE_PARTS.keys()
    assert all(0 <= part <= 1 for part in honest.relevance.parts.values())
    assert honest.relevance.wandering == ()


def test_an_off_topic_essay_loses_content_and_keeps_its_corrections(scorer, task):
    feedback = scorer.score(VOLCANOES.replace("centuries", "centurys"), task)
    assert feedback.relevance.verdict == "off_topic"
    assert "off_topic" in feedback.flags
    assert "off_topic" in [reason.feature for reason in feedback.traits["content"].reasons]
    assert "centuries" in [correction.replacement for correction in feedback.corrections]


def test_the_prompts_own_sentences_earn_nothing(scorer, task):
    assert relevance(scorer, f"{task.prompt} " * 4, task).score == 0
    padded = relevance(scorer, f"{task.prompt}\n\n{VOLCANOES} {task.prompt}", task)
    assert padded.verdict == "off_topic"
    assert padded.score == pytest.approx(relevance(scorer, VOLCANOES, task).score, abs=0.01)


def test_a_prompt_too_short_to_count_as_copied_earns_nothing_either(scorer):
    task = Task(prompt="Should school start later?")
    assert (
        relevance(scorer, f"Should schools start later? {VOLCANOES}", task).verdict == "off_topic"
    )


def test_the_other_side_is_on_topic(scorer, task):
    answered = task.model_copy(update={"model_answer": ANSWER})
    assert relevance(scorer, OTHER_SIDE, answered).verdict == "on_topic"


def test_ideas_point_to_the_sentences_that_cover_them(scorer, task, essay_text):
    found = relevance(scorer, essay_text, task.model_copy(update={"model_answer": ANSWER}))
    *_, safety, porridge = found.ideas
    assert essay_text[safety.evidence.start : safety.evidence.end] in essay_text.split("\n\n")[2]
    assert (porridge.origin, porridge.status, porridge.evidence) == ("answer", "missing", None)
    assert all(idea.covered_by is None for idea in found.ideas if idea.origin == "prompt")


def test_a_story_of_the_writers_own_does_not_wander(scorer, task, essay_text):
    story = "One January I poured orange juice on my cereal and put my shoes in the freezer. My grandmother found them beside the peas, and she laughed until she had to sit down. I did not remember any of it."
    found = relevance(scorer, f"{story}\n\n{essay_text}", task)
    assert (found.verdict, found.wandering) == ("on_topic", ())


def test_a_last_paragraph_that_wanders_is_marked_and_costs(scorer, task, essay_text, honest):
    text = f"{essay_text}\n\n{OTHER_SIDE}\n\n{VOLCANOES}"
    found = relevance(scorer, text, task)
    assert [text[span.start : span.end] for span in found.wandering] == [VOLCANOES]
    assert found.verdict != "off_topic"
    assert found.score < relevance(scorer, f"{essay_text}\n\n{OTHER_SIDE}", task).score


def test_a_creative_answer_is_not_off_topic(scorer, task):
    assert relevance(scorer, DIARY, task).verdict != "off_topic"
    patient = Task(prompt="Write about a time when you were patient.", model_answer=ANSWER)
    assert relevance(scorer, FISHING, patient).verdict in ("on_topic", "unsure")


@pytest.mark.parametrize("prompt", ["Write an essay.", "Honesty", "What is the story's message?"])
def test_a_prompt_that_says_too_little_leaves_it_unsure(scorer, prompt):
    assert relevance(scorer, VOLCANOES, Task(prompt=prompt)).verdict == "unsure"


def test_the_reading_decides_what_its_prompt_cannot(scorer):
    prompt = "Using the passage, explain what kind of person the main character is."
    assert relevance(scorer, VOLCANOES, Task(prompt=prompt)).verdict == "unsure"
    task = Task(prompt=prompt, source=READING)
    assert relevance(scorer, VOLCANOES, task).verdict == "off_topic"
    assert relevance(scorer, ABOUT_THE_READING, task).verdict == "on_topic"


@pytest.mark.parametrize(
    ("prompt", "expected", "opened"),
    [
        ("Should homework be banned? Use your own experience.", "argument", False),
        ("Choose a side: argue for or against uniforms.", "argument", False),
        ("Argue about an issue of your choice.", "argument", True),
        ("Write a short story that begins with a knock.", "narrative", True),
        ("Write a dialogue between two rivers.", "dialogue", True),
        ("Describe a place that you love.", "description", True),
        ("Describe the effects of pollution on rivers.", "explanation", False),
        ("Write a summary of the story.", "summary", False),
        ("اكتب قصةً عن صديق وفيّ.", "narrative", True),
        ("صِفْ حديقة المدرسة.", "description", True),
        ("ما رأيك في الزي المدرسي؟", "argument", False),
    ],
)
def test_what_a_prompt_asks_for(prompt, expected, opened):
    assert (understand(Task(prompt=prompt)).text_type, understand(Task(prompt=prompt)).is_open) == (
        expected,
        opened,
    )


def test_the_teacher_corrects_the_text_type(scorer, task):
    def as_type(text, text_type):
        return relevance(scorer, text, task.model_copy(update={"text_type": text_type})).parts

    script = "Ana: Why are you so tired?\nBen: School starts too early.\nAna: Then sleep sooner."
    assert as_type(DIARY, None)["text_type"] == 0
    assert as_type(DIARY, "narrative")["text_type"] == 1
    assert as_type(DIARY, "dialogue")["text_type"] == 0
    assert as_type(script, "dialogue")["text_type"] == 1
    assert "text_type" not in as_type(DIARY, "any")


def test_serving_imports_nothing_heavy():
    heavy = "{'torch', 'bertopic', 'umap', 'transformers'}"
    check = f"import sys, scoring.pipeline; sys.exit(len({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
