from datetime import timedelta

import pytest

from classroom.coursework import intake, rescoring
from classroom.coursework.options import save_options
from classroom.jobs import leases, queue
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from classroom.people import roster
from classroom.storage.database import writing
from classroom.storage.tables import DraftRow
from scoring.feedback import Idea


def restart(lesson):
    draft = lesson.work(0).id
    rescoring.rescore(lesson.teacher, lesson.id, draft)
    return draft


def die(text, task, overrides):
    raise SystemExit


def test_an_essay_that_crashes_a_stage_is_flagged_and_not_left_waiting(lesson):
    restart(lesson)
    for _ in range(leases.MOST_TRIES + 1):
        [(draft, _)] = leases.unclaimed()
        lesson.attempt(draft, lambda *_: 1 / 0)
    work = lesson.work(0)
    assert (work.waiting, work.flags, work.marks) == (False, ("scoring_failed",), {})


def test_a_dead_workers_draft_is_taken_up_when_its_lease_runs_out(lesson, monkeypatch):
    draft = restart(lesson)
    with pytest.raises(SystemExit):
        lesson.attempt(draft, die)
    assert leases.unclaimed() == []
    later = leases.now() + leases.lease_for(lesson.essays[0].text) + timedelta(seconds=1)
    monkeypatch.setattr(leases, "now", lambda: later)
    lesson.finish()
    assert "overall" in lesson.work(0).marks
    assert leases.interrupted(lesson.teacher, lesson.id) == 1


def test_an_essay_that_keeps_killing_the_app_is_given_up_on(lesson):
    draft = restart(lesson)
    for _ in range(leases.MOST_TRIES):
        with pytest.raises(SystemExit):
            lesson.attempt(draft, die)
        leases.drop_leases()
    lesson.attempt(draft, die)
    assert lesson.work(0).flags == ("scoring_failed",)


def test_a_repeated_task_does_nothing(lesson):
    lesson.attempt(lesson.work(0).id, die)
    assert leases.progress(lesson.teacher, lesson.id) == (0, 5)


def test_a_result_for_an_earlier_prompt_is_not_stored(lesson):
    def change_midway(text, task, overrides):
        save_options(lesson.teacher, lesson.id, {"grade": 12}, None)
        return lesson.score(text, task)

    lesson.attempt(restart(lesson), change_midway)
    assert leases.progress(lesson.teacher, lesson.id) == (5, 5)


def test_a_student_deleted_midway_stays_deleted(lesson):
    def delete_midway(text, task, overrides):
        roster.delete_pupil(lesson.teacher, lesson.work(0).pupil.id)
        return lesson.score(text, task)

    lesson.attempt(restart(lesson), delete_midway)
    assert leases.progress(lesson.teacher, lesson.id) == (0, 4)


def test_of_two_workers_on_one_draft_only_the_first_to_finish_is_stored(lesson):
    def overtaken(text, task, overrides):
        leases.drop_leases()
        lesson.finish()
        return lesson.score("", task)

    lesson.attempt(restart(lesson), overtaken)
    assert lesson.work(0).flags == ()


def test_a_student_goes_first_and_a_big_batch_last(teacher):
    queue.enqueue(range(100, 400))
    queue.enqueue([1, 2])
    queue.enqueue([3], urgent=True)
    assert [queue.huey.dequeue().args[0] for _ in range(4)] == [3, 1, 2, 100]
    assert [task.args for task in queue.express.pending()] == [(3, True)]


def test_one_sound_worker_is_enough_and_a_silent_one_does_not_count(teacher, monkeypatch):
    troubled = queue.Health(ready=True, trouble="No room.")
    queue.report("one", troubled)
    assert queue.health() == troubled
    queue.report("two", queue.Health(ready=True))
    assert queue.health() == queue.Health(ready=True)
    later = queue.time.time() + 60
    monkeypatch.setattr(queue.time, "time", lambda: later)
    assert not queue.health().ready


def test_a_result_from_before_the_teachers_override_is_not_stored(lesson):
    heading = "Ana Lee\nMs. Ortiz\nEnglish 9\nMarch 3, 2026\n\n"
    essay = lesson.essays[0].model_copy(update={"text": heading + lesson.essays[0].text})
    intake.bring_in(lesson.teacher, Setup(task=lesson.task), ["Period 1"], [essay])
    [(draft, _)] = leases.unclaimed()

    def overruled_midway(text, task, overrides):
        assert lesson.score(text, task, overrides).set_aside
        rescoring.score_whole_text(lesson.teacher, draft)
        return lesson.score(text, task, overrides)

    lesson.attempt(draft, overruled_midway)
    assert leases.unclaimed() == [(draft, False)]
    lesson.finish()
    book = open_markbook(lesson.teacher, lesson.id)
    assert book.read([book.find(draft)])[draft].set_aside == ()


def test_only_what_another_version_gave_up_on_is_tried_again(lesson, monkeypatch):
    def give_up_on(index):
        rescoring.rescore(lesson.teacher, lesson.id, lesson.work(index).id)
        for _ in range(leases.MOST_TRIES + 1):
            lesson.attempt(lesson.work(index).id, lambda *_: 1 / 0)

    with monkeypatch.context() as earlier:
        earlier.setattr(leases, "model_version", lambda: "0.1.0+earlier")
        give_up_on(0)
    give_up_on(1)
    leases.retry_older_failures()
    lesson.finish()
    assert "overall" in lesson.work(0).marks
    assert lesson.work(1).flags == ("scoring_failed",)


def test_a_check_does_not_cover_a_contradiction_that_is_found_later(lesson):
    def contradicting(text, task, overrides):
        feedback = lesson.score(text, task)
        idea = Idea(origin="answer", text="It melts.", status="contradicted", is_for_student=True)
        relevance = feedback.relevance.model_copy(update={"ideas": (idea,)})
        return feedback.model_copy(update={"relevance": relevance})

    for stays_checked in (False, True):  # the second time it is no news
        with writing() as session:
            session.get_one(DraftRow, lesson.work(0).id).checked = True
        lesson.attempt(restart(lesson), contradicting)
        assert lesson.work(0).checked == stays_checked
