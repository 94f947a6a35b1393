"""The teacher's word on a key point reaches the mark and the student. Texts are model-written."""

import pytest

from classroom.coursework import intake
from classroom.coursework.options import save_options
from classroom.importing import Submission
from classroom.jobs import leases
from classroom.marking import release, review
from classroom.marking.markbook import open_markbook
from classroom.marking.point_verdicts import decide_point
from classroom.marking.quizzes import as_question
from classroom.views.handbacks import released_handbacks
from scoring.feedback import Task

POINT = "The tablet dissolves faster in warmer water."
PROMPT = "How does the temperature of water affect how fast a tablet dissolves?"
RIGHT, WRONG = "It dissolves faster in hot water.", "The tablet dissolves faster in cold water."
BESIDE_THE_POINT = "We used a blue cup and a spoon."


class Question:
    def __init__(self, teacher, score):
        self.teacher, self.score = teacher, score
        self.setup = as_question(Task(prompt=PROMPT, model_answer=POINT), 2)

    def answer(self, text):
        essay = Submission(name="Ana Lee", text=text, origin="test")
        self.id = intake.bring_in(self.teacher, self.setup, ["A"], [essay]).assignment_id
        for draft, _ in leases.unclaimed():
            leases.score_draft(draft, self.score, pytest.fail)
        return self.work.id

    def mark(self, typed):
        review.set_marks(
            self.teacher, self.work.id, {"overall": self.work.rubric.scale.read(typed)}
        )

    @property
    def work(self):
        return open_markbook(self.teacher, self.id).latest[0]

    @property
    def points(self):
        return self.work.marks["overall"].points

    def handed_back(self):
        release.release_one(self.teacher, self.work.id)
        return released_handbacks(open_markbook(self.teacher, self.id), [self.work])[0]


@pytest.fixture
def question(teacher, score_once):
    return Question(teacher, score_once)


@pytest.mark.parametrize(("text", "made", "points"), [(WRONG, True, 2), (RIGHT, False, 0)])
def test_a_short_answers_mark_follows_the_verdict_unless_it_was_typed(question, text, made, points):
    draft = question.answer(text)
    assert question.points == 2 - points
    decide_point(question.teacher, draft, POINT, made)
    assert question.points == points
    decide_point(question.teacher, draft, POINT, None)
    assert (question.points, question.work.edits.marks) == (2 - points, {})
    question.mark("1")
    decide_point(question.teacher, draft, POINT, made)
    assert question.points == 1


def test_an_answer_given_nothing_is_not_praised_as_right(question):
    question.answer(RIGHT)
    assert question.handed_back().went_well
    question.mark("0")
    assert question.handed_back().went_well == ()


def test_a_contradiction_of_a_new_model_answer_is_not_released_unseen(question):
    draft = question.answer(RIGHT)
    release.release_ready(question.teacher, question.id)
    colder = {"model_answer": POINT.replace("warmer", "colder")}
    save_options(question.teacher, question.id, colder, None)
    leases.score_draft(draft, question.score, pytest.fail)
    assert release.refresh(question.teacher, question.id, [draft]) == 1
    assert question.work.release is None and question.work.needs_eye


def test_an_answer_given_full_marks_is_not_told_to_try_again(question):
    question.answer(BESIDE_THE_POINT)
    assert question.handed_back().work_on
    question.mark("2")
    assert question.handed_back().work_on == ()


def test_a_mark_carries_to_a_revision_only_while_it_says_the_same(question):
    question.answer(RIGHT)
    question.mark("1")
    question.answer("It dissolves faster in warm water.")
    assert question.points == 1
    question.answer(WRONG)
    question.mark("1")
    question.answer(BESIDE_THE_POINT)
    assert question.points == 0


def test_an_essay_gets_back_what_a_point_cost(lesson):
    task = Task(**dict(lesson.task) | {"model_answer": POINT, "prompt": "Explain what sleep does."})
    setup = as_question(task.model_copy(update={"words": 400}), 10)
    key = intake.bring_in(lesson.teacher, setup, ["B"], lesson.essays[:1]).assignment_id
    lesson.finish()

    def content():
        book = open_markbook(lesson.teacher, key)
        [whole] = book.read(book.latest).values()
        assert whole.traits["content"].score == pytest.approx(book.latest[0].marks["content"].score)
        return {reason.feature for reason in whole.traits["content"].reasons}

    assert "key_points_missing" in content()
    decide_point(lesson.teacher, open_markbook(lesson.teacher, key).latest[0].id, POINT, True)
    assert "key_points_missing" not in content()
