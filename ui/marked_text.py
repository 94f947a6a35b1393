"""The essay on Review, and what the teacher can do to its highlights."""

from functools import partial
from typing import Any

import streamlit as st

from classroom.coursework import rescoring, word_list
from classroom.marking import review
from classroom.marking.markbook import Work
from classroom.views import notes
from classroom.views.handbacks import passage_comments
from scoring.advice.patterns import group_errors
from scoring.feedback import MAX_ESSAY_CHARACTERS, Feedback, Span
from ui import access, actions, comments, essay, markup


def draw(work: Work, whose: str, text: str, feedback: Feedback | None, lit: list[Span]) -> None:
    def answer(request: dict[str, Any]) -> None:
        span = Span(start=request["start"], end=request["end"])
        if request["action"] == "comment":
            comments.add(work.id, whose, text, span)
        elif request["action"] == "hide" and feedback:
            kind = request["kind"]
            _dismiss(work, [c for c in feedback.corrections if c.category == kind], kind)
        elif request["action"] == "word" and feedback:
            _accept_word(work, feedback, span)
        else:
            _dismiss(work, [span], None)

    kept = work.edits.keep(feedback.corrections) if feedback else []
    spans = [*kept, *passage_comments(work.edits), *lit]
    if feedback:
        spans += [*feedback.borrowed, *feedback.elements, *feedback.set_aside]
        # A cry for help must not be tagged "May wander".
        spans += feedback.relevance.wandering if feedback.relevance and not work.needs_care else ()
        spans += [step for step in notes.next_steps(feedback, work.edits) if step.kind]
    shown = text[: 2 * MAX_ESSAY_CHARACTERS]
    with st.container(key="essay"):
        essay.draw(str(work.id), shown, spans, answer=answer)
    if work.scores_whole_text or (feedback and feedback.set_aside):
        _set_aside(work)
    markup.show("patterns", group_errors(kept))
    if shown != text:
        markup.notice(f"Only the first {len(shown):,} characters are shown.")
    if work.edits.dismissed:
        actions.button(
            "Bring back dismissed highlights",
            ("bring-back", work.id),
            lambda: review.restore_highlights(access.teacher(), work.id),
            type="tertiary",
        )


def _dismiss(work: Work, spans: list[Span], kind: Any) -> None:
    if added := review.dismiss(access.teacher(), work.id, spans, kind):
        actions.offer_undo(
            f"Dismissed {markup.count(len(added), 'highlight')} for {work.pupil.name}.",
            lambda: review.undismiss(access.teacher(), work.id, added, kind),
        )


def _accept_word(work: Work, feedback: Feedback, place: Span) -> None:
    """Its highlights are dismissed too, since a released draft keeps the feedback that it had."""
    words = {slip: essay.word_to_list(feedback.text, slip) for slip in feedback.corrections}
    word = next((w for s, w in words.items() if (s.start, s.end) == (place.start, place.end)), None)
    if word is None:
        return
    teacher = access.teacher()
    word_list.add_word(teacher, work.id, word)
    added = review.dismiss(teacher, work.id, [slip for slip in words if words[slip] == word])

    def undo() -> None:
        word_list.remove_word(teacher, work.id, word)
        review.undismiss(teacher, work.id, added, None)

    actions.offer_undo(f"Added “{word}” to the word list of {work.pupil.class_name}.", undo)


def _set_aside(work: Work) -> None:
    def score(whole: bool) -> None:
        rescoring.score_whole_text(access.teacher(), work.id, whole=whole)

    whole = not work.scores_whole_text
    note, label = (
        ("The greyed text is set aside: it is neither scored nor corrected.", "Score it too")
        if whole
        else ("All of this text counts as the essay, as you asked.", "Set parts aside again")
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.show(
            "plain", note + " Take the essay back to change that." * bool(work.release), True
        )
        if not work.release:
            actions.button(label, ("whole-text", work.id, whole), partial(score, whole))
