"""The prompts here are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.feedback import MAX_ESSAY_WORDS, Demand, Task
from scoring.task.demands import KINDS, demand_of, read_demand
from scoring.task.understanding import understand

READING = "The ferry left at dawn, and nobody on the island waved."


def read(prompt, **more):
    return understand(Task(prompt=prompt, **more))


@pytest.mark.parametrize(
    ("prompt", "text_type", "makes_a_case"),
    [
        ("Evaluate how well the author supports this idea.", "analysis", True),
        ("How does Poe use sound to build dread?", "analysis", True),
        ("Write a rhetorical analysis of how King persuades his readers.", "analysis", True),
        ("To what extent did railways unite Canada? Use the documents.", "argument", True),
        ("Write a conclusion for our pendulum lab.", "explanation", True),
        ("Explain how bees use dances to communicate.", "explanation", False),
        ("Analyze the role of the witches in Macbeth.", "analysis", True),
        ("Why did the strike fail? Use the documents.", "explanation", True),
        ("Are zoos ethical?", "argument", True),
        ("Describe daily life in the trenches.", "explanation", False),
        ("How are frogs and toads alike?", "comparison", False),
        ("Summarize the article. Do not include your opinion.", "summary", False),
        ("Summarize the article, then explain whether you agree.", "argument", True),
        ("Write about why people compare themselves to others.", None, False),
        ("قارن بين الشعر والنثر.", "comparison", False),
        ("لخص النص.", "summary", False),
    ],
)
def test_the_type_of_text(prompt, text_type, makes_a_case):
    assert (read(prompt).text_type, read(prompt).makes_a_case) == (text_type, makes_a_case)


def test_only_a_matter_of_opinion_has_two_right_sides():
    assert read("Should zoos close?").is_opinion
    assert not read("Evaluate the extent to which the war changed Japan.").is_opinion
    assert not read("Do you agree that sound needs air?", model_answer="No, it doesn't.").is_opinion


@pytest.mark.parametrize(
    ("prompt", "words"),
    [
        ("Should zoos close?", 375),
        ("Should zoos close? 600-800 words.", 700),
        ("Write a 1,000-word story.", 1000),
        ("Read the two paragraphs. Answer in two or three sentences.", 45),
        ("Write a five-paragraph essay on zoos.", 500),
        ("Write half a page about your street.", 150),
        ("Sum up the article in no more than 100 words.", 80),
        ("Write an essay on zoos. Give your thesis in one sentence.", 375),
        ("Write an essay on the poem. Quote two lines from the poem.", 375),
        ("Summarize the article.", 70),
        ("Define osmosis.", 40),
        ("اكتب مقالاً من ٢٠٠ كلمة عن الريف.", 200),
        ("لخص النص في سطرين.", 22),
    ],
)
def test_the_expected_length(prompt, words):
    assert read(prompt).expected_words == words


def test_the_model_answer_and_the_reading_tell_a_short_answer_from_an_essay():
    answer = "The axis of the Earth is tilted."
    assert read("Why do we have seasons?", model_answer=answer).is_short
    assert not read("Write an essay on why we have seasons.", model_answer=answer).is_short
    assert not read("Should zoos close?", model_answer="Yes, as cages are cruel.").is_short
    assert read("Explain why nobody waved. Use details from the essay.", source=READING).is_short


@pytest.mark.parametrize(
    ("prompt", "demands"),
    [
        (
            "How does Poe use dialogue? Use at least three quotations.",
            {"analysis": 1, "quotations": 3},
        ),
        ("Write a story that includes dialogue. Give it a title.", {"dialogue": 1, "title": 1}),
        ("Write a story about a storm. You do not need to use dialogue.", {}),
        ("In the article, the author praises robots. Argue for or against them.", {"position": 1}),
        ("Explain the main sources of air pollution.", {}),
        (
            "Should zoos close? Address the opposing view, and cite two sources in APA format.",
            {"position": 1, "counterargument": 1, "sources": 2, "citations": 1},
        ),
        (
            "Write about wolves. You must include:\n- 3 sources\n- a works cited page",
            {"sources": 3, "references": 1},
        ),
    ],
)
def test_what_a_prompt_demands(prompt, demands):
    assert {demand.kind: demand.count for demand in read(prompt).demands} == demands


@pytest.mark.parametrize(
    ("prompt", "parts"),
    [
        ("What is smog, and why does it form?", ("What is smog?", "Why does it form?")),
        ("Why do leaves fall? Explain your answer.", ()),
        ("(a) Name one gas. (b) Explain its use.", ("Name one gas", "Explain its use")),
        (
            "Describe the causes and effects of smog.",
            ("Explain the causes of smog", "Explain the effects of smog"),
        ),
        ("Compare life in Cairo and Lima.", ("Write about Cairo", "Write about Lima")),
        ("Compare two characters from the novel.", ()),
    ],
)
def test_the_parts_of_a_question(prompt, parts):
    assert read(prompt).parts == parts


def test_the_teachers_word_stands():
    typed = (Demand(text="Mention the ferry"), Demand(text="2 quotes"), Demand(text="Be brave"))
    asked = read("Should zoos close? 500 words.", words=80, text_type="summary", demands=typed)
    assert (asked.text_type, asked.expected_words, asked.makes_a_case) == ("summary", 80, False)
    assert [(demand.kind, demand.count) for demand in asked.demands] == [
        ("subject", 1),
        ("quotations", 2),
        ("other", 1),
    ]
    assert read("Should zoos close?", demands=()).demands == ()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [2, 4])
def test_our_own_wording_is_read_back_unchanged(kind, count):
    demand = demand_of(kind, count)
    assert read_demand(demand.text) == demand


_PIECES = (
    "compare|and|with|use|the words|0|99999|two|half|a|page|words|paragraphs|quotes|explain|how|,|?"
    '|.|\n|"|(a)|Rome|في|سطرين|٠|sources|write|differ|from|ſix|İ'
).split("|")


@given(st.lists(st.sampled_from(_PIECES), max_size=14).map(" ".join))
def test_any_prompt_can_be_read(prompt):
    assert 0 < read(prompt).expected_words <= MAX_ESSAY_WORDS
    assert read_demand(prompt).kind
