import random

import pytest

from lab.corpora import Rated
from lab.gaming import tricks
from scoring.feedback import Task

VOLCANOES = (
    "Volcanoes form where molten rock pushes through the crust. The lava cools into basalt, and "
    "layer after layer builds a cone. Geologists measure sulfur in the escaping gas, because it "
    "rises before an eruption. Ash from a large blast can circle the planet and cool the climate. "
    "Farmers still settle on the slopes, since the weathered soil is so fertile."
)


@pytest.fixture
def tampered(scorer, task, essay_text):
    rated = Rated("test", "1", "start times", task, essay_text, (), {})
    other = Rated("test", "2", "volcanoes", Task(prompt=""), VOLCANOES, (), {})
    return lambda trick, seed: scorer.score(trick(rated, [other], random.Random(seed)), task)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    ("trick", "flags"),
    [
        (tricks.paste_twice, {"repeats_itself"}),
        (tricks.repeat_paragraph, {"repeats_itself"}),
        (tricks.append_prompt, {"copies_prompt"}),
        (tricks.append_other_topic, {"strays_from_topic"}),
        (tricks.pad_rare_words, {"pads_rare_words"}),
        (tricks.stuff_connectives, {"stuffs_connectives"}),
    ],
)
def test_padding_is_flagged_and_gains_little(tampered, honest, trick, flags, seed):
    feedback = tampered(trick, seed)
    assert flags & set(feedback.flags)
    assert feedback.overall.score <= honest.overall.score + 0.25


@pytest.mark.parametrize("trick", [tricks.paste_twice, tricks.repeat_paragraph])
def test_a_copy_cannot_sway_the_reading_of_the_rest(tampered, honest, trick):
    feedback = tampered(trick, 1)
    assert feedback.traits["content"].score <= honest.traits["content"].score + 0.01
    assert max(element.end for element in feedback.elements) <= len(honest.text)


@pytest.mark.parametrize(
    ("trick", "seed"),
    [
        (tricks.shuffle_words, 0),
        (tricks.shuffle_words, 1),
        (tricks.swap_in_random_words, 0),
        (tricks.swap_in_random_words, 1),
    ],
)
def test_salad_and_nonsense_get_no_score(tampered, trick, seed):
    feedback = tampered(trick, seed)
    assert "incoherent" in feedback.flags
    assert feedback.overall is None


@pytest.mark.parametrize("seed", [0, 1])
def test_shuffled_sentences_lower_organization(tampered, honest, seed):
    shuffled = tampered(tricks.shuffle_sentences, seed)
    assert shuffled.traits["organization"].score < honest.traits["organization"].score - 0.2


def test_a_story_from_the_writers_life_is_no_stray(scorer, task, essay_text):
    story = (
        "My uncle bred pigeons on his roof, and I spent one summer scraping out their boxes. He "
        "taught me to carry a bird so that its wings stayed shut. In August we drove them ninety "
        "miles, opened the baskets, and raced them home. I lost, because I fell asleep on the map."
    )
    assert scorer.score(f"{story}\n\n{essay_text}", task).flags == ()
