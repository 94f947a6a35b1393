"""A student's own feedback, and the place to revise."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from classroom.coursework import student
from classroom.coursework.student import Desk
from classroom.errors import StorageError
from classroom.web.downloads import Order, address
from ui import access, choices, markup
from ui.handback import draw_essay, draw_summary

_WHILE_SCORING, _WHILE_IDLE = 0.3, 10


def watch(assignment_id: int, desk: Desk) -> None:
    """Redraws when feedback is released, and when the student's code is revoked."""

    def has_changed() -> bool:
        if desk.being_scored:
            return not student.is_waiting(pupil, assignment_id)
        return student.open_desk(pupil, assignment_id) != desk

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
    def receive(event: str, save: Callable[[int, int, str], None]) -> Callable[[], None]:
        def run() -> None:
            if sent := st.session_state["editor"][event]:
                save(access.student(), int(sent["assignment"]), str(sent["text"]))

        return access.callback(run)

    markup.component("editor")(
        key="editor",
        data={
            "id": f"{pupil}-{assignment_id}",
            "assignment": assignment_id,
            "text": desk.editor_text,
        },
        on_typed_change=receive("typed", student.keep_typing),
        on_handed_change=receive("handed", student.hand_in),
    )
    markup.show_flashes()
    with st.container(key="notices"):
        if desk.drafts and not desk.unsent:
            ready = "" if desk.with_teacher else " Its feedback is on this page."
            markup.notice(f"Draft {desk.drafts} is handed in.{ready}", "good")


def task(desk: Desk) -> None:
    with st.expander("The assignment", expanded=desk.handback is None):
        markup.show("plain", desk.prompt)
    if desk.reading:
        with st.expander("The reading"):
            markup.show("plain", desk.reading)
    if desk.earlier:
        with st.expander("Your teacher’s comments on earlier drafts"):
            for handback in reversed(desk.earlier):
                markup.show("remarks", handback)


pupil = access.student()
titles = student.my_assignments(pupil)
with st.container(horizontal=True, vertical_alignment="center"):
    assignment_id = choices.chosen("assignment", titles) if titles else 0
    markup.heading(student.my_name(pupil), titles.get(assignment_id, ""))
    if titles:
        choices.pick("assignment", "Assignment", titles)
    with st.container(width="content"):
        markup.show("sign_out")
if not titles:
    markup.show("empty", "Nothing to do yet", "Your assignments will appear here.")
    st.stop()

desk = student.open_desk(pupil, assignment_id)
watch(assignment_id, desk)
with st.container():
    if desk.with_teacher:
        markup.notice("Your newest draft is in. Its feedback will appear here when it is ready.")
    task(desk)

names = ["Your essay"] * bool(desk.handback)
names += ["Revise" if desk.handback else "Write"] * desk.accepts_drafts
names += ["What changed"] * bool(desk.changed)
with draw_summary(desk.handback, desk.improved) if desk.handback else st.container(key="narrow"):
    for name, tab in zip(names, st.tabs(names) if names else (), strict=True):
        with tab:
            if name == "What changed":
                markup.show("changes", desk.changed)
            elif name == "Your essay" and desk.handback:
                draw_essay(desk.handback)
                st.link_button("Save as PDF", address("mine", Order(assignment=assignment_id)))
            else:
                editor(assignment_id, desk)
    if not desk.accepts_drafts:
        markup.show("plain", "Your teacher is not taking drafts of this assignment.", True)
