import pytest

from scoring.correction.apply import corrected_text
from scoring.correction.own_words import find_known_words, unknown_word
from scoring.correction.quotations import find_quotations
from scoring.feedback import Task


@pytest.mark.parametrize(
    ("wrong", "right", "pattern"),
    [
        ("We picked a orange from the tree.", "We picked an orange from the tree.", "a_or_an"),
        ("She drew an horse in art class.", "She drew a horse in art class.", "a_or_an"),
        ("It was a 80-page book.", "It was an 80-page book.", "a_or_an"),
        ("I got a A in math.", "I got an A in math.", "a_or_an"),
        ("He should of asked first.", "He should have asked first.", "sound_alike"),
        ("Screens can effect your sleep.", "Screens can affect your sleep.", "sound_alike"),
        ("Pets are not aloud in the hotel.", "Pets are not allowed in the hotel.", "sound_alike"),
        ("We know what there missing in class.", "We know what they're missing in class.", "sound_alike"),
        ("I hope were on time.", "I hope we're on time.", "contraction"),
        ("One of my uncles drive a taxi.", "One of my uncles drives a taxi.", "agreement"),
        ("I am glad to be apart of the band.", "I am glad to be a part of the band.", "two_words"),
        ("Me and my cousin rode the train.", "My cousin and I rode the train.", "pronoun_order"),
        ("Then me and him ran home.", "Then he and I ran home.", "pronoun_order"),
        ("Him and his dad were fishing.", "He and his dad were fishing.", "pronoun"),
        ('"I am cold." she said.', '"I am cold," she said.', "dialogue_end"),
        ("“Sit down” said the nurse.", "“Sit down,” said the nurse.", "dialogue_end"),
        ('"Who is there" he asked.', '"Who is there?" he asked.', "dialogue_end"),
        ('"Jump!" My coach yelled.', '"Jump!" my coach yelled.', "dialogue_tag"),
        ('"It is late." He said.', '"It is late," he said.', "dialogue_end"),
        ('My aunt said "Bring a coat."', 'My aunt said, "Bring a coat."', "dialogue_comma"),
        ('She asked, "is it far?"', 'She asked, "Is it far?"', "dialogue_capital"),
        ('"I left becuase it was late," he said.', '"I left because it was late," he said.', "spelling"),
    ],
)  # fmt: skip
def test_everyday_errors_are_fixed(analysed, wrong, right, pattern):
    fixes = analysed(wrong).corrections
    assert corrected_text(wrong, fixes) == right
    assert fixes[0].pattern == pattern


@pytest.mark.parametrize(
    "text",
    [
        "My halmeoni makes kimbap, and my babcia makes golabki.",
        "I love jollof. My aunt cooks jollof on Sundays.",
        "Boys left home for the agoge.",
        "The level felt unwinnable.",
        '"We finna go, and he don\'t know nothin," she said.',
        'Lady Macbeth says, "Thou wouldst be great, art not without ambition."',
        '"Go away." She said nothing more.',
        '"Wait," he said, "for the bell."',
        'The poet writes, "and miles to go before I sleep."',
        'She said "yes" at once.',
        "The coach thanked me and my brother for helping.",
        "She read the letter aloud and stared defiantly at us.",
        "The cakes that were left went stale.",
        "Plan A was better than plan B.",
    ],
)
def test_a_students_own_words_and_voice_are_left_alone(analysed, text):
    assert analysed(text).corrections == ()


def test_a_fix_never_changes_the_meaning(analysed):
    for text, twisted in (("I no understand this.", "now"), ("I fell asleep in sience.", "since")):
        assert twisted not in corrected_text(text, analysed(text).corrections)


def test_a_slip_is_still_a_slip_when_it_is_repeated(analysed):
    text = "I left becuase it rained. We ran becuase it was cold."
    assert corrected_text(text, analysed(text).corrections).count("because") == 2


def test_an_essay_cannot_hide_its_slips_in_quotation_marks(essay_text):
    assert find_quotations(" ".join(f'"{line}."' for line in essay_text.split("."))) == []


def test_the_class_word_list_is_never_corrected(analysed):
    text, task = "We call it the libary.", Task(prompt="Describe our room.")
    assert analysed(text, task).corrections
    assert analysed(text, task.model_copy(update={"known_words": ("Libary",)})).corrections == ()


def test_a_doubted_word_can_be_offered_for_the_class_word_list(analysed):
    text = "They forgot there books in the libary."
    assert [unknown_word(text, fix) for fix in analysed(text).corrections] == [None, "libary"]


def test_a_listed_word_is_found_in_its_forms_and_never_inside_another():
    text = "Two agoges, the Agoge’s rules, a pedagoge, lex  talionis and a.b"
    task = Task(prompt="", known_words=("agoge", "lex talionis", " ", "a+b"))
    found = [text[span.start : span.end] for span in find_known_words(text, task)]
    assert found == ["agoges", "Agoge’s", "lex  talionis"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("If the game ends later then we will miss the bus.", "then"),
        ("Let us try the later bell.", "later"),
    ],
)
def test_a_sound_word_is_not_swapped_for_its_neighbour(analysed, text, word):
    assert f" {word} " in corrected_text(text, analysed(text).corrections)
