"""What went well and what to work on: the teacher's words, or else the model's."""

from collections.abc import Iterator, Sequence

from classroom.marking.markbook import Work
from classroom.storage.records import Edits
from scoring.advice.progress import was_met
from scoring.advice.steps import STEPS
from scoring.feedback import Feedback, Note


def went_well(feedback: Feedback, edits: Edits) -> str:
    if edits.went_well is not None:
        return edits.went_well
    return feedback.strength.message if feedback.strength else ""


def next_steps(feedback: Feedback, edits: Edits) -> list[Note]:
    steps = feedback.next_steps if edits.steps is None else edits.steps
    return [step for step in steps if _still_holds(step, feedback, edits)]


def last_steps(drafts: Sequence[Work], work: Work, feedback: Feedback) -> Iterator[str]:
    """Which steps of the student's last released draft this one met."""
    released = [draft.release for draft in drafts if draft.number < work.number and draft.release]
    for release in released[-1:]:
        edited = release.edits.steps
        for kind in release.scores.step_kinds if edited is None else [s.kind for s in edited]:
            met = was_met(kind, release.scores, feedback)
            if met is not None:
                yield f"{'Done' if met else 'Not yet'}: {STEPS[kind].name}."


def _still_holds(step: Note, feedback: Feedback, edits: Edits) -> bool:
    """A step that counts highlights goes when the teacher dismisses one of them."""
    patterns = STEPS[step.kind].patterns if step.kind in STEPS else ()
    kept = edits.keep(feedback.corrections)
    return all(fix in kept for fix in feedback.corrections if fix.pattern in patterns)
