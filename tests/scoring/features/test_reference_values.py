"""Each family against values worked out by hand, or by its published formula, on two graded texts."""

import math

import pytest

from scoring.features.catalog import GROUPS, measure
from scoring.feedback import Task

# 14 words of one syllable, in 3 sentences.
EASY = "The dog ran. The dog found a good thing. But the cat ran fast."
# 20 words with 41 syllables, in 2 sentences. Six words have three syllables or more.
HARD = (
    "Although the government promised better education, students remained unhappy. "
    "However, the decision was changed because parents wrote an important letter."
)
REFERENCE = {
    "words": (14, 20),
    "sentences": (3, 2),
    "unique_tokens": (10, 19),
    "syllables": (14, 41),
    "nouns_count": (4, 6),
    "determiners_count": (4, 3),
    "vague_words": (100 * 2 / 14, 0),
    "commas": (0, 100 * 2 / 20),
    "past_tenses_count": (3, 4),
    "comparatives_count": (0, 1),
    "abstract_nouns": (0, 100 * 3 / 20),
    "passives_count": (0, 1),
    "complex_sentences": (0, 1),
    "repeated_openers": (1 / 3, 0),
    "linking_words": (0, 3),
    "linking_kinds": (0, 2),
    "loose_openers": (1 / 3, 0),
    "noun_overlap": ((1 / 2 + 0) / 2, 0),
    "word_variety": (10 / 14, 19 / 20),
    "noun_type_token_ratio": (3 / 4, 1),
    "sentence_length": (14 / 3, 10),
    "flesch": (206.835 - 1.015 * 14 / 3 - 84.6, 206.835 - 1.015 * 10 - 84.6 * 41 / 20),
    "gunning_fog": (0.4 * 14 / 3, 0.4 * (10 + 100 * 6 / 20)),
    "word_length": (27 / 7, 98 / 13),
    "error_count": (0, 0),
}


@pytest.fixture(scope="module")
def essays(analysed):
    return [analysed(text).essay() for text in (EASY, HARD)]


@pytest.mark.parametrize("name", REFERENCE)
def test_a_feature_has_its_reference_value(essays, name):
    assert [measure(essay, [name])[name] for essay in essays] == pytest.approx(REFERENCE[name])


def test_errors_are_counted_by_kind_for_every_hundred_words(analysed):
    essay = analysed("Yesterday i went to the libary with my two sisters.").essay()
    expected = {"capital_errors": 10, "spelling_errors": 10, "clean_sentences": 0}
    assert measure(essay, expected) == pytest.approx(expected)


def test_argument_features_are_chances_and_apply_only_to_arguments(analysed, essay_text):
    chances = measure(analysed(essay_text).essay(), ["position", "conclusion"])
    assert all(0.5 < chance <= 1 for chance in chances.values())
    story = analysed(essay_text, Task(prompt="Write a story.")).essay()
    assert math.isnan(measure(story, ["position"])["position"])


def test_every_family_has_a_reference_value():
    checked = {*REFERENCE, "position"}
    assert [
        g for g, features in GROUPS.items() if checked.isdisjoint(f.name for f in features)
    ] == []
