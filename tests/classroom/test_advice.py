from classroom.coursework import student
from classroom.marking import assignments, release, review
from classroom.storage.records import Edits
from classroom.views import notes
from classroom.views.argument_map import outline_lines
from scoring.advice.steps import STEPS
from scoring.correction.apply import corrected_text
from scoring.feedback import Element, Feedback, Span

SLIPS = " I beleive that evrybody shuld folow this sensable sugestion tomorow."


def proofreading_step(feedback):
    (step,) = (step for step in feedback.next_steps if STEPS[step.kind].patterns)
    return step


def test_a_revision_is_told_which_steps_it_met(lesson):
    pupil = lesson.work(0).pupil.id
    assignments.change_policy(lesson.teacher, lesson.id, instant_feedback=True)
    release.release_one(lesson.teacher, lesson.work(0).id)
    sloppy = lesson.score(lesson.essays[0].text + SLIPS, lesson.task)
    for text in (sloppy.text, corrected_text(sloppy.text, sloppy.corrections)):
        student.hand_in(pupil, lesson.id, text)
        lesson.finish()
    told = student.open_desk(pupil, lesson.id).handback.last_steps
    assert f"Done: {STEPS[proofreading_step(sloppy).kind].name}." in told
    assert all(line.startswith(("Done: ", "Not yet: ")) for line in told)


def test_a_step_goes_when_the_highlights_that_it_counts_are_dismissed(lesson):
    feedback = lesson.score(lesson.essays[0].text + SLIPS, lesson.task)
    review.dismiss(lesson.teacher, lesson.work(0).id, feedback.corrections)
    assert proofreading_step(feedback) in notes.next_steps(feedback, Edits())
    assert proofreading_step(feedback) not in notes.next_steps(feedback, lesson.work(0).edits)


def test_the_outline_says_which_claims_have_evidence_and_what_is_missing():
    parts = ((0, 4, "claim"), (5, 9, "evidence"), (10, 16, "claim"))
    feedback = Feedback(
        text="One. Two. Three.",
        model_version="",
        word_count=3,
        elements=[Element(start=start, end=end, kind=kind) for start, end, kind in parts],
        unsupported=[Span(start=10, end=16)],
        missing=["conclusion"],
    )
    assert [(line.label, line.quote, line.note) for line in outline_lines(feedback)] == [
        ("Claim", "One.", "Evidence follows"),
        ("Evidence", "Two.", ""),
        ("Claim", "Three.", "No evidence follows"),
        ("Conclusion", "", "Not found"),
    ]
