"""What a student is shown. The page, the preview and the files all start from here."""

from collections.abc import Sequence

from classroom.exporting.contents import EarlierComment, Handback, ShownScore
from classroom.exporting.lessons import lessons_for
from classroom.marking import passing_on
from classroom.marking.drafting import total_points
from classroom.marking.markbook import Markbook, Work, final_marks
from classroom.marking.work import marked_rows
from classroom.storage.records import Aspect, Edits, Permissions
from classroom.views import notes
from classroom.views.argument_map import argument_in_brief, outline_lines
from classroom.views.checks import checklist_lines, points_in_brief
from classroom.views.coverage import idea_lines
from classroom.views.rubrics import in_rubric_terms, lightens_language, rubric_lines
from scoring.advice.steps import STEPS, plainly
from scoring.feedback import Feedback, Note
from scoring.task.understanding import understand
from scoring.wording import IDEA_NAMES, TRAIT_NAMES

# The model must not praise a child's cry for help, or file it under "Evidence" or "May wander".
_NOTHING_QUOTED = {
    "strength": None,
    "elements": (),
    "missing": (),
    "relevance": None,
    "checklist": (),
}
_MOST_LESSONS, _MOST_FOR_A_LEARNER = 3, 2
_PLAIN_NAMES: dict[Aspect, str] = {
    "overall": "Overall",
    "content": "Ideas",
    "organization": "Order of ideas",
    "word_choice": "English: words",
    "sentence_fluency": "English: sentences",
    "conventions": "English: spelling and grammar",
}
_FOR_A_LEARNER = (
    "We looked at your ideas first, and then at your English. They are two different things."
)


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
    for_learner = work.for_learner
    steps = notes.next_steps(feedback, edits)
    last_steps = tuple(notes.last_steps(book.drafts[work.pupil.id], work, feedback))
    if work.needs_care:
        feedback = feedback.model_copy(update=_NOTHING_QUOTED)
        steps = [step for step in steps if not step.kind]
    if for_learner:
        steps = [step.model_copy(update={"message": plainly(step)}) for step in steps]
    praise = notes.went_well(feedback, edits, for_learner=for_learner)
    feedback = edits.overrule(feedback)
    is_from_before = work.release is not None and not work.release.is_brief
    ideas = idea_lines(
        feedback,
        share_model_answer=assignment.policy.share_model_answer,
        steps=steps,
        as_before_statuses=is_from_before,
    )
    whole = Handback(
        student=work.pupil.name,
        title=assignment.title,
        prompt=assignment.task.prompt,
        text=feedback.text,
        highlights=tuple(edits.keep(feedback.corrections)),
        passage_comments=passage_comments(edits),
        essay_comments=tuple(comment.text for comment in edits.comments if not comment.passage),
        went_well=(praise,) if praise else (),
        last_steps=last_steps,
        elements=feedback.elements,
        outline=outline_lines(
            feedback, None if is_from_before else assignment.task, for_student=True
        ),
        ideas=ideas,
        checklist=checklist_lines(feedback, edits),
        points_in_brief=points_in_brief(feedback, edits),
        wandering=feedback.relevance.wandering if feedback.relevance else (),
        scores=_scores(work, edits, for_learner=for_learner) if show_scores else (),
        rubric=rubric_lines(work, edits) if show_scores and is_judged else (),
        language=assignment.task.language,
        detail=book.details.get(work.pupil.id, ""),
        set_aside=feedback.set_aside,
        earlier_comments=_earlier_comments(book, work, sent=sent),
        why_unscored=why_unscored,
        learners_note=_FOR_A_LEARNER * (for_learner and "conventions" in feedback.traits),
    )
    proofreading = assignment.policy.proofreading or ("all" if is_from_before else "few")
    shown = whole if proofreading == "all" else _in_brief(whole, feedback, assignment.policy, work)
    steps = [step for step in steps if not _is_taught(step, shown)]
    # The rubric of a question with a right answer may well describe that answer.
    may_quote = not understand(assignment.task).is_short
    work_on = tuple(in_rubric_terms(steps, work, edits, may_quote=may_quote))
    passages = tuple(step for step in steps if step.kind)
    return shown.model_copy(update={"work_on": work_on, "step_passages": passages})


def _in_brief(whole: Handback, feedback: Feedback, policy: Permissions, work: Work) -> Handback:
    hints_first = policy.proofreading == "hints"
    most = _MOST_FOR_A_LEARNER if work.for_learner else _MOST_LESSONS
    # Words that may tell of harm are not held up as an example of bad spelling.
    from_own = not hints_first and not work.needs_care
    lessons = lessons_for(
        whole.text, whole.highlights, whole.language, most=most, with_answer=from_own
    )
    to_check = tuple(
        line.model_copy(update={"label": ""})  # which would only number the point
        for line in whole.ideas
        if line.note == IDEA_NAMES["check"]
    )
    # On a short answer, content would only repeat the overall score, or argue with a mark.
    is_said_twice = len(whole.scores) == 2 and feedback.traits.keys() == {"content"}
    brief = {
        "scores": whole.scores[:1] if is_said_twice else whole.scores,
        "is_brief": True,
        "hints_first": hints_first,
        "lessons": lessons,
        "argument_in_brief": argument_in_brief(feedback),
        "ideas": whole.ideas if policy.share_model_answer else to_check,
    }
    return whole.model_copy(update=brief)


def _is_taught(step: Note, shown: Handback) -> bool:
    """A step about slips would say again what one of the lessons says."""
    patterns = STEPS[step.kind].patterns if step.kind in STEPS else ()
    return shown.is_brief and any(slip.pattern in patterns for slip in shown.marked)


def _scores(work: Work, edits: Edits, *, for_learner: bool) -> tuple[ShownScore, ...]:
    """A rubric's rows take the traits' place."""
    rubric = work.rubric
    marks = final_marks(work.scores, rubric, edits)
    if not rubric.scheme:
        name = _PLAIN_NAMES.__getitem__ if for_learner else aspect_name
        return tuple(ShownScore(label=name(key), value=m.long) for key, m in marks.items())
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
