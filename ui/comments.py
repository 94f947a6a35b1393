"""The teacher's comments and advice on one essay. Every change is saved as it is made."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

import streamlit as st

from classroom.marking import review
from classroom.marking.markbook import Work
from classroom.storage.records import Comment
from classroom.views import notes
from classroom.views.insights import sentences
from scoring.feedback import Feedback, Note, Span
from ui import access, choices, markup


@st.dialog("Add a comment", width="medium")
@markup.refusals()
def add(draft_id: int, text: str, selected: Span | None) -> None:
    teacher = access.teacher()
    passages = dict(enumerate(dict.fromkeys([selected, None, *sentences(text)])))
    labels = markup.distinct(
        {
            index: f"“{shorten(text[span.start : span.end], 90)}”" if span else "The whole essay"
            for index, span in passages.items()
        }
    )
    passage = passages[st.selectbox("About", list(labels), format_func=labels.__getitem__)]
    if used := review.used_comments(teacher):
        st.selectbox(
            "Reuse a comment",
            used,
            None,
            key="reused",
            placeholder="Search the comments that you have written",
            on_change=lambda: st.session_state.update(comment=st.session_state["reused"] or ""),
        )
    with st.form("comment-form", border=False):
        comment = st.text_area("Comment", key="comment")
        if st.form_submit_button("Save comment", type="primary"):
            review.add_comment(teacher, draft_id, comment, passage)
            st.rerun()


def draw_comments(work: Work, text: str) -> None:
    def remove(comment: Comment) -> None:
        review.remove_comment(access.teacher(), work.id, comment)

    st.subheader("Your comments", anchor=False)
    if not work.edits.comments:
        markup.show("plain", "None yet. Select a passage of the essay, or press Comment.", True)
    for number, comment in enumerate(work.edits.comments):
        with st.container(border=True, horizontal=True, wrap=False):
            passage = text[comment.passage.start : comment.passage.end] if comment.passage else ""
            markup.show("comment", comment.text, passage)
            on_click = access.callback(partial(remove, comment))
            st.button("Remove", f"remove-{work.id}-{number}", on_click=on_click, type="tertiary")


def draw_advice(work: Work, feedback: Feedback) -> None:
    edits, steps = work.edits, notes.next_steps(feedback, work.edits)

    def save_step(index: int, message: str) -> None:
        step = steps[index] if index < len(steps) else Note(start=0, end=0, message="")
        changed = [
            *steps[:index],
            step.model_copy(update={"message": message, "kind": ""}),
            *steps[index + 1 :],
        ]
        review.set_steps(access.teacher(), work.id, changed)

    st.subheader("Advice for the student", anchor=False)
    _saved_text(
        "What went well",
        f"well-{work.id}",
        notes.went_well(feedback, edits),
        lambda typed: review.set_praise(access.teacher(), work.id, typed),
    )
    for index, step in enumerate(steps):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            key = f"step-{work.id}-{index}"
            _saved_text(f"Next step {index + 1}", key, step.message, partial(save_step, index))
            drop = access.callback(partial(save_step, index, ""))
            st.button("Drop", f"drop-{key}", on_click=drop, type="tertiary")
    _saved_text("Add a step", f"step-{work.id}-new", "", partial(save_step, len(steps)))
    if edits.steps is not None or edits.went_well is not None:
        restore = access.callback(lambda: review.restore_advice(access.teacher(), work.id))
        st.button("Go back to the suggested advice", on_click=restore)


def _saved_text(label: str, key: str, stored: str, save: Callable[[str], None]) -> None:
    choices.hold(key, stored)
    on_change = access.callback(lambda: save(st.session_state[key]))
    st.text_area(label, key=key, height="content", on_change=on_change)
