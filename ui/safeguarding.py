"""What the teacher is told of an essay that may tell of harm. Only Review shows its words."""

from functools import partial

import streamlit as st

from classroom.coursework import rescoring
from classroom.marking import review
from classroom.marking.markbook import Markbook, Work
from ui import access, actions, choices, markup


def draw_list(book: Markbook | None = None) -> None:
    with st.container(key="care-list"):
        if book and (works := book.in_need_of_care):
            actions.clickable("care_list", (book.assignment.id,), choices.review, book, works)
        if elsewhere := review.care_elsewhere(access.teacher(), book):
            actions.clickable("care_elsewhere", (), _open_elsewhere, elsewhere, bool(book))


def _open_elsewhere(choice: str) -> None:
    assignment, draft = map(int, choice.split())
    choices.go("review", assignment=assignment, draft=draft)


def draw(book: Markbook, work: Work, passages: list[str]) -> None:
    def set_cleared(cleared: bool) -> None:
        rescoring.clear_care(access.teacher(), work.id, cleared=cleared)

    def clear() -> None:
        warning = (
            f"Clear it only if you have read the essay by {book.label_draft(work)} and it tells "
            "of no danger. It will then get suggested praise and next steps like any other."
        )
        about = ("clear-care", work.id)
        actions.confirm(
            "Clear the flag?", warning, "Yes, clear it", about, lambda: set_cleared(True)
        )

    if work.needs_care:
        with st.container(key="care"):
            markup.show("care", work, passages)
            actions.button("Clear the flag", ("clear-care", work.id), clear)
    elif work.care_cleared:
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.notice("You cleared the flag that this essay may tell of harm.")
            actions.button("Put the flag back", ("flag-care", work.id), partial(set_cleared, False))
    for other in book.drafts[work.pupil.id]:
        if other.needs_care and other.id != work.id:
            with st.container(horizontal=True, vertical_alignment="center"):
                markup.notice(f"Draft {other.number} by this student needs care.", "problem")
                turn = partial(choices.choose, "draft", other.id)
                actions.button(f"Read draft {other.number}", ("read-care", other.id), turn)
