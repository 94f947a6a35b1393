from datetime import timedelta

import pytest

from classroom import assignments, jobs, roster


def restart(lesson):
    draft = lesson.work(0).id
    assignments.rescore(lesson.teacher, lesson.id, draft)
    return draft


def die(text, task):
    raise SystemExit


def test_an_essay_that_crashes_a_stage_is_flagged_and_not_left_waiting(lesson):
    restart(lesson)
    for _ in range(jobs.MOST_TRIES + 1):
        [(draft, _)] = jobs.unclaimed()
        jobs.score_draft(draft, lambda text, task: 1 / 0)
    work = lesson.work(0)
    assert (work.waiting, work.flags, work.marks) == (False, ("scoring_failed",), {})


def test_a_dead_workers_draft_is_taken_up_when_its_lease_runs_out(lesson, monkeypatch):
    draft = restart(lesson)
    with pytest.raises(SystemExit):
        jobs.score_draft(draft, die)
    assert jobs.unclaimed() == []
    later = jobs.now() + jobs.LEASE + timedelta(seconds=1)
    monkeypatch.setattr(jobs, "now", lambda: later)
    lesson.finish()
    assert "overall" in lesson.work(0).marks


def test_an_essay_that_keeps_killing_the_app_is_given_up_on(lesson):
    draft = restart(lesson)
    for _ in range(jobs.MOST_TRIES):
        with pytest.raises(SystemExit):
            jobs.score_draft(draft, die)
        jobs.drop_leases()
    jobs.score_draft(draft, die)
    assert lesson.work(0).flags == ("scoring_failed",)


def test_a_repeated_task_does_nothing(lesson):
    jobs.score_draft(lesson.work(0).id, die)
    assert jobs.progress(lesson.teacher, lesson.id) == (0, 5)


def test_a_result_for_an_earlier_prompt_is_not_stored(lesson):
    def change_midway(text, task):
        harder = task.model_copy(update={"grade": 12})
        assignments.change_task(lesson.teacher, lesson.id, harder, "", ["Period 1"])
        return lesson.score(text, task)

    jobs.score_draft(restart(lesson), change_midway)
    assert jobs.progress(lesson.teacher, lesson.id) == (5, 5)


def test_a_student_deleted_midway_stays_deleted(lesson):
    def delete_midway(text, task):
        roster.delete_pupil(lesson.teacher, lesson.work(0).pupil.id)
        return lesson.score(text, task)

    jobs.score_draft(restart(lesson), delete_midway)
    assert jobs.progress(lesson.teacher, lesson.id) == (0, 4)
