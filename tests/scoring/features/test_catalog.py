import math

import pytest

from scoring.features.catalog import FEATURES, GROUPS, measure

PLAIN = "I like school. I like my things. I like good things a lot. It is good. And it is good."
RICH = (
    "Although the committee had anticipated resistance, its proposal for a revised timetable "
    "received enthusiastic support. Consequently, the administration, which had been hesitating, "
    "announced an ambitious experiment."
)


def test_each_feature_is_declared_once_and_completely():
    assert len(FEATURES) == sum(map(len, GROUPS.values()))
    for feature in FEATURES.values():
        assert feature.direction or not feature.traits


def test_no_error_feature_can_move_content():
    assert not any("content" in feature.traits for feature in GROUPS["errors"])


@pytest.mark.parametrize("text", ["Yes", "1 2 3", "No. No. No.", RICH])
def test_every_feature_is_finite_and_points_inside_the_text(analysed, text):
    essay = analysed(text).essay()
    assert all(map(math.isfinite, measure(essay, FEATURES).values()))
    for feature in FEATURES.values():
        for passage in feature.locate(essay) if feature.locate else ():
            assert 0 <= passage.start <= passage.end <= len(text)


@pytest.mark.parametrize(
    "name",
    [
        "words", "vague_words", "abstract_nouns", "loose_openers", "formality",
        "short_sentences", "word_variety", "precise_words", "repeated_openers", "complex_sentences",
    ],
)  # fmt: skip
def test_richer_writing_moves_a_feature_the_right_way(analysed, name):
    plain, rich = (measure(analysed(text).essay(), [name])[name] for text in (PLAIN, RICH))
    assert (rich - plain) * FEATURES[name].direction > 0


def test_typos_and_names_are_not_rare_words(analysed):
    essay = analysed("My friend Thandiwe came to school becuase she wanted to.").essay()
    assert measure(essay, ["precise_words"]) == {"precise_words": 0}
