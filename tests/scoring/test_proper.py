import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.importing.sample import load_sample
from lab.dresses import DRESSES
from scoring.feedback import Span, Task
from scoring.text.proper import EssayProper

SAMPLE = [essay.text for essay in load_sample()[1].essays if len(essay.text) > 500]
BODY = "Teens need sleep, and most of them get far too little of it. A later bell would give them some back."


def aside(text):
    return [(s.kind, text[s.start : s.end]) for s in EssayProper.of(text).set_aside]


@settings(max_examples=300)
@given(st.sampled_from(SAMPLE), st.sampled_from(list(DRESSES.values())), st.integers(0, 10**6))
def test_a_dress_changes_none_of_the_words(text, dress, seed):
    dressed = EssayProper.of(dress(text, random.Random(seed)))
    assert dressed.text.split() == EssayProper.of(text).text.split()


@given(
    st.lists(st.sampled_from([BODY, "(Doc. A)", ".", "¹", " ", "\n", "\r\n", "Title", "😀", "a-"]))
)
def test_every_character_comes_from_its_place(pieces):
    essay = EssayProper.of("".join(pieces))
    assert len(essay.origins) == len(essay.text)
    assert list(essay.origins) == sorted(essay.origins)
    for place, letter in enumerate(essay.text):
        span = essay.in_original(Span(start=place, end=place + 1))
        if not letter.isspace():
            assert essay.original[span.start : span.end] == letter
            assert not any(s.start <= span.start < s.end for s in essay.set_aside)


@pytest.mark.parametrize("name", DRESSES)
def test_a_dressed_essay_gets_the_same_score_and_marks(scorer, task, essay_text, name):
    text = essay_text.replace("students learn", "students lerns").replace("cannot", "cant")
    clean, dressed = (scorer.score(t, task) for t in (text, DRESSES[name](text, random.Random(1))))
    assert dressed.overall.score == pytest.approx(clean.overall.score, abs=0.1)
    assert (dressed.flags, dressed.word_count) == (clean.flags, clean.word_count)
    marked = [[f.text[c.start : c.end] for c in f.corrections] for f in (clean, dressed)]
    assert marked[0] == marked[1] != []
    for element in dressed.elements:
        assert not any(s.start <= element.start < s.end for s in dressed.set_aside)


def test_each_kind_is_named():
    text = f"Ana Lee\nPeriod 3\nLet Us Sleep\nDear Ms. Roy,\n{BODY[:-1]} (Doc. B).¹\nSincerely,\nAna\n¹ As my coach says.\nSources\nwww.example.org"
    assert aside(text) == [
        ("heading", "Ana Lee\nPeriod 3"),
        ("title", "Let Us Sleep"),
        ("greeting", "Dear Ms. Roy,"),
        ("citation", "(Doc. B)"),
        ("citation", "¹"),
        ("sign_off", "Sincerely,\nAna"),
        ("footnotes", "¹ As my coach says."),
        ("references", "Sources\nwww.example.org"),
    ]
    assert EssayProper.of(text).text == BODY
    assert EssayProper.of(text, whole=True).text.split() == text.split()


@pytest.mark.parametrize(
    "text",
    [
        "The Mitochondria",
        "Roses are red\nViolets are blue\nSchool is too early\nAnd you know it too",
        f"i think school should start later\n{BODY.lower()[:-1]}",
        f"Have you ever slept in class?\n{BODY}",
        f"{BODY}\nThank you for your time.",
        f"{BODY}\n1. Move the bell.\n2. Move the buses.",
        f"{BODY} A cell holds 10⁶ ribosomes in 3.5 cm² (about a stamp), says NASA (the agency).",
        f"{BODY} In (Doc. A) a worker says so. I was tired.2 hours later I slept.",
        f"{BODY}\nFinally, in 2019, the board said that it would think about the idea again some day.",
        f"My name is Jo and I am in grade 9\n{BODY}",
        f"Mr. Holt was late again\n{BODY}",
        f"On March 4, 2026, our school changed forever\n{BODY}",
        f"Thesis: School should start later\n{BODY}",
        f"Hello, my name is Jo Kim,\n{BODY}",
        f"Mom: Get up now\nMe: Five more minutes\nMom: No\n{BODY}",
        f"{BODY}\nRespectfully, I disagree.",
        f"{BODY}\nthank you\ni hope you agree with me",
        f"{BODY}\nNotes\nI take notes badly when tired, so my grades drop.",
        f"{BODY}\nI only want a bit more sleep\nSo let me rest\nGood Night",
        f"{BODY} It changed (March 2011) for my year (Grade 9), and few agreed (Only 5).",
    ],
)
def test_the_students_own_writing_is_kept(text):
    assert aside(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Dear Mr. Holt, I want a later bell,\n{BODY}", "Dear Mr. Holt,"),
        (f"Why I need sleep\n{BODY}", "Why I need sleep"),
        (f"{BODY}\nSincerely,\nJo\nplease help me", "Sincerely,\nJo"),
        (f"{BODY}\nSincerely,\nA student who is tired", "Sincerely,\nA student who is tired"),
        (f"{BODY}\nSources\nsleep.org\nIn the end, we need a later bell.", "Sources\nsleep.org"),
    ],
)
def test_what_is_set_aside_stops_where_a_sentence_starts(text, expected):
    assert [passage for _, passage in aside(text)] == [expected]


def test_prose_under_a_title_such_as_sources_is_still_the_essay():
    assert EssayProper.of(f"{BODY}\nSources\n{BODY}").text.count(BODY) == 2


def test_a_citation_after_a_quotation_gets_no_correction(scorer):
    text = (
        'The worker says that he was "strapped if we grew drowsy" (Doc. A). He asks, "Who will '
        'speak for us?" (2.1.33). Nobody answers him, and the mill goes on as before (Alder 44).'
    )
    assert scorer.score(text, Task(prompt="Was the mill fair?")).corrections == ()


def test_the_count_leaves_out_the_title_and_parts_words_at_a_dash(scorer, task, essay_text):
    feedback = scorer.score(f"A Later Bell\n{essay_text} It isn't hard—it's well-known.", task)
    assert feedback.word_count == 203


@pytest.mark.parametrize("run", ["s" * 9000, "." * 9000, " \"'" * 3000, "a.b@" * 2000])
def test_a_held_key_is_cut_short_before_any_model_sees_it(run):
    assert len(EssayProper.of(f"{BODY} {run} {BODY}").text) < 2 * len(BODY) + 170
