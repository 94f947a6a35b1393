"""What went well and what to work on: the teacher's words, or else the model's."""

from collections.abc import Iterator, Sequence

from sqlalchemy import select

from classroom.marking.markbook import Work
from classroom.marking.measures import key_points_in
from classroom.marking.work import contradicted
from classroom.storage.database import reading
from classroom.storage.records import Edits
from classroom.storage.tables import DraftRow
from scoring.advice.progress import was_met
from scoring.advice.steps import STEPS, plainly
from scoring.feedback import LOWEST_SCORE, Feedback, Note

# For students, so none of them accuses. The first that applies is given.
_WHY_UNSCORED = {
    "empty": "This draft was empty",
    "too_long": "This draft was too long for the computer to read",
    "wrong_language": "Much of this draft is in another language than the assignment asks for",
    "too_short": "This draft has too few of your own words to judge fairly",
    "incoherent": "The computer could not follow this draft",
    "language_not_scored": "The computer cannot judge writing in this language",
}
CHECK_THE_FACTS = "check_the_facts"
_LOOK_AGAIN, _COMPLETE = "look_again", "complete_the_answer"
_NO_REASON = "The computer did not judge this draft"


def went_well(feedback: Feedback, edits: Edits, *, for_learner: bool = False) -> str:
    if edits.went_well is not None or feedback.strength is None:
        return edits.went_well or ""
    if _praises_a_wrong_point(feedback.strength, feedback, edits):
        return ""
    return plainly(feedback.strength) if for_learner else feedback.strength.message


def next_steps(feedback: Feedback, edits: Edits) -> list[Note]:
    steps = feedback.next_steps if edits.steps is None else edits.steps
    return [step for step in steps if _still_holds(step, feedback, edits)]


def last_steps(drafts: Sequence[Work], work: Work, feedback: Feedback) -> Iterator[str]:
    """Which steps of the student's last released draft this one met."""
    last = next((d for d in reversed(drafts) if d.number < work.number and d.release), None)
    if last is None or last.release is None or last.needs_care or work.needs_care:
        return
    with reading() as session:
        before = session.scalar(select(DraftRow.released_feedback).filter_by(id=last.id))
    if before:
        for step in next_steps(before, last.release.edits):
            met = was_met(step, before, feedback)
            if met is not None:
                yield f"{'Done' if met else 'Not yet'}: {STEPS[step.kind].name}."


def why_unscored(work: Work, feedback: Feedback, *, show_scores: bool) -> str:
    """A draft that tells of harm gets the same words as one that could not be scored at all."""
    flags = () if work.needs_care else feedback.flags
    reason = next((words for flag, words in _WHY_UNSCORED.items() if flag in flags), _NO_REASON)
    lacks = "no score" if show_scores else "less feedback than usual"
    return f"{reason}, so it has {lacks}. You can ask your teacher about it."


def _praises_a_wrong_point(praise: Note, feedback: Feedback, edits: Edits) -> bool:
    """It quotes words that the model took for a key point, and the teacher did not."""

    def makes_a_point(found: Feedback) -> bool:
        places = (point.covered_by for point in key_points_in(found))
        return any(p and p.start < praise.end and praise.start < p.end for p in places)

    return makes_a_point(feedback) and not makes_a_point(edits.overrule(feedback))


def _is_still_lacking(step: Note, feedback: Feedback, edits: Edits) -> bool:
    """One step says that an answer has nothing yet, and the other that it has only a part."""
    drafted, final = (
        {point.status for point in key_points_in(each) if point.is_needed}
        for each in (feedback, edits.overrule(feedback))
    )
    if step.kind == _LOOK_AGAIN:
        own = edits.marks.get("overall")
        return "made" not in final - drafted and not (own and own.score > LOWEST_SCORE)
    return not {"missing", "made"} & (drafted - final)


def _still_holds(note: Note, feedback: Feedback, edits: Edits) -> bool:
    """A step goes when the teacher dismisses a highlight that it counts, or overrules its cause."""
    step = STEPS.get(note.kind)
    if step is None:
        return True
    unmet = [item for item in feedback.checklist if item.kind in step.demands and not item.met]
    overruled = [edits.verdicts.get(item.demand) for item in unmet]
    if note.kind == CHECK_THE_FACTS:
        doubted = (idea for idea in contradicted(feedback) if idea.is_to_check)
        overruled = [edits.is_made(idea, feedback) for idea in doubted]
    if note.kind in (_LOOK_AGAIN, _COMPLETE) and not _is_still_lacking(note, feedback, edits):
        return False
    if overruled and all(overruled):
        return False
    kept = set(edits.keep(feedback.corrections))
    return all(fix in kept for fix in feedback.corrections if fix.pattern in step.patterns)
