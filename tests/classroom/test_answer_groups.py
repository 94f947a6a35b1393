import random
from functools import partial
from itertools import product

import pytest

from classroom.coursework import intake, rescoring
from classroom.importing import Submission
from classroom.jobs import grouping, leases
from classroom.jobs.clustering import Said, cluster
from classroom.marking import together
from classroom.marking.answer_kinds import keep_apart
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from classroom.scales import Scale
from classroom.views.like_answers import answer_groups, quick_marks
from scoring.feedback import Task
from scoring.points.disagreement import contradicts

TASK = Task(
    prompt="How does the temperature of water affect how fast a tablet dissolves?",
    model_answer="The tablet dissolves faster in warmer water.",
)
RIGHT = [
    "The tablet dissolves faster in warm water.",
    "It dissolves faster in hot water.",
    "Warmer water makes the tablet dissolve faster.",
]
WRONG = [
    "The tablet dissolves faster in cold water.",
    "It dissolves faster in colder water.",
    "The tablet dissolves slower in warm water.",
]
IDEAS = {
    "tilt": ["the Earth's axis is tilted", "the Earth is tilted on its axis", "of the tilt of the Earth's axis"],
    "near": ["the Earth is closer to the sun in summer", "we get closer to the sun in the summer", "in summer the sun is closer to us"],
    "clouds": ["clouds block the heat in winter", "thick clouds in winter block the heat", "the clouds keep the heat out in winter"],
    "wind": ["cold wind blows down from the north pole", "the north pole sends cold wind", "winds blow the cold from the north pole"],
    "ocean": ["ocean currents carry warm water around", "warm ocean currents move around", "the currents in the ocean carry warmth"],
}  # fmt: skip


def sort_out(scorer, said, question):
    return cluster(said, question, scorer.stages.embed, partial(contradicts, question))


def test_opposite_answers_are_parted_even_with_no_model_answer(scorer):
    found = sort_out(scorer, [Said(text, None, False) for text in (*RIGHT, *WRONG)], TASK.prompt)
    assert sorted(sorted(each.members) for each in found)[0] == [0, 1, 2]
    assert any({3, 4} <= set(each.members) for each in found)


def test_a_hundred_and_fifty_answers_fall_into_their_ideas_in_any_order(scorer):
    openings = ["Because", "It is because", "I think because", "Its because", "Mostly because"]
    answers = [
        (idea, f"{opening} {wording}{stop}")
        for idea, wordings in IDEAS.items()
        for opening, wording, stop in product(openings, wordings, [".", ""])
    ]
    assert len(answers) == 150

    def sort():
        said = [Said(text, None, False) for _, text in answers]
        found = sort_out(scorer, said, "Why do we have seasons?")
        return {(each.name, frozenset(answers[place] for place in each.members)) for each in found}

    groups = sort()
    assert len(groups) <= 7 and sum(len(members) for _, members in groups) == 150
    for name, members in groups:
        assert len({idea for idea, _ in members}) == 1
        assert len(name.split()) >= 3 and any(name in text.lower() for _, text in members)
    random.Random(0).shuffle(answers)
    assert sort() == groups


@pytest.mark.parametrize("texts", [[], ["Yes"], ["Yes"] * 3, ["the", "12", "?!", "لا أعرف"]])
def test_few_or_bare_answers_are_no_trouble(scorer, texts):
    found = sort_out(scorer, [Said(text, None, False) for text in texts], "Is it?")
    assert [each.members for each in found] == ([[0, 1, 2]] if len(texts) == 3 else [])


def test_a_name_keeps_its_not_and_two_kinds_never_meet(scorer):
    said = [Said("They did not get a real vote in Parliament.", n % 2, True) for n in range(4)]
    found = sort_out(scorer, said, "Why did they object?")
    assert sorted(each.members for each in found) == [[0, 2], [1, 3]]
    assert all("not" in each.name for each in found)


@pytest.mark.parametrize(
    ("scale", "marks"),
    [
        (Scale(kind="points", out_of=2), "0 0.5 1 1.5 2"),
        (Scale(kind="points", out_of=4.5), "0 1 2 3 4 4.5"),
        (Scale(kind="points", out_of=50), "0 10 20 30 40 50"),
        (Scale(), "1 2 3 4 5 6"),
    ],
)
def test_the_buttons_span_the_scale(scale, marks):
    assert quick_marks(scale) == marks.split()


def test_eight_answers_are_sorted_marked_together_and_taken_out(teacher, scorer, score_once):
    texts = [*RIGHT, *WRONG, "", "We used a stopwatch and three cups."]
    essays = [Submission(name=f"Kid {'ABCDEFGH'[n]}x", text=t, origin="", student_id=f"s{n}") for n, t in enumerate(texts)]  # fmt: skip
    key = intake.bring_in(teacher, Setup(task=TASK), ["A"], essays).assignment_id

    def shown():
        return answer_groups(open_markbook(teacher, key))

    def sort():
        for draft, _ in leases.unclaimed():
            assert grouping.due() == []
            leases.score_draft(draft, score_once, pytest.fail)
        assert grouping.due() == [key]
        grouping.group_answers(key, scorer)
        assert grouping.due() == []

    assert (shown().pending, shown().groups) == (8, [])
    sort()
    groups = shown().groups
    assert sorted(answer.text for group in groups for answer in group.answers) == sorted(texts)
    largest, wrong = groups[0], shown().wrong_idea
    assert ({answer.text for answer in largest.answers}, largest.kind.rightness) == (
        set(RIGHT),
        "right",
    )
    assert "faster" in largest.name
    assert (wrong.students, wrong.point, wrong.example in WRONG) == (3, TASK.model_answer, True)

    out = largest.ids[0]
    keep_apart(teacher, out, apart=True)
    rescoring.rescore(teacher, key)
    sort()
    assert [out] in [group.ids for group in shown().groups]
    [rest] = [group for group in shown().groups if set(group.ids) == set(largest.ids[1:])]
    together.mark_together(teacher, rest.ids, Scale().read("1"))
    marked = {work.id for work in open_markbook(teacher, key).latest if work.edits.marks}
    assert marked == set(rest.ids)
    for group in shown().groups:
        if group.kind.contradicted:
            together.mark_together(teacher, group.ids, Scale().read("6"))
    assert shown().wrong_idea.example in RIGHT  # the teacher's marks stand over the model's word
