"""A short answer has only some of the traits, and is often marked with others like it."""

import pytest

from classroom.coursework import intake, rescoring
from classroom.coursework.options import save_options
from classroom.errors import NotFoundError
from classroom.exporting.results import results_csv
from classroom.marking import assignments, release, review, together
from classroom.scales import Scale
from classroom.storage.records import Rubric
from classroom.views import grades
from classroom.views.handbacks import released_handbacks
from classroom.views.reasons import explained
from scoring.traits.overall import DEFAULT_WEIGHTS, combine


@pytest.fixture
def short(lesson):
    whole = lesson.score

    def on_content_alone(text, task, *_):
        feedback = whole(text, task)
        if not feedback.overall:
            return feedback
        traits = {"content": feedback.traits["content"]}
        overall = combine(traits, DEFAULT_WEIGHTS)
        return feedback.model_copy(update={"traits": traits, "overall": overall})

    lesson.score = on_content_alone
    rescoring.rescore(lesson.teacher, lesson.id)
    lesson.finish()
    return lesson


def mark(lesson, index, **marks):
    typed = {aspect: Scale().read(value) for aspect, value in marks.items()}
    review.set_marks(lesson.teacher, lesson.work(index).id, typed)


def test_content_alone_goes_through_marking_revising_and_handing_back(short):
    marks = short.work(0).marks
    assert list(marks) == ["overall", "content"]
    assert marks["overall"].score == pytest.approx(marks["content"].score)
    assert short.book.traits == ["content"]
    mark(short, 0, overall="1.5")
    first = short.essays[0]
    revised = first.model_copy(update={"text": first.text + " That is my view."})
    intake.bring_in(short.teacher, short.id, ["Period 1"], [revised])
    short.finish()
    assert short.work(0).marks["overall"].score == pytest.approx(1.5, abs=0.3)
    assignments.change_policy(short.teacher, short.id, show_scores=True)
    release.release_ready(short.teacher, short.id)
    book = short.book
    for shown in released_handbacks(book, book.released):
        assert [score.label for score in shown.scores] == ["Overall"]
    assert len(grades.grades(book)) == 4
    assert results_csv(grades.results(book)).count(b"\n") == 6


def test_a_mark_for_a_trait_that_was_left_out_counts_by_its_weight(short):
    short.mark_by(Rubric(weights={"content": 0.6, "organization": 0.2, "conventions": 0.2}))
    content = short.work(0).marks["content"].score
    mark(short, 0, conventions="1")
    work = short.work(0)
    assert work.marks["overall"].score == pytest.approx(0.75 * content + 0.25)
    why = explained(work, short.book.read([work])[work.id], "overall")
    assert why.baseline + sum(r.points for r in why.reasons) == pytest.approx(why.score)


def test_no_score_is_drafted_from_a_trait_that_the_teacher_gave_no_weight(short):
    short.mark_by(Rubric(weights={"conventions": 1}))
    mark(short, 0, overall="5")
    mark(short, 1, conventions="4")
    release.release_ready(short.teacher, short.id)
    overall = [short.work(index).marks.get("overall") for index in range(3)]
    assert [each and each.score for each in overall] == [5, 4, None]
    assert len(grades.grades(short.book)) == 2


def test_a_mark_on_a_short_answer_moves_no_other(short):
    save_options(short.teacher, short.id, {"words": 30}, None)
    short.finish()
    before = short.work(3).marks
    group = [short.work(index).id for index in range(3)]
    together.mark_together(short.teacher, group, Scale().read("1"))
    assert before and short.work(3).marks == before
    assert review.worth_marking(short.book) == []


def test_a_group_is_marked_and_commented_on_at_once_and_both_can_be_undone(lesson):
    mark(lesson, 0, overall="2")
    group = [lesson.work(index).id for index in (0, 1)]
    before = together.mark_together(lesson.teacher, group, Scale().read("5"))
    assert [(lesson.work(i).marks["overall"].value, lesson.work(i).checked) for i in (0, 1)] == [
        ("5", True)
    ] * 2
    together.restore_marks(lesson.teacher, before)
    assert lesson.work(0).marks["overall"].value == "2"
    assert (lesson.work(1).edits.marks, lesson.work(1).checked) == ({}, False)

    review.add_comment(lesson.teacher, group[0], "Check the units.")
    gained = together.comment_together(lesson.teacher, group, "Check the units. ")
    together.remove_together(lesson.teacher, gained, "Check the units. ")
    assert [len(lesson.work(index).edits.comments) for index in (0, 1)] == [1, 0]
    with pytest.raises(NotFoundError):
        together.mark_together(lesson.teacher, [*group, 10**6], Scale().read("1"))
    assert lesson.work(0).marks["overall"].value == "2"
