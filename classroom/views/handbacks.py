"""What a student is shown. The page, the preview and the files all start from here."""

from collections.abc import Sequence

from classroom.exporting.contents import EarlierComment, Handback, ShownScore
from classroom.marking import passing_on
from classroom.marking.drafting import total_points
from classroom.marking.markbook import Markbook, Work, final_marks
from classroom.marking.work import marked_rows
from classroom.storage.records import Aspect, Edits
from classroom.views import notes
from classroom.views.argument_map import outline_lines
from classroom.views.coverage import idea_lines
from classroom.views.rubrics import lightens_language, rubric_lines
from scoring.feedback import Feedback, Note
from scoring.wording import TRAIT_NAMES

# The model must not praise a child's cry for help, or file it under "Evidence" or "May wander".
_NOTHING_QUOTED = {"strength": None, "elements": (), "missing": (), "relevance": None}


def aspect_name(aspect: Aspect) -> str:
    return "Overall" if aspect == "overall" else TRAIT_NAMES[aspect]


def released_handbacks(book: Markbook, works: Sequence[Work]) -> list[Handback]:
    """With the teacher's changes as they stood at release. Unreleased drafts are left out."""
    whole = book.read(works)
    return [handback(book, w, whole[w.id], w.release.edits, sent=True) for w in works if w.release]


def handback(
    book: Markbook, work: Work, feedback: Feedback, edits: Edits, *, sent: bool = False
) -> Handback:
    """What has been `sent`, or else what a release would send."""
    assignment, show_scores = book.assignment, book.assignment.policy.show_scores
    is_judged = final_marks(work.scores, work.rubric, edits) or edits.levels
    why_unscored = "" if is_judged else notes.why_unscored(work, feedback, show_scores=show_scores)
    steps = notes.next_steps(feedback, edits)
    if work.needs_care:
        feedback = feedback.model_copy(update=_NOTHING_QUOTED)
        steps = [step for step in steps if not step.kind]
    praise = notes.went_well(feedback, edits)
    return Handback(
        student=work.pupil.name,
        title=assignment.title,
        prompt=assignment.task.prompt,
        text=feedback.text,
        highlights=tuple(edits.keep(feedback.corrections)),
        passage_comments=passage_comments(edits),
        essay_comments=tuple(comment.text for comment in edits.comments if not comment.passage),
        went_well=(praise,) if praise else (),
        work_on=tuple(step.message for step in steps),
        step_passages=tuple(step for step in steps if step.kind),
        last_steps=tuple(notes.last_steps(book.drafts[work.pupil.id], work, feedback)),
        elements=feedback.elements,
        outline=outline_lines(feedback),
        ideas=idea_lines(feedback, share_model_answer=assignment.policy.share_model_answer),
        wandering=feedback.relevance.wandering if feedback.relevance else (),
        scores=_scores(work, edits) if show_scores else (),
        rubric=rubric_lines(work, edits) if show_scores and is_judged else (),
        language=assignment.task.language,
        detail=book.details.get(work.pupil.id, ""),
        set_aside=feedback.set_aside,
        earlier_comments=_earlier_comments(book, work, sent=sent),
        why_unscored=why_unscored,
    )


def _scores(work: Work, edits: Edits) -> tuple[ShownScore, ...]:
    """A rubric's rows take the traits' place."""
    rubric = work.rubric
    marks = final_marks(work.scores, rubric, edits)
    if not rubric.scheme:
        return tuple(ShownScore(label=aspect_name(key), value=m.long) for key, m in marks.items())
    if "overall" not in marks:
        return ()
    total = total_points(rubric, marked_rows(work.scores, rubric, edits))
    if total is None or "overall" in edits.marks:
        return (ShownScore(label="Overall", value=marks["overall"].long),)
    label = "Total, with language counting half" if lightens_language(rubric) else "Total"
    value = " · ".join(dict.fromkeys([total.long, marks["overall"].long]))
    return (ShownScore(label=label, value=value),)


def passage_comments(edits: Edits) -> tuple[Note, ...]:
    notes = [
        Note(start=comment.passage.start, end=comment.passage.end, message=comment.text)
        for comment in edits.comments
        if comment.passage
    ]
    return tuple(sorted(notes, key=lambda note: note.start))


def _earlier_comments(book: Markbook, work: Work, *, sent: bool) -> tuple[EarlierComment, ...]:
    earlier = {d.id: d for d in book.drafts[work.pupil.id] if d.number < work.number}
    return tuple(
        EarlierComment(
            draft=earlier[key].number, text=text, quote="" if earlier[key].needs_care else quote
        )
        for key, text, quote in passing_on.words_on(earlier, sent=sent)
    )
