"""The essays here are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.checklist.checks import CHECKS
from scoring.checklist.quotations import find_quotations
from scoring.feedback import Checked, Demand, Task
from scoring.task.demands import KINDS, demand_of
from scoring.traits.overall import add_up
from scoring.traits.unmet import charge_unmet

FATE = Task(prompt="Analyze how Shakespeare presents fate. Use two quotations, and cite them.")
ANALYSIS = """Shakespeare keeps showing that what the lovers call fate is really haste.

Before the party Romeo senses "some consequence yet hanging in the stars" (1.4.107), and goes in anyway. Blaming the sky suggests that he wants an excuse for a reckless choice. After killing Tybalt he cries, "O, I am fortune's fool!" (3.1.136). The alliteration makes his mistake sound grand, but nobody forced the sword into his hand.

Shakespeare leaves us unsure whether the stars are to blame, and that doubt is what hurts."""
RETELLING = """Romeo and Juliet is a play about two teenagers in Verona and their fate.

Romeo goes to a party and sees Juliet. He climbs into her garden. The next day the Friar marries them. Then Tybalt kills Mercutio, and Romeo kills Tybalt. The Prince banishes him to Mantua.

Juliet drinks a potion. Romeo buys poison and drinks it in the tomb. Juliet wakes up and stabs herself. Finally the families make peace."""
PETS = Task(prompt="Compare and contrast cats and dogs as pets.")
DOGS = """Dogs are great pets. You have to walk a dog twice a day, even in the snow.

Dogs can learn tricks. My dog can sit, shake and roll over. Some dogs even have jobs, like helping blind people cross the street. A big dog eats thirty pounds of food a month."""
CATS = """

A cat uses a litter box, whereas a dog must go outside. Both animals show love, but my cat does it by sitting on my homework."""
PLASTIC = Task(prompt="Explain what causes ocean plastic, and suggest what governments could do.")
CAUSES = """About eight million tons of plastic reach the sea each year. Most of it starts on land, in cities with no trash collection, where rain washes bottles and bags into rivers. Lost fishing nets add more. Because plastic does not rot, it only breaks into smaller pieces that float for centuries."""
CURES = """

Governments can stop it at the source. Kenya banned thin bags, and Norway's law on bottle deposits gets back nearly all of them. Rich countries could also pay for garbage trucks."""
MILLS = Task(
    prompt="Using three of the documents, evaluate whether mill work made women free.",
    source="""Doc 1. A letter: I have saved forty dollars and attend lectures in the evening.
Doc 2. A petition: We are confined thirteen hours a day in air thick with cotton dust.
Doc 3. A handbook: All persons must attend church and be in their boarding houses by ten.""",
)
TWO_SOURCES = """Mill work did not make women free, because it ruined their health.

They were shut in for thirteen hours a day (Doc 2). A person who is too sick to do anything after work is not free, whatever she earns. Even her bedtime was set by the company (Doc 3), so the owner simply replaced the father."""


def items(feedback):
    return {item.demand: item.met for item in feedback.checklist}


def costs(feedback):
    reasons = feedback.traits["content"].reasons
    return {r.feature: r.points for r in reasons if r.feature.startswith("unmet_")}


def passages(feedback, kind):
    (item,) = (item for item in feedback.checklist if item.kind == kind)
    return [feedback.text[span.start : span.end] for span in item.spans]


def test_an_analysis_meets_its_demands_and_each_points_at_the_text(scorer):
    feedback = scorer.score(f"Sam Reed\nEnglish 9\n\n{ANALYSIS}", FATE)
    assert list(items(feedback).values()) == [True, True, True]
    assert passages(feedback, "quotations") == [
        "some consequence yet hanging in the stars",
        "O, I am fortune's fool!",
    ]
    assert passages(feedback, "citations")[0].startswith("Before the party")
    assert not costs(feedback)
    assert feedback.elements


def test_a_plot_summary_is_charged_and_told_so_first(scorer):
    feedback = scorer.score(RETELLING, FATE)
    assert list(items(feedback).values()) == [False, False, False]
    assert set(costs(feedback)) == {"unmet_analysis", "unmet_quotations", "unmet_citations"}
    assert [step.kind for step in feedback.next_steps][:2] == [
        "analyse_not_retell",
        "use_the_reading",
    ]


def test_a_comparison_needs_both_of_its_subjects(scorer):
    half, whole = scorer.score(DOGS, PETS), scorer.score(DOGS + CATS, PETS)
    assert items(half)["Write about cats"] is False
    assert set(items(whole).values()) == {True}
    assert half.next_steps[0].kind == "answer_every_part"
    assert "“cats”" in half.next_steps[0].message


def test_each_part_of_a_question_is_checked(scorer):
    assert list(items(scorer.score(CAUSES, PLASTIC)).values()) == [True, False]
    assert list(items(scorer.score(CAUSES + CURES, PLASTIC)).values()) == [True, True]


def test_a_source_counts_whether_it_is_cited_or_plainly_drawn_on(scorer):
    demand, third = "Use at least 3 sources", " One girl saved forty dollars and went to lectures."
    assert items(scorer.score(TWO_SOURCES, MILLS))[demand] is False
    assert items(scorer.score(TWO_SOURCES + third, MILLS))[demand] is True


def test_one_source_too_few_is_unsure_where_the_sources_are_long(scorer):
    long = MILLS.model_copy(update={"source": MILLS.source + " The bell rings at five." * 220})
    feedback = scorer.score(TWO_SOURCES, long)
    assert (items(feedback)["Use at least 3 sources"], costs(feedback)) == (None, {})


def test_a_learners_brief_thoughts_are_not_retelling(scorer):
    text = """In Macbeth the blood is a important simbol. Macbeth kill the king and he have blood in his hands. He wash it many time. His wife walk in the night and she wash her hands too. It show the guilt. They kill more people and they lose the castle. The blood mean guilt."""
    lines = ("Analyze, do not retell", "Mention Lady Macbeth", "Mention the king")
    task = Task(prompt="Analyze blood in Macbeth.", demands=[Demand(text=line) for line in lines])
    analysis, lady, king = items(scorer.score(text, task)).values()
    assert (analysis is not False, lady, king) == (True, None, True)


def test_the_teachers_own_items_are_checked_or_left_to_them(scorer):
    lines = ("Mention Norway", "Use the words rivers and tides", "Use dialogue", "Be original")
    task = PLASTIC.model_copy(update={"demands": tuple(Demand(text=line) for line in lines)})
    found = items(scorer.score(CAUSES + CURES, task))
    assert found == dict(zip(lines, (True, False, False, None), strict=True))


@pytest.mark.parametrize("text", [CAUSES, "Yes.", '"', "(Doc. A) No", "So " * 60])
def test_every_check_copes_with_any_answer(scorer, text):
    more = ("Write about tides", "Why do tides turn?", "Use the word tide", "Write 3 paragraphs")
    demands = (*map(demand_of, KINDS), *(Demand(text=line) for line in more))
    task = Task(prompt="Why do tides turn?", model_answer="The moon pulls them.", demands=demands)
    feedback = scorer.score(text, task)
    assert {item.kind for item in feedback.checklist} == (set(CHECKS) if feedback.traits else set())
    for span in (span for item in feedback.checklist for span in item.spans):
        assert 0 <= span.start < span.end <= len(text)


def test_only_what_is_surely_unmet_costs_and_the_sum_holds():
    def content(*checked, **options):
        checklist = [Checked(demand="It", kind=kind, met=met) for kind, met in checked]
        score = charge_unmet({"content": add_up(5, [], 0.5)}, checklist, **options)["content"]
        assert score.baseline + sum(r.points for r in score.reasons) == pytest.approx(score.score)
        return score.score

    assert content(("analysis", None), ("position", True), ("title", False)) == 5
    assert content(("analysis", False)) == pytest.approx(5 - 0.4 * 4)
    assert content(*[("subject", False)] * 3, ("analysis", False)) == pytest.approx(5 - 0.6 * 4)
    assert content(("part", False), has_key_points=True) == 5


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('In "The Long Winter" she says "it never ends" twice.', ["it never ends"]),
        ("She says 'it never ends', and the boys' sled isn't found.", ["it never ends"]),
        ('A 6" nail is "bent like a hook" here.', ["bent like a hook"]),
        ('He asks "what is cold" again.', []),
    ],
)
def test_titles_apostrophes_and_the_prompt_are_not_quotations(text, quoted):
    assert [text[q.start : q.end] for q in find_quotations(text, "What is cold?")] == quoted


@given(st.text("ab \"'.\n", max_size=40))
def test_quotations_are_in_order_and_inside_one_paragraph(text):
    found = find_quotations(text, "")
    edges = [edge for span in found for edge in (span.start, span.end)]
    assert edges == sorted(edges)
    assert not any("\n" in text[span.start : span.end] for span in found)
