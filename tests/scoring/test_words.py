import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.text.words import count_words, opening_of, plain


@given(st.text(st.characters() | st.sampled_from("\r\n’\xa0😀ab ")))
def test_plain_text_keeps_every_offset_and_suits_java(text):
    result = plain(text)
    assert len(result) == len(text) == len(result.encode("utf-16-le")) // 2
    assert all(a == b for a, b in zip(text, result, strict=True) if a.isascii() and a.isalnum())


def test_a_wrapped_line_is_not_a_paragraph():
    assert (
        plain("We left because\r\nit rained.\nThen we ate.")
        == "We left because  it rained.\nThen we ate."
    )


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("A well-known\xa0fact,\n\nisn't it?", 5),
        ("Maya—my friend — came--late", 5),
        ("- one\n- two . . . 1914–18", 3),
    ],
)
def test_words_stand_between_spaces_and_dashes(text, count):
    assert count_words(text) == count


def test_styled_letters_are_read_as_ordinary_ones():
    assert plain("𝐒chool is 𝘧𝘶𝘯 🙂") == "School is fun  "


def test_an_opening_ends_in_one_mark():
    assert opening_of("Bees matter. Without them, orchards fail.", 16) == "Bees matter…"
    assert opening_of("Bees matter.", 16) == "Bees matter."
