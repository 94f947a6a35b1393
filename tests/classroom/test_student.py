import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.coursework import intake, student
from classroom.errors import ChangedElsewhereError, NotFoundError, RefusedError
from classroom.jobs import queue
from classroom.marking import assignments, release, review
from classroom.marking.assignments import Setup
from classroom.storage.backup import make_backup, restore_backup
from classroom.views.revisions import changes
from scoring.correction.apply import corrected_text
from scoring.feedback import Span, Task


def desk(lesson, index):
    return student.open_desk(lesson.work(index).pupil.id, lesson.id)


def revise(lesson, index, text):
    student.hand_in(lesson.work(index).pupil.id, lesson.id, text)
    lesson.finish()


def test_nothing_shows_until_it_is_released(lesson):
    draft = lesson.work(0).id
    assert lesson.essays[0].text[:30] not in str(desk(lesson, 0).editor_text)
    assert desk(lesson, 0).handback is None
    release.release_one(lesson.teacher, draft)
    review.add_comment(lesson.teacher, draft, "Not yet")
    assert desk(lesson, 0).handback.text == lesson.essays[0].text
    assert desk(lesson, 0).handback.essay_comments == ()
    assert desk(lesson, 0).handback.scores == ()
    assert desk(lesson, 1).handback is None
    release.take_back(lesson.teacher, [draft])
    assert desk(lesson, 0).handback is None


def test_another_classs_assignment_is_out_of_reach(lesson):
    other = intake.bring_in(lesson.teacher, Setup(task=Task(prompt="Secret")), ["Period 2"], [])
    pupil = lesson.work(0).pupil.id
    assert list(student.my_assignments(pupil)) == [lesson.id]
    with pytest.raises(NotFoundError):
        student.open_desk(pupil, other.assignment_id)
    with pytest.raises(NotFoundError):
        student.hand_in(pupil, other.assignment_id, "Hello")


def test_instant_feedback_is_for_unflagged_later_drafts_only(lesson):
    better = lesson.essays[0].text + " That is my view."
    release.release_one(lesson.teacher, lesson.work(0).id)
    revise(lesson, 0, better + " Thank you.")
    assert desk(lesson, 0).with_teacher
    assignments.change_policy(lesson.teacher, lesson.id, instant_feedback=True)
    revise(lesson, 0, better)
    assert desk(lesson, 0).handback.text == better
    revise(lesson, 0, "Too short.")
    assert desk(lesson, 0).with_teacher
    assert desk(lesson, 0).handback.text == better
    revise(lesson, 1, better)
    assert desk(lesson, 1).handback is None


def test_a_student_is_told_what_improved_without_hidden_scores(lesson):
    feedback = [lesson.score(essay.text, lesson.task) for essay in lesson.essays]
    index = max(range(4), key=lambda i: len(feedback[i].corrections))
    assignments.change_policy(lesson.teacher, lesson.id, instant_feedback=True)
    release.release_ready(lesson.teacher, lesson.id)
    revise(lesson, index, corrected_text(feedback[index].text, feedback[index].corrections))
    improved = " ".join(desk(lesson, index).improved)
    assert "to check" in improved
    assert "of 6" not in desk(lesson, index).model_dump_json()
    assert {change.kind for change in desk(lesson, index).changed} >= {"insert", "equal"}


def test_a_refused_draft_keeps_what_was_typed(lesson):
    pupil = lesson.work(0).pupil.id
    with pytest.raises(RefusedError, match="10,000 words"):
        student.hand_in(pupil, lesson.id, "word " * 10_001)
    assert desk(lesson, 0).editor_text == "word " * 10_001
    assignments.change_policy(lesson.teacher, lesson.id, accepts_drafts=False)
    with pytest.raises(RefusedError, match="not taking"):
        student.hand_in(pupil, lesson.id, "Late work")
    assert (desk(lesson, 0).editor_text, desk(lesson, 0).drafts) == ("Late work", 1)


def test_a_students_draft_goes_before_a_waiting_class(lesson):
    student.hand_in(lesson.work(0).pupil.id, lesson.id, "A new draft.")
    assert queue.huey.pending_count() == 6
    assert queue.huey.dequeue().args == (lesson.work(0).id, True)


@given(st.text("ab .\n😀"), st.text("ab .\n😀"))
def test_the_changes_hold_both_drafts(before, after):
    pieces = changes(before, after)
    assert "".join(piece.text for piece in pieces if piece.kind != "insert") == before
    assert "".join(piece.text for piece in pieces if piece.kind != "delete") == after


def test_replaced_typing_is_kept_in_backups_and_goes_with_its_draft(lesson):
    def versions():
        [lesson.id] = assignments.list_assignments(lesson.teacher)  # a restore renumbers it
        return [each.text for each in student.earlier_texts(lesson.work(0).pupil.id, lesson.id)]

    whose = lesson.work(0).pupil.id, lesson.id
    student.keep_typing(*whose, "My first idea.", "")
    student.keep_typing(*whose, "Quite another thought.", "My first idea.")
    for stale in ("My first idea. And", "My first idea. And more."):
        with pytest.raises(ChangedElsewhereError):
            student.hand_in(*whose, stale, "My first idea.")
    assert versions() == ["My first idea. And more.", "My first idea."]
    student.hand_in(*whose, "Quite another thought.", "Quite another thought.")
    before = versions()
    restore_backup(lesson.teacher, make_backup(lesson.teacher))
    assert versions() == before == ["Quite another thought.", *before[1:]]
    review.delete_draft(lesson.teacher, lesson.work(0).id)
    assert versions() == []


def test_words_on_an_overtaken_draft_wait_for_the_teachers_next_release(lesson):
    def passed_on():
        return [(c.draft, c.text, c.quote) for c in desk(lesson, 0).handback.earlier_comments]

    first, text = lesson.work(0), lesson.essays[0].text
    review.add_comment(lesson.teacher, first.id, "Sent with draft 1")
    release.release_one(lesson.teacher, first.id)
    review.add_comment(lesson.teacher, first.id, "An afterthought", Span(start=0, end=9))
    assignments.change_policy(lesson.teacher, lesson.id, instant_feedback=True)
    revise(lesson, 0, text + " That is my view.")
    assert (desk(lesson, 0).with_teacher, passed_on()) == (False, [])
    release.release_ready(lesson.teacher, lesson.id)
    review.add_comment(lesson.teacher, first.id, "Not yet")
    assert passed_on() == [(1, "An afterthought", text[:9])]
