"""The first step names the glaring fault, and spares the essay without it. All model-written."""

import pytest

from scoring.advice.progress import was_met
from scoring.advice.steps import STEPS
from scoring.feedback import Task
from tests.scoring.test_checklist import ANALYSIS, FATE, RETELLING

UNIFORMS = Task(prompt="Should students have to wear uniforms? Take a stand.", grade=8)
OPENING = """Our school should require uniforms, for three reasons.

First, clothes show who has money. In sixth grade a boy in my class got called Goodwill for a whole year because of his shoes. If everyone wears the same navy polo, there is one less thing to rank each other by."""
ARGUMENT = f"""{OPENING}

Second, they cost less. Three polos and two pairs of khakis come to about sixty dollars, which is the price of one popular hoodie.

Finally, mornings go faster. My cousin at Saint Mark's dresses in four minutes and has never missed the bus.

A uniform will not end bullying, but it takes away one of its favorite weapons."""
FENCE = """Uniforms are worn in about one in five public schools.

Those in favor believe that uniforms reduce teasing about clothes. Principals say they make it easier to spot strangers in the building.

Opponents argue that uniforms limit self-expression. They can be itchy, and families have to buy two sets of clothes.

Both groups make good points, and schools will keep debating it for years."""
EMPTY = """I believe that students should wear uniforms because it is the best thing to do.

One reason is that uniforms are helpful. They help in all sorts of ways that you might not even think about. Being helpful is always a good thing.

Another reason is that they make things better. They have a big impact on many different people. That is why this subject is so important."""
DROPPED = """Shakespeare presents fate as something that cannot be escaped.

Fate is there from the start. "A pair of star-crossed lovers take their life" (1.1.6). Romeo has a bad feeling. "My mind misgives some consequence yet hanging in the stars" (1.4.107).

Later things go wrong. "O, I am fortune's fool!" (3.1.136). This shows that he is a fool. At the end Romeo gets the news. "Then I defy you, stars!" (5.1.24). Fate wins in the play."""
SEASONS = Task(
    prompt="Why is summer warmer than winter?",
    model_answer="In summer, our part of the Earth is tilted toward the Sun.",
)
TIMETABLE = """One day I lost my phone. First I looked in my room. Then I looked in the kitchen. After that I asked my brother. Then we ate dinner. Next I went outside and looked in the yard. Finally I found it in the couch. Then I charged it and went to bed."""
OPINION = """This passage is about bees that dance. I think it is so cool that they can do that, and I never knew bees were smart. My favorite part was the radar. I would not want to get stung though, because it really hurts a lot."""

LECTURE = """Kindness is something that everyone needs in life. When you are kind, people want to be around you. It does not cost anything to smile at a person or hold a door.

People who are kind have more friends. You never know what somebody is going through, so you should always try. If everyone is a little nicer, life gets better for all of us."""
RUN_ON = """Students should not have to wear uniforms and there are a lot of reasons why, first of all they cost money that my family does not have and we already own clothes that fit us fine, my mom had to buy three shirts last year and I grew out of them by spring. Also they are itchy and hot and you cant think about math when your collar is rubbing your neck all day long and the teacher wont let you open the top button even in June when the room is ninety degrees. Some people say they stop bullying but kids just find something else like your shoes or your hair, my friend got teased for her lunch box so it does not fix anything at all. So we should keep our own clothes."""
BEES = Task(
    prompt="Summarize the passage.",
    source="A honeybee that finds flowers flies home and dances on the comb. The angle of her dance gives the direction, and its length gives the distance. Her sisters follow it in the dark and then fly straight to the food.",
)


def kinds(feedback):
    return [step.kind for step in feedback.next_steps]


@pytest.mark.parametrize(
    ("kind", "task", "text"),
    [
        ("take_a_position", UNIFORMS, FENCE),
        ("be_specific", UNIFORMS, EMPTY),
        ("finish_the_essay", UNIFORMS, OPENING),
        ("finish_the_essay", UNIFORMS, f"{OPENING}\n\nSecond, they cost less than the"),
        ("explain_quote", FATE, DROPPED),
        ("zoom_in", Task(prompt="Write a story about a time you lost something."), TIMETABLE),
        ("tell_one_story", Task(prompt="Tell about a time when you were kind."), LECTURE),
        ("sentence_breaks", UNIFORMS, RUN_ON),
        ("keep_to_the_text", Task(prompt="Summarize the passage about bees."), OPINION),
    ],
)
def test_the_glaring_fault_comes_first(scorer, kind, task, text):
    assert kinds(scorer.score(text, task))[0] == kind


@pytest.mark.parametrize(
    ("task", "text"), [(UNIFORMS, ARGUMENT), (UNIFORMS, ARGUMENT.rstrip(".")), (FATE, ANALYSIS)]
)
def test_a_good_essay_is_accused_of_none(scorer, task, text):
    glaring = {kind for kind, step in STEPS.items() if step.worth >= STEPS["explain_quote"].worth}
    assert glaring.isdisjoint(kinds(scorer.score(text, task)))


def test_strong_work_gets_a_stretch_and_praise_for_its_own_words(scorer):
    feedback = scorer.score(ANALYSIS, FATE.model_copy(update={"words": 160}))
    assert kinds(feedback)[0] == "test_your_case"
    praised = ANALYSIS[feedback.strength.start : feedback.strength.end]
    assert feedback.strength.kind == "interprets"
    assert '"' not in praised
    assert praised.rstrip(".") in feedback.strength.message


def test_a_quotation_is_never_praised_as_the_students(scorer):
    assert scorer.score(DROPPED, FATE).strength is None


def test_a_short_answer_is_complete_or_is_sent_back_without_the_answer(scorer):
    right = scorer.score("Our part of the Earth is tilted toward the Sun in summer.", SEASONS)
    assert (right.strength.kind, right.next_steps) == ("makes_key_point", ())
    wrong = scorer.score("In summer, our part of the Earth is tilted away from the Sun.", SEASONS)
    assert (wrong.strength, kinds(wrong)) == (None, ["check_the_facts"])
    assert "toward" not in wrong.next_steps[0].message
    assert was_met(wrong.next_steps[0], wrong, right)


def test_a_right_answer_of_one_word_is_simply_called_right(scorer):
    task = Task(prompt="What is the capital of France?", model_answer="Paris")
    assert scorer.score("Paris", task).strength.message == "That is right."


def test_finishing_an_essay_meets_the_step(scorer):
    draft, whole = scorer.score(OPENING, UNIFORMS), scorer.score(ARGUMENT, UNIFORMS)
    assert was_met(draft.next_steps[0], draft, whole)
    assert was_met(draft.next_steps[0], draft, draft) is False


def test_a_glaring_fault_is_not_buried_under_lesser_ideas(scorer):
    assert kinds(scorer.score(FENCE, UNIFORMS)) == ["take_a_position"]


def test_a_summary_that_is_all_quotation_or_all_copied_is_sent_back(scorer):
    for text in (BEES.source, f'"{BEES.source}"'):
        feedback = scorer.score(text, BEES)
        assert (feedback.strength, kinds(feedback)) == (None, ["own_words"])


def test_a_sound_argument_is_asked_for_the_other_side_only_if_it_has_none(scorer):
    task = UNIFORMS.model_copy(update={"words": 160})
    objection = "Some students say that uniforms hide who they are. But hair, shoes and backpacks still leave plenty of room for that."
    opening, _, ending = ARGUMENT.rpartition("\n\n")
    assert kinds(scorer.score(ARGUMENT, task))[0] == "add_counterclaim"
    assert "add_counterclaim" not in kinds(
        scorer.score(f"{opening}\n\n{objection}\n\n{ending}", task)
    )


def test_retelling_gets_no_empty_praise(scorer):
    assert scorer.score(RETELLING, FATE).strength is None
