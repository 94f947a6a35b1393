"""A quiz as a whole: its totals, and releasing all of its questions."""

from functools import partial

import streamlit as st

from classroom.marking import release
from classroom.marking.markbook import Markbook
from classroom.views import totals
from ui import access, actions, choices, markup, releases

_ROWS_A_PAGE = 200


def draw_totals(book: Markbook, class_id: int | None) -> None:
    """Nothing, unless the assignment is a quiz. Then it heads the table of the open question."""
    if book.assignment.quiz is None:
        return
    books = totals.open_questions(access.teacher(), book.assignment.id, class_id)
    st.header("Totals", anchor=False)
    rows = choices.one_page(totals.total_rows(books), _ROWS_A_PAGE, "totals-page")
    if rows:
        actions.clickable("totals", (books[0].assignment.id,), _review, books, rows)
        note = "A blank earns no points. An answer with no score holds the total back."
        markup.show("plain", note, True)
    with st.container(key="outdated"):
        releases.offer_update(books)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(f"Question {book.assignment.number}", anchor=False, width="content")
        group = partial(_to_groups, book.assignment.id)
        actions.button("Mark by groups", ("by-groups", book.assignment.id), group)
    markup.show("plain", book.assignment.task.prompt, True)


def draw_release(books: list[Markbook], class_id: int | None) -> None:
    works = {b.assignment.id: release.ready_to_release(b) for b in books}
    ready = {key: {work.id for work in own} for key, own in works.items()}
    unread = sum(not work.opened for own in works.values() for work in own)
    held = {b.assignment.number: len(release.held_back(b)) for b in books}
    count = sum(map(len, ready.values()))

    def send() -> None:
        teacher = access.teacher()
        sent = sum(release.release_ready(teacher, key, class_id, ids) for key, ids in ready.items())
        if sent:
            markup.flash(f"Released {markup.count(sent, 'answer')}.")

    with st.container(border=True):
        done, everybody = len(totals.released_totals(books)), len(totals.total_rows(books))
        markup.show("plain", f"{done:,} of {markup.count(everybody, 'student')} have their total.")
        if waits := [f"{many} on question {number}" for number, many in held.items() if many]:
            markup.show("plain", f"Held until you check them: {', '.join(waits)}.", True)
        if unread:
            markup.notice(f"Nobody has read {unread:,} of the answers that are ready.", "warning")
        label = f"Release {markup.count(count, 'answer')}, on every question"
        about = ("release-quiz", actions.digest([sorted(ids) for ids in ready.values()]))
        with st.container(horizontal=True):
            if count:
                actions.button(label, about, send, type="primary")
            if first := next((b.assignment.id for b in books if held[b.assignment.number]), None):
                actions.button("Mark by groups", ("held", first), partial(_to_groups, first))
            releases.offer_take_back(books)
        releases.offer_update(books)


def _to_groups(question: int) -> None:
    choices.choose("assignment", question)
    choices.go("class_view")


def _review(choice: str) -> None:
    question, draft = map(int, choice.split("-"))
    choices.choose("assignment", question)
    choices.go("review", draft=draft)
