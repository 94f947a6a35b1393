"""What a student is shown. The page, the preview and the files all start from here."""

from collections.abc import Sequence

from classroom.exporting.contents import Handback, ShownScore
from classroom.marking.markbook import Markbook, Work, final_marks
from classroom.storage.records import Aspect, Edits
from classroom.views import notes
from classroom.views.argument_map import outline_lines
from classroom.views.coverage import idea_lines
from scoring.feedback import Feedback, Note
from scoring.wording import TRAIT_NAMES


def aspect_name(aspect: Aspect) -> str:
    return "Overall" if aspect == "overall" else TRAIT_NAMES[aspect]


def released_handbacks(book: Markbook, works: Sequence[Work]) -> list[Handback]:
    """With the teacher's changes as they stood at release. Unreleased drafts are left out."""
    whole = book.read(works)
    return [handback(book, w, whole[w.id], w.release.edits) for w in works if w.release]


def handback(book: Markbook, work: Work, feedback: Feedback, edits: Edits) -> Handback:
    assignment = book.assignment
    marks = final_marks(feedback, work.rubric, edits) if assignment.policy.show_scores else {}
    praise = notes.went_well(feedback, edits)
    steps = notes.next_steps(feedback, edits)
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
        scores=tuple(ShownScore(label=aspect_name(key), value=m.long) for key, m in marks.items()),
        language=assignment.task.language,
    )


def passage_comments(edits: Edits) -> tuple[Note, ...]:
    notes = [
        Note(start=comment.passage.start, end=comment.passage.end, message=comment.text)
        for comment in edits.comments
        if comment.passage
    ]
    return tuple(sorted(notes, key=lambda note: note.start))
