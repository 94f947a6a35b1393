import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.correction.apply import corrected_text, tagged_text
from scoring.correction.guards import Guards
from scoring.correction.proposal import Proposal
from scoring.feedback import Task


@pytest.fixture(scope="module")
def fixed(analysed):
    return lambda text, **task: corrected_text(text, analysed(text, **task).corrections)


@pytest.mark.parametrize(
    ("wrong", "right", "operation", "error_type", "pattern"),
    [
        ("My brother go to school every day.", "My brother goes to school every day.", "R", "VERB:SVA", "agreement"),
        ("She is best player on our team.", "She is the best player on our team.", "M", "DET", "missing_article"),
        ("We discussed about the plan.", "We discussed the plan.", "U", "PREP", "extra_word"),
        ("It depends of the weather.", "It depends on the weather.", "R", "PREP", "preposition"),
        ("They forgot there books at home.", "They forgot their books at home.", "R", None, "sound_alike"),
        ("I dont like it.", "I don't like it.", "R", None, "contraction"),
        ("However we stayed at home.", "However, we stayed at home.", "M", "PUNCT", "comma_after_opener"),
        ("Our school needs a new gym, the old one was built fifty years ago, it leaks.", "Our school needs a new gym. The old one was built fifty years ago. It leaks.", "R", "PUNCT", "comma_splice"),
        ("People all over the wolrd eat rice.", "People all over the world eat rice.", "R", "SPELL", "spelling"),
        ("Yesterday, i went home.", "Yesterday, I went home.", "R", "ORTH", "capital_i"),
        ("It helps me alot.", "It helps me a lot.", "R", "ORTH", "two_words"),
    ],
)  # fmt: skip
def test_common_slips_are_fixed_typed_and_explained(
    analysed, wrong, right, operation, error_type, pattern
):
    fixes = analysed(wrong).corrections
    assert corrected_text(wrong, fixes) == right
    fix = fixes[0]
    assert (fix.operation, fix.pattern) == (operation, pattern)
    assert error_type in (None, fix.error_type)
    assert any(
        word.strip(".,") in fix.message for word in wrong.split() if len(word) > 3 or word == "i"
    )


def test_the_tagged_form_is_the_papers(analysed):
    text = "She is best player on our team."
    assert tagged_text(text, analysed(text).corrections) == (
        "She is <corr> M: the </corr> best player on our team."
    )


@pytest.mark.parametrize(
    "name",
    ["Oluwaseun", "DeShawn", "Nguyễn", "Siobhán", "Xiaoling", "Thandi", "Aarav", "Ximena", "Kaimana",
     "Muhammed", "Jaxsyn", "Wojciech"],
)  # fmt: skip
def test_names_are_never_changed(analysed, fixed, name):
    for text in (f"{name} walks to school with me.", f"I walk to school with {name} every day."):
        assert analysed(text).corrections == ()
    assert name.lower() in fixed(f"My friend {name.lower()} walks to school with me.").lower()


@pytest.mark.parametrize(
    "literal",
    ["$1,250.99", "3rd", "10:45pm", "50%", "£20", "www.myschoool.org/librery", "jo_brwn@example.com",
     "https://example.com/teh?x=1,2", "two"],
)  # fmt: skip
def test_numbers_prices_and_addresses_are_never_changed(fixed, literal):
    assert literal in fixed(f"He write down {literal} in his notebok yesterday.")


def test_words_quoted_from_the_reading_are_never_changed(fixed):
    task = Task(prompt="Discuss the story.", source="He said that we was goin nowhere fast.")
    assert (
        fixed('The captain say "we was goin nowhere" to his crew.', task=task).count(
            "we was goin nowhere"
        )
        == 1
    )


@pytest.mark.parametrize(
    "text",
    [
        "My favourite neighbour travelled to the theatre, and she realised that she had learnt a lot.",
        "My favorite neighbor traveled to the theater, and she realized that she had learned a lot.",
        "I do not think that it is fair, and we cannot say that they will not mind.",
        "I don't think that it's fair, and we can't say that they won't mind.",
    ],
)
def test_either_spelling_and_either_register_is_left_alone(analysed, text):
    assert analysed(text).corrections == ()


@pytest.mark.parametrize(
    ("old", "new", "allowed"),
    [
        ("do not", "don't", False),
        ("big", "very large", False),
        ("big", "big red", False),
        ("colour", "color", False),
        ("two", "too", False),
        ("Amara", "America", False),
        ("dogs", "dog", True),
        ("big", "a big", True),
    ],
)
def test_guards_hold_whatever_a_model_proposes(analysed, old, new, allowed):
    text = "I do not like the colour of the two big dogs that Amara has."
    start = text.index(old)
    proposal = Proposal(start, start + len(old), new, "generated", 1.0).trimmed(text)
    assert Guards(analysed(text).document, ()).allow(proposal) == allowed


@pytest.mark.parametrize("case", [str, str.upper])
def test_the_end_of_a_very_long_sentence_is_read_and_kept(fixed, case):
    places = ["park", "shop", "river", "school", "farm", "beach", "market", "station"] * 9
    text = case(
        " and ".join(f"then we walked to the {place}" for place in places)
        + " and my brother were very hungrey"
    )
    result = fixed(text).lower()
    assert result.count("walked") == len(places)
    assert "hungry" in result[-12:]


NOISE = st.lists(
    st.sampled_from(
        [
            "😀",
            "👩‍👩‍👧",
            "𝒜",
            "cafe\u0301",
            "“Yes”",
            "it’s",
            "\xa0",
            "\r\n",
            "\r\n\r\n",
            "\u200b",
            "\t",
            "<s>",
        ]
    ),
    max_size=6,
).map(" ".join)


@settings(max_examples=25)
@given(NOISE, NOISE)
def test_offsets_survive_any_characters(analysed, before, between):
    text = f"{before} We stayed home becuase it rained. {between} It was a beautifull day."
    corrections = analysed(text).corrections
    assert {"becuase", "beautifull"} <= {text[fix.start : fix.end] for fix in corrections}
    edges = [edge for fix in corrections for edge in (fix.start, fix.end)]
    assert edges == sorted(edges)
    kept = corrected_text(text, corrections)
    assert all(kept.count(c) == text.count(c) for c in "😀👩𝒜\u0301\r\n")


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from(
            [*"the a dog go n't 's i It HE , . ? \" ( - \n alot 5 é".split(" "), " ", " ", " "]
        ),
        min_size=1,
        max_size=25,
    )
)
def test_no_jumble_of_tokens_crashes_the_scorer(scorer, task, pieces):
    text = "".join(pieces)
    for fix in scorer.score(text, task).corrections:
        assert 0 <= fix.start <= fix.end <= len(text)
        assert fix.replacement != text[fix.start : fix.end]


def test_a_fix_never_reverses_the_meaning_or_doubles_a_word(fixed):
    assert " was made" not in fixed("The face on Mars wasent made by aliens.")
    assert fixed("They are not safe for a couple reasons.").count(" of ") <= 1
    assert fixed("They might argue that im wrong.") == "They might argue that I'm wrong."


def test_the_readings_own_terms_are_not_misspellings(analysed):
    task = Task(prompt="Discuss the article.", source="A false smile pulls on the risorius.")
    assert analysed("One muscle is called the risorius.", task).corrections == ()
