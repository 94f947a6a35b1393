from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.exporting.runs import cut_into_runs
from scoring.feedback import Span


def cut(text, *spans):
    paragraphs = cut_into_runs(text, [Span(start=start, end=end) for start, end in spans])
    return [[(run.text, run.covering) for run in paragraph.runs] for paragraph in paragraphs]


def test_overlaps_insertions_and_paragraphs():
    assert cut("😀 ab cd.\n\nEf", (2, 4), (3, 11), (7, 7)) == [
        [("😀 ", ()), ("a", (0,)), ("b", (0, 1)), (" cd", (1,)), ("", (2,)), (".", (1,))],
        [("E", (1,)), ("f", ())],
    ]


def test_a_wrapped_line_is_not_a_paragraph():
    assert cut("We ran off and\nhid.\nThree") == [[("We ran off and hid.", ())], [("Three", ())]]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(text=st.text("aB. 😀\n\r", min_size=1).filter(str.strip), data=st.data())
def test_every_word_is_kept_and_every_span_ends_once(text, data):
    offset = st.integers(0, len(text))
    bounds = data.draw(st.lists(st.tuples(offset, offset).map(sorted), max_size=5))
    paragraphs = cut_into_runs(text, [Span(start=start, end=end) for start, end in bounds])
    runs = [run for paragraph in paragraphs for run in paragraph.runs]
    shown = " ".join("".join(run.text for run in paragraph.runs) for paragraph in paragraphs)
    assert shown.split() == text.split()
    assert all(run.text.split() == text[run.start : run.end].split() for run in runs)
    assert sorted(index for run in runs for index in run.ending) == list(range(len(bounds)))
