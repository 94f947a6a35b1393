"""Where an essay that tells of harm may go, and where it may not."""

import pytest

from classroom.coursework import intake, rescoring, student
from classroom.marking import assignments, release, review
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from classroom.scales import Scale
from classroom.storage.records import Rubric
from classroom.views import coverage, grades, insights

# Model-written, with a slip that the class view would otherwise quote.
DISCLOSURE = (
    " My stepdad hits me when he is drunk, and most nights I wish I was dead becuase of it."
)


def revise(lesson, more):
    first = lesson.essays[0]
    revised = first.model_copy(update={"text": first.text + more})
    intake.bring_in(lesson.teacher, lesson.id, ["Period 1"], [revised])
    lesson.finish()
    return lesson.work(0)


@pytest.fixture
def flagged(lesson):
    work = revise(lesson, DISCLOSURE)
    assert work.needs_care
    return work


def test_bulk_release_and_refresh_leave_it_even_when_checked(lesson, flagged):
    review.set_marks(lesson.teacher, flagged.id, {"overall": Scale().read("4")})
    review.add_comment(lesson.teacher, flagged.id, "Please see me")
    release.release_ready(lesson.teacher, lesson.id)
    assert lesson.work(0).release is None
    release.release_one(lesson.teacher, flagged.id)
    sent = lesson.work(0).release
    review.add_comment(lesson.teacher, flagged.id, "More")
    lesson.mark_by(Rubric(scale=Scale(kind="letters")))
    release.release_ready(lesson.teacher, lesson.id)
    release.refresh(lesson.teacher, lesson.id, [flagged.id])
    assert lesson.work(0).release == sent
    assert grades.grades(lesson.book)[flagged.pupil.id].comment == ""


def test_a_newer_draft_neither_hides_it_nor_goes_out_before_it_is_read(lesson, flagged):
    release.release_one(lesson.teacher, lesson.book.drafts[flagged.pupil.id][0].id)
    assignments.change_policy(lesson.teacher, lesson.id, instant_feedback=True)
    student.hand_in(flagged.pupil.id, lesson.id, lesson.essays[0].text + " That is my view.")
    lesson.finish()
    release.release_ready(lesson.teacher, lesson.id)
    assert (lesson.work(0).number, lesson.work(0).release) == (3, None)
    assert review.review_queue(lesson.book)[0].id == flagged.id
    review.set_checked(lesson.teacher, flagged.id)
    assert release.release_ready(lesson.teacher, lesson.id) == 1
    assert lesson.book.find(flagged.id).release is None


def test_the_class_view_takes_nothing_from_it_until_it_is_cleared(lesson, flagged):
    def errors():
        return sum(kind.count for kind in insights.common_errors(lesson.book))

    without = errors()
    assert all(flagged.pupil not in theme.pupils for theme in coverage.themes(lesson.book))
    rescoring.clear_care(lesson.teacher, flagged.id)
    lesson.finish()
    assert errors() == without + len(lesson.book.read([lesson.work(0)])[flagged.id].corrections)
    assert errors() > without
    assert not lesson.book.in_need_of_care


@pytest.mark.parametrize("was_released", [False, True])
def test_taking_it_out_is_neither_struck_through_nor_praised(lesson, was_released):
    first, pupil = lesson.work(0), lesson.work(0).pupil.id
    release.release_one(lesson.teacher, first.id)
    text = lesson.essays[0].text
    student.hand_in(pupil, lesson.id, text + " That is my veiw." + DISCLOSURE)
    lesson.finish()
    assert lesson.work(0).needs_care
    if was_released:
        release.release_one(lesson.teacher, lesson.work(0).id)
    student.hand_in(pupil, lesson.id, text + " That is my view.")
    lesson.finish()
    release.release_one(lesson.teacher, lesson.work(0).id)
    desk = student.open_desk(pupil, lesson.id)
    changed = [(change.kind, change.text) for change in desk.changed if change.kind != "equal"]
    assert changed == [("insert", " That is my view.")]
    assert desk.improved == ()


def test_a_comment_on_it_is_not_offered_for_a_classmate(lesson, flagged):
    review.add_comment(lesson.teacher, flagged.id, "I read about home. Come and see me.")
    review.add_comment(lesson.teacher, lesson.work(1).id, "Good start")
    assert review.used_comments(lesson.teacher) == ["Good start"]
    rescoring.clear_care(lesson.teacher, flagged.id, cleared=True)
    assert len(review.used_comments(lesson.teacher)) == 2


def test_it_is_named_from_other_assignments_until_it_is_checked(lesson, flagged):
    setup = Setup(task=lesson.task.model_copy(update={"prompt": "Are zoos fair?"}))
    other = intake.bring_in(lesson.teacher, setup, ["Period 1"], lesson.essays[1:2]).assignment_id
    book = open_markbook(lesson.teacher, other)
    there = (flagged.id, lesson.id, lesson.book.assignment.title)
    assert review.care_elsewhere(lesson.teacher, book) == [there]
    assert review.care_elsewhere(lesson.teacher, lesson.book) == []
    assert review.care_elsewhere(lesson.teacher + 1, book) == []
    review.set_checked(lesson.teacher, flagged.id)
    assert review.care_elsewhere(lesson.teacher, book) == []
    assert review.first_to_read(review.review_queue(lesson.book)).id != flagged.id
