"""A student's own feedback, and the place to revise."""

from contextlib import suppress
from functools import partial

import streamlit as st

from classroom.coursework import student
from classroom.coursework.student import Desk
from classroom.errors import NotFoundError, StorageError
from classroom.views import totals
from classroom.web import editing
from classroom.web.downloads import Order, address
from ui import access, actions, choices, markup
from ui.handback import draw_essay, draw_summary

_WHILE_SCORING, _WHILE_IDLE = 0.2, 5


def watch(assignment_id: int, desk: Desk) -> None:
    """Redraws when feedback is released, and when the student is signed out."""

    def has_changed() -> bool:
        if desk.being_scored:
            return not student.is_waiting(pupil, assignment_id)
        with suppress(NotFoundError):
            fresh = student.open_desk(pupil, assignment_id)
            return fresh.model_copy(update={"editor_text": desk.editor_text}) != desk
        return True

    @st.fragment(run_every=_WHILE_SCORING if desk.being_scored else _WHILE_IDLE)
    def poll() -> None:
        with suppress(StorageError):  # the student can go on reading and typing
            if drawn and (not access.is_student() or has_changed()):
                st.rerun()
        drawn.append(True)

    drawn: list[bool] = []
    with st.container(key="unseen"):
        poll()


def editor(assignment_id: int, desk: Desk) -> None:
    markup.component("editor")(
        key=f"editor-{assignment_id}",
        data={
            "html": markup.render("editor"),
            "path": editing.path(pupil, assignment_id),
            "name": name,
            "most": student.MOST_TYPED,
            "stored": student.editor_state(pupil, assignment_id).model_dump(),
            "released": 0 if desk.with_teacher else desk.drafts,
        },
        on_drafts_change=lambda: None,  # a new draft redraws the page
    )


def task(desk: Desk, *, is_open: bool) -> None:
    title = "The question" if desk.is_question else "The assignment"
    with st.expander(title, expanded=is_open or desk.is_question):
        markup.show("plain", desk.prompt)
    if desk.reading:
        with st.expander("The reading"):
            markup.show("plain", desk.reading)
    if desk.earlier:
        with st.expander("Your teacher’s comments on earlier drafts"):
            for handback in reversed(desk.earlier):
                markup.show("teachers_words", handback)


def came_to_read(assignment_id: int, desk: Desk) -> bool:
    """Feedback that arrives later must not take the student away from the editor."""
    key = f"came-to-read-{assignment_id}"
    st.session_state[key] = reads = st.session_state.get(key, True) and bool(desk.handback)
    return reads


pupil = access.student()
name, titles = student.my_name(pupil), student.my_assignments(pupil)
with st.container(horizontal=True, vertical_alignment="center"):
    assignment_id = choices.chosen("assignment", titles) if titles else 0
    markup.heading(name, titles.get(assignment_id, ""))
    if titles:
        choices.pick("assignment", "Assignment", titles)
    with st.container(width="content"):
        markup.show("sign_out")
if not titles:
    markup.show("empty", "Nothing to do yet", "Your assignments will appear here.")
    st.stop()

desk = student.open_desk(pupil, assignment_id)
reads = came_to_read(assignment_id, desk)
watch(assignment_id, desk)
with st.container(key="notices"):
    if total := totals.total_for_student(pupil, assignment_id):
        markup.notice(f"Your total for all the questions: {total}.")
    if desk.with_teacher:
        markup.notice("Your newest draft is in. Its feedback will appear here when it is ready.")
with st.container():
    task(desk, is_open=not reads)

# Streamlit knows a tab's contents by its place, so the editor's is always the first.
own = "Your answer" if desk.is_question else "Your essay"
names = ["Revise", own] if desk.handback else ["Write"]
names += ["What changed"] * bool(desk.changed)
with st.container(key="desk"), draw_summary(desk.handback, desk.improved):
    tabs = st.tabs(names, default=own if reads else None)
    with tabs[0]:
        editor(assignment_id, desk)
    if desk.handback:
        with tabs[1]:
            draw_essay(desk.handback)
            st.link_button("Save as PDF", address("mine", Order(assignment=assignment_id)))
    if desk.changed:
        with tabs[-1]:
            markup.show("changes", desk.changed)
if desk.next_question:
    onward = partial(choices.choose, "assignment", desk.next_question)
    actions.button("Next question", ("next-question", assignment_id), onward)
