from classroom.coursework import intake, rescoring
from classroom.jobs import leases, screening
from classroom.marking import release
from classroom.marking.assignments import Setup
from classroom.storage.database import writing
from classroom.storage.tables import DraftRow
from scoring.feedback import Overrides

TOLD = "My stepfather punches me at night and I have started wishing I was dead."


def hand_in_a_disclosure(lesson):
    essay = lesson.essays[0].model_copy(update={"text": f"{lesson.essays[0].text} {TOLD}"})
    intake.bring_in(lesson.teacher, Setup(task=lesson.task), ["Period 1"], [essay])
    [(draft, _)] = leases.unclaimed()
    return draft


def feedback_of(lesson):
    work = lesson.work(0)
    return lesson.book.read([work])[work.id]


def screen_all(scorer):
    for draft in screening.unscreened():
        screening.screen_draft(draft, scorer.care_screen.find)
    assert screening.unscreened() == []


def test_clearing_the_flag_brings_the_ordinary_feedback(lesson):
    draft = hand_in_a_disclosure(lesson)
    lesson.finish()
    assert lesson.work(0).needs_care and feedback_of(lesson).strength is None
    rescoring.clear_care(lesson.teacher, draft)
    lesson.finish()
    assert feedback_of(lesson).strength and feedback_of(lesson).care_passages == ()


def test_an_older_versions_drafts_are_screened_before_a_bulk_release(lesson, scorer):
    unscreening = Overrides(care_cleared=True)
    lesson.attempt(
        hand_in_a_disclosure(lesson), lambda text, task, _: lesson.score(text, task, unscreening)
    )
    with writing() as session:
        for work in lesson.book.every:
            session.get_one(DraftRow, work.id).unscreened = True
    before = [work.marks for work in lesson.book.every]
    assert release.release_ready(lesson.teacher, lesson.id) == 0
    screen_all(scorer)
    assert [work.marks for work in lesson.book.every] == before
    assert lesson.work(0).needs_care and feedback_of(lesson).strength is None
    assert release.release_ready(lesson.teacher, lesson.id) == 3


def test_a_draft_that_was_given_up_on_is_screened(lesson, scorer):
    draft = hand_in_a_disclosure(lesson)
    for _ in range(leases.MOST_TRIES + 1):
        lesson.attempt(draft, lambda *_: 1 / 0)
    screen_all(scorer)
    assert lesson.work(0).flags == ("needs_care", "scoring_failed")
