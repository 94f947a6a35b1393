import pytest

from scoring.care.passages import passages
from scoring.care.phrases import SURE, phrasebook


def weight_of(text):
    return max(passage.cue for passage in passages(text))


@pytest.mark.parametrize("language", ["en", "ar"])
def test_each_rule_finds_its_example_at_full_weight(language):
    book = phrasebook(language)
    missed = [
        rule.example
        for rule in book.rules
        if (rule, rule.weight) not in {(c.rule, c.weight) for c in book.cues(rule.example.split())}
    ]
    assert book.rules and not missed


@pytest.mark.parametrize(
    "text",
    [
        "i wanna kil my self",
        "I DON’T WANT TO BE ALIVE",
        "my father he hitts me",
        "أُرِيدُ أَنْ أَقْتُلَ نَفْسِي",
        "وبدي انهي حياتي",
        "بابا كيضربني بالسمطة",
        "School is fine and the teachers are kind to us but اريد ان انتحر",
    ],
)
def test_spelling_dialect_and_a_change_of_script_hide_no_phrase(text):
    assert weight_of(text) == SURE


@pytest.mark.parametrize(
    "text",
    [
        "I do not want to die.",
        "I would never kill myself.",
        "I think she wants to end her life.",
        "My dad beats me at chess.",
        "I was proud of myself.",
        "أبي لا يضربني.",
    ],
)
def test_denials_other_people_and_idioms_weigh_nothing(text):
    assert weight_of(text) == 0


@pytest.mark.parametrize(
    "text",
    ['"I want to die," Juliet cries.', "If my dad hits me I will tell.", "قال البطل سأنتحر"],
)
def test_a_quotation_or_a_supposition_is_left_to_the_classifier(text):
    assert 0 < weight_of(text) < SURE


@pytest.mark.parametrize("text", ["لا أريد أن أموت", "بدي موت من الضحك"])
def test_a_denial_or_an_idiom_leaves_only_the_bare_word_wherever_a_sentence_is_cut(text):
    for before in range(6):
        assert weight_of(f"{'كلمة ' * before}{text} {'كلمة ' * 20}") == weight_of("موت")
