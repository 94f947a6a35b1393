"""The teacher's comments and advice on one essay. Every change is saved as it is made."""

from functools import partial
from textwrap import shorten

import streamlit as st

from classroom.marking import review, rewording
from classroom.marking.markbook import Work
from classroom.storage.records import Comment, Edits, KnownStep
from classroom.views import notes
from classroom.views.insights import sentences
from scoring.feedback import Feedback, Span
from ui import access, actions, markup, visit


def add(draft_id: int, whose: str, text: str, selected: Span | None) -> None:
    """Opens the dialog. What is typed in it is kept for this essay until it is saved."""
    passages = dict(enumerate(dict.fromkeys([selected, None, *sentences(text)])))
    labels = markup.distinct(
        {
            index: f"“{shorten(text[span.start : span.end], 90)}”" if span else "The whole essay"
            for index, span in passages.items()
        }
    )
    new = ("comment", draft_id)
    box, about, reused = f"comment-{actions.next_id(new)}", actions.fresh_id(), actions.fresh_id()
    used = review.used_comments(access.teacher())

    def save() -> None:
        passage = passages[visit.value_of(about, 0)]
        review.add_comment(access.teacher(), draft_id, visit.value_of(box, ""), passage)
        actions.use_up(new)
        actions.close()

    def reuse() -> None:
        if comment := visit.value_of(reused):
            st.session_state[box] = comment

    def draw() -> None:
        markup.show("addressee", whose)
        st.selectbox("About", list(labels), format_func=labels.__getitem__, key=about)
        if used:
            hint = "Search the comments that you have written"
            st.selectbox(
                "Reuse a comment", used, None, key=reused, placeholder=hint, on_change=reuse
            )
        st.text_area("Comment", key=box, persist_state="session")
        actions.button("Save comment", ("save", box), save, type="primary")

    actions.ask("Add a comment", draw, "medium")


def draw_comments(work: Work, text: str) -> None:
    def remove(comment: Comment) -> None:
        review.remove_comment(access.teacher(), work.id, comment)
        actions.offer_undo(
            f"Removed a comment for {work.pupil.name}.",
            lambda: review.add_comment(access.teacher(), work.id, comment.text, comment.passage),
        )

    st.subheader("Your comments", anchor=False)
    if not work.edits.comments:
        markup.show("plain", "None yet. Select a passage of the essay, or press Comment.", True)
    for comment in work.edits.comments:
        with st.container(border=True, horizontal=True, wrap=False):
            passage = text[comment.passage.start : comment.passage.end] if comment.passage else ""
            markup.show("comment", comment.text, passage)
            about = ("remove", work.id, actions.digest(comment))
            actions.button("Remove", about, partial(remove, comment), type="tertiary")


def draw_advice(work: Work, feedback: Feedback) -> None:
    st.subheader("Advice for the student", anchor=False)
    actions.text(
        "What went well",
        ("draft", work.id, "praise"),
        notes.went_well(feedback, work.edits),
        lambda typed, was: rewording.set_praise(access.teacher(), work.id, typed, was),
        lines=True,
        height="content",
    )
    steps = {step.id: step for step in map(KnownStep.of, notes.next_steps(feedback, work.edits))}
    for number, step in enumerate(steps.values(), 1):
        _step(work, f"Next step {number}", step.id, step.message)
    # The empty box has the id that its step will have, so the same words cannot be added twice.
    new = ("step", work.id)
    if actions.next_id(new) in steps:
        actions.use_up(new)
    _step(work, "Add a step", actions.next_id(new), "")
    if work.edits.steps is not None or work.edits.went_well is not None:
        about = ("suggested-advice", work.id)
        actions.button("Go back to the suggested advice", about, partial(_restore, work))


def _step(work: Work, label: str, step_id: str, stored: str) -> None:
    def drop() -> None:
        if dropped := rewording.drop_step(access.teacher(), work.id, step_id):
            actions.offer_undo(
                f"Dropped a step for {work.pupil.name}.",
                lambda: rewording.put_step_back(access.teacher(), work.id, *dropped),
            )

    def save(typed: str, was: str) -> None:
        if typed:
            rewording.write_step(access.teacher(), work.id, step_id, typed, was)
        else:
            drop()

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        about = ("draft", work.id, "step", step_id)
        actions.text(label, about, stored, save, lines=True, height="content")
        if stored:
            actions.button("Drop", ("drop", work.id, step_id), drop, type="tertiary")


def _restore(work: Work) -> None:
    before = rewording.copy_advice(access.teacher(), work.id, Edits())
    if before.steps is not None or before.went_well is not None:
        actions.offer_undo(
            f"Went back to the suggested advice for {work.pupil.name}.",
            lambda: rewording.copy_advice(access.teacher(), work.id, before),
        )
