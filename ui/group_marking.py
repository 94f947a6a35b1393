"""Marking by groups. Each button holds the ids of the very answers that were drawn above it."""

from functools import partial
from urllib.parse import unquote

import streamlit as st

from classroom.marking import together
from classroom.marking.answer_kinds import keep_apart
from classroom.marking.markbook import Markbook
from classroom.scales import Scale
from classroom.views.like_answers import Grouping, answer_groups, quick_marks, still_sorting
from ui import access, actions, choices, markup, visit

_GROUPS_A_PAGE, _POLL_SECONDS = 60, 1.5


def draw(book: Markbook) -> None:
    grouping, scale = answer_groups(book), book.assignment.rubric.scale
    with st.container(key="sorting"):
        if grouping.pending:
            _wait(book, grouping)
    markup.show("group_summary", book, grouping)
    groups = choices.one_page(grouping.groups, _GROUPS_A_PAGE, "groups-page")
    act = partial(_act, scale)
    about = (book.assignment.id,)
    actions.clickable("answer_groups", about, act, book, groups, quick_marks(scale))
    quiz, number = book.assignment.quiz, book.assignment.number
    if quiz and number < len(quiz.questions):
        onward = partial(choices.choose, "assignment", list(quiz.questions)[number])
        actions.button(f"Go on to question {number + 1}", ("next-question", *about), onward)


def _wait(book: Markbook, grouping: Grouping) -> None:
    """The groups that are on show stay as they are until the teacher asks for the rest."""
    markup.notice(f"Still scoring or sorting {markup.count(grouping.pending, 'answer')}.")

    @st.fragment(run_every=_POLL_SECONDS)
    @markup.refusals()
    def poll() -> None:
        if not still_sorting(access.teacher(), book.assignment.id):
            if not grouping.groups:
                st.rerun()
            if st.button("Show them", key="show-sorted"):
                st.rerun()

    poll()


def _act(scale: Scale, choice: str) -> None:
    verb, listed, value = choice.split("|")
    ids, teacher = [int(number) for number in listed.split(",")], access.teacher()
    if verb == "open":
        choices.review(listed)
    elif verb == "mark":
        _mark(ids, scale, unquote(value))
    elif verb == "more":
        _ask_for_more(ids, scale)
    else:
        keep_apart(teacher, ids[0], apart=verb == "out")
        if verb == "out":
            undo = partial(keep_apart, draft_id=ids[0], apart=False)
            actions.offer_undo("The answer now stands by itself.", lambda: undo(access.teacher()))


def _mark(ids: list[int], scale: Scale, typed: str) -> None:
    mark = scale.read(typed)
    before = together.mark_together(access.teacher(), ids, mark)
    done = f"Gave {mark.long} to {markup.count(len(before), 'answer')}."
    actions.offer_undo(done, lambda: together.restore_marks(access.teacher(), before))


def _ask_for_more(ids: list[int], scale: Scale) -> None:
    key, many = f"together-{actions.fresh_id()}", markup.count(len(ids), "answer")

    def save() -> None:
        comment, typed = (visit.value_of(f"{key}-{box}", "").strip() for box in ("comment", "mark"))
        mark, teacher = scale.read(typed) if typed else None, access.teacher()
        gained = together.comment_together(teacher, ids, comment) if comment or not mark else []
        before = together.mark_together(teacher, ids, mark) if mark else {}

        def undo() -> None:
            together.remove_together(access.teacher(), gained, comment)
            together.restore_marks(access.teacher(), before)

        actions.close()
        actions.offer_undo(f"Saved for {many}.", undo)

    def draw_form() -> None:
        markup.show("plain", f"For {many}.")
        with st.form(f"{key}-form", border=False):
            st.text_area("Comment", key=f"{key}-comment")
            st.text_input("Mark (optional)", key=f"{key}-mark", width=160)
            st.form_submit_button("Save", type="primary", on_click=lambda: actions.run(save))

    actions.ask("Comment or mark", draw_form)
