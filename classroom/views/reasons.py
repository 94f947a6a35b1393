"""Why a draft has the score that the teacher sees, their own marks included."""

from classroom.marking.markbook import Work
from classroom.storage.records import Aspect
from scoring.feedback import Feedback, Reason, Score


def explained(work: Work, feedback: Feedback | None, aspect: Aspect) -> Score | None:
    """The model's reasons, and one more for whatever the teacher's marks changed."""
    if feedback is None:
        return None
    score = feedback.overall if aspect == "overall" else feedback.traits.get(aspect)
    by_traits = aspect == "overall" and work.edits.marks.keys() & set(work.rubric.traits)
    if score is None or not (aspect in work.edits.marks or by_traits):
        return score
    final = work.marks[aspect].score
    own = aspect in work.edits.marks
    reason = Reason(
        feature="own_marks",
        points=final - score.score,
        label="Your mark" if own else "Your trait marks",
        message="Your own mark replaces the suggested score."
        if own
        else "Each trait that you marked moves the overall score by that trait’s weight.",
    )
    return score.model_copy(update={"score": final, "reasons": (reason, *score.reasons)})
