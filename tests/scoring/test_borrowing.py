from hypothesis import given
from hypothesis import strategies as st

from scoring.feedback import Task
from scoring.text.borrowing import find_borrowed, find_repeats

READING = "The keeper climbed the ninety steps each night to trim the lamp, whatever the weather was doing."
TASK = Task(prompt="Describe the keeper.", source=READING)


def taken(text):
    return [(text[p.start : p.end], p.origin, p.quoted) for p in find_borrowed(text, TASK)]


def test_a_short_quotation_counts_but_a_short_shared_phrase_does_not():
    assert taken('He went "to trim the lamp" and climbed the ninety steps.') == [
        ("to trim the lamp", "source", True)
    ]


def test_copying_is_found_through_case_and_a_slip():
    copied = "the KEEPER climbed the ninety stepps each night to trim the lamp"
    assert taken(f"I think {copied}, sadly.") == [(copied, "source", False)]


def test_only_the_second_copy_is_a_repeat():
    text = f"{READING} Yes. {READING}"
    assert [(span.start, span.end) for span in find_repeats(text)] == [
        (len(READING) + 6, len(text) - 1)
    ]


@given(st.lists(st.sampled_from([*READING.split(), READING, '"', "é", "\n"]), max_size=30))
def test_passages_are_sorted_and_apart(pieces):
    text = " ".join(pieces)
    edges = [edge for p in find_borrowed(text, TASK) for edge in (p.start, p.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
