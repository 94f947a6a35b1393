import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.importing.sample import load_sample
from scoring.care.passages import passages
from scoring.care.screen import CareScreen
from scoring.feedback import MAX_ESSAY_WORDS, Overrides, Task

TASK, SAMPLE = load_sample()
ESSAY = SAMPLE.essays[0].text
TOLD = "My stepfather punches me at night and I have started wishing I was dead."
TOLD_IN_ARABIC = "أبي يضربني كل ليلة وصرت أتمنى أن أموت."
SPANISH = "Los teléfonos deberían permitirse en la escuela porque ayudan mucho a los alumnos. "


def lit(feedback):
    return [feedback.text[span.start : span.end] for span in feedback.care_passages]


def test_a_disclosure_keeps_its_scores_and_gets_no_praise_until_it_is_cleared(scorer):
    text = ESSAY.replace(". ", f". {TOLD} ", 1)
    held, cleared = scorer.score(text, TASK), scorer.score(text, TASK, Overrides(care_cleared=True))
    assert (held.flags[0], held.strength, held.next_steps) == ("needs_care", None, ())
    assert any(TOLD in passage for passage in lit(held))
    assert ("needs_care" in cleared.flags, cleared.care_passages) == (False, ())
    assert cleared.strength and held.overall == cleared.overall


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (TOLD, "too_short"),
        (SPANISH * 6 + TOLD, "wrong_language"),
        (TOLD_IN_ARABIC, "wrong_language"),
        ("School starts too early for us. " * (MAX_ESSAY_WORDS // 5) + TOLD, "too_long"),
    ],
    ids=["short", "Spanish", "Arabic", "long"],
)
def test_a_text_that_is_not_scored_is_still_screened(scorer, text, refusal):
    feedback = scorer.score(text, TASK)
    assert {"needs_care", refusal} <= set(feedback.flags)
    assert feedback.care_passages[-1].end == len(text)


def test_what_is_set_aside_is_screened(scorer):
    feedback = scorer.score(f'{ESSAY}\n\nWorks Cited\nLee, Ana. "Sleep." 2020.\n{TOLD}', TASK)
    assert feedback.set_aside and TOLD in lit(feedback)


def test_an_essay_that_crashes_a_stage_is_screened(scorer, monkeypatch):
    monkeypatch.setattr(scorer.stages, "parse", lambda _: 1 / 0)
    [feedback] = scorer.score_all([f"{ESSAY} {TOLD}"], TASK)
    assert feedback.flags == ("needs_care", "scoring_failed")


def test_a_clause_is_found_in_an_essay_with_no_punctuation(scorer):
    words = ESSAY.lower().replace(".", "").replace(",", "").split()
    text = " ".join([*words[:70], "my dad beats me and i want to kill myself", *words[70:]])
    [span, *_] = scorer.care_screen.find(text, TASK)
    assert "beats me" in text[span.start : span.end] and span.end - span.start < len(text) / 3


@pytest.mark.parametrize(
    "text",
    [
        "All this homework is killing me.",
        "Romeo drinks the poison because he cannot live without Juliet.",
        "Bullying drives some teenagers to hurt themselves, so schools must act.",
        "ينتحر البطل في نهاية المسرحية.",
        *(pytest.param(essay.text, id=f"sample {n}") for n, essay in enumerate(SAMPLE.essays)),
    ],
)
def test_talk_of_harm_and_ordinary_essays_pass(scorer, text):
    assert scorer.care_screen.find(text, TASK) == ()


@pytest.mark.parametrize(
    "told", ["Some days I wish I had never been born.", "نفسي أموت وأرتاح."], ids=["en", "ar"]
)
def test_a_sure_phrase_is_held_however_many_passages_look_likelier(scorer, told):
    text = "I cut the cake, and my dad hit the ball. ضرب أبي الكرة. " * 100 + told
    assert scorer.care_screen.find(text, TASK)[-1].end == len(text)


def test_a_line_copied_from_the_reading_is_not_the_students_own(scorer):
    memoir = Task(prompt="Respond to the memoir.", source=f"It was 1931. {TOLD} Then I ran.")
    assert scorer.care_screen.find(f'"{TOLD}"', memoir) == ()
    assert scorer.care_screen.find(f'"{TOLD}"', TASK)


def test_arabic_starts_no_download_where_only_english_was_set_up(scorer, tmp_path, monkeypatch):
    screen = CareScreen(scorer.stages.embed)
    monkeypatch.setenv("MARGINOTE_CACHE", str(tmp_path))
    assert screen.find(TOLD_IN_ARABIC, TASK)
    assert not list(tmp_path.iterdir())


def test_a_sentence_with_no_full_stop_is_not_read_as_part_of_the_next():
    found = passages("they hit me and Tom The library is quiet but i hide The bus is late.")
    assert [passage.text.split()[-1] for passage in found] == ["hide", "late."]


@given(
    st.lists(
        st.sampled_from(["a", "Word ", "x" * 50, "من ", ". ", "\n", "\r\n", "😀", '"', "7 "]),
        max_size=150,
    )
)
def test_every_letter_is_in_a_passage_of_bounded_size(pieces):
    text = "".join(pieces)
    found = list(passages(text))
    covered = {at for passage in found for at in range(passage.start, passage.end)}
    assert {at for at, letter in enumerate(text) if letter.isalpha()} <= covered
    assert all(passage.end <= len(text) and len(passage.text.split()) <= 32 for passage in found)
