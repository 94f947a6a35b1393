"""Releases feedback, and takes it out: to students, and to the gradebook."""

from functools import partial

import streamlit as st

from classroom.marking import assignments, release
from classroom.marking.markbook import Markbook, Work
from classroom.views.totals import open_questions
from classroom.web.downloads import Order, address
from classroom.web.site import SITE
from scoring.points.splitting import key_points_of
from ui import access, actions, choices, gradebook_form, markup, quiz, releases, safeguarding

_PROOFREADING = {
    "few": "The commonest patterns, each with one answer",
    "hints": "The commonest patterns, with hints before answers",
    "all": "Everything, with every answer",
}


def rule(book: Markbook, name: str, label: str) -> None:
    def save(allowed: bool) -> None:
        assignments.change_policy(access.teacher(), book.assignment.id, **{name: allowed})

    actions.toggle(label, (name, book.assignment.id), getattr(book.assignment.policy, name), save)


def proofreading(book: Markbook) -> None:
    def save(chosen: str) -> None:
        assignments.change_policy(access.teacher(), book.assignment.id, proofreading=chosen)

    stored = book.assignment.policy.proofreading or "few"
    about = ("proofreading", book.assignment.id)
    actions.select("Errors that students see", about, _PROOFREADING, stored, save)


def send_ready(book: Markbook, class_id: int | None, ready: list[Work]) -> None:
    ids = {work.id for work in ready}

    def send() -> None:
        if sent := release.release_ready(access.teacher(), book.assignment.id, class_id, ids):
            markup.flash(f"Released {markup.count(sent, 'essay')}.")

    label = f"Release {markup.count(len(ready), 'essay')}" if ready else "Nothing to release"
    about = ("release", actions.digest(sorted(ids)))
    looks = "secondary" if book.assignment.quiz else "primary"
    actions.button(label, about, send, type=looks, disabled=not ready)


def releasing(book: Markbook, books: list[Markbook], class_id: int | None) -> None:
    ready = release.ready_to_release(book)
    held = release.held_back(book)
    done = sum(work.release is not None for work in book.latest)
    rule(book, "show_scores", "Show scores to students")
    if any(key_points_of(each.assignment.task) for each in books):
        rule(book, "share_model_answer", "Show students the model answer’s sentences")
    if any(pupil.learning_english for pupil in book.pupils):
        rule(book, "lighter_language", "Language counts half for students who are learning English")
    if SITE.shared:
        rule(book, "accepts_drafts", "Let students hand in and revise")
        rule(book, "instant_feedback", "Release later drafts at once, unless they are flagged")
    if book.assignment.quiz:
        quiz.draw_release(books, class_id)
        st.subheader(f"Question {book.assignment.number} alone", anchor=False)
    markup.show("figures", [("Ready", len(ready)), ("Held for you", len(held)), ("Released", done)])
    with st.container(key="unopened"):
        if unscreened := sum(work.unscreened for work in book.latest):
            essays = markup.count(unscreened, "essay")
            markup.notice(f"Still reading {essays} for signs of danger. Reload in a moment.")
        if unopened := sum(not work.opened for work in ready):
            ready_ones = f"{markup.count(len(ready), 'essay')} ready to release"
            markup.notice(f"Nobody has opened {unopened:,} of the {ready_ones}.", "warning")
        if unmarked := [work for work in book.latest if work.lacks_levels]:
            essays = markup.count(len(unmarked), "essay")
            markup.notice(
                f"Rows of the rubric are still to be marked on {essays}. "
                "Until then, no total reaches those students or the gradebook.",
                "warning",
            )
            mark = partial(choices.go, "review", draft=unmarked[0].id)
            actions.button("Mark them", ("mark", unmarked[0].id), mark)
    with st.container(horizontal=True):
        send_ready(book, class_id, ready)
        if not book.assignment.quiz:
            releases.offer_take_back([book])
    if held:
        note = "An essay with a flag or a doubtful fact is released only after you have checked it."
        if any(work.is_unkeyed for work in held):
            note += " So is an answer to a question that has no model answer."
        if book.in_need_of_care:
            note += " One that needs care is released only from its own page."
        markup.show("names", "Held for you", book.labels(work.pupil for work in held), note)
        review = partial(choices.go, "review", draft=held[0].id)
        actions.button("Review them", ("review", held[0].id), review)
    if not book.assignment.quiz:
        releases.offer_update([book])
    markup.show("limits")


def files(book: Markbook, released: list[Work], class_id: int | None) -> None:
    st.header("2. Give it to students", anchor=False)
    proofreading(book)
    if released:
        note = "One file or sheet for each released essay. They open without Marginote."
        markup.show("plain", note, True)
        order = Order(assignment=book.assignment.id, group=class_id)
        with st.container(horizontal=True, vertical_alignment="center"):
            for form in ("pdf", "html"):
                link = address("handbacks", order.model_copy(update={"form": form}))
                st.link_button(f"{form.upper()} files", link)
            button = st.container(width="content")
            both_sides = {"double_sided": st.checkbox("I print on both sides", value=True)}
            link = address("printout", order.model_copy(update=both_sides))
            button.link_button("Class printout", link)
        if any(work.needs_care for work in released):
            note = (
                "An essay that needs care is left out of the printout. Print it from its own page."
            )
            markup.show("plain", note, True)
    else:
        markup.show("plain", "Files and a printout appear here once you release essays.", True)
    if not SITE.shared:
        st.markdown("To let students read and revise online, run `marginote serve --share`.")
    else:
        roster = class_id or next(iter(book.assignment.classes), 0)
        slips = partial(choices.go, "classes", roster=roster)
        actions.button("Links and slips", ("slips", roster), slips)


teacher = access.teacher()
book, class_id = choices.open_page(teacher, "Hand back")
books = open_questions(teacher, book.assignment.id, class_id) if book.assignment.quiz else [book]
safeguarding.draw_list(book)
left, right = st.columns(2, gap="large")
with left:
    st.header("1. Release", anchor=False)
    markup.show("plain", "Nothing reaches a student until you release it.", True)
    releasing(book, books, class_id)
with right:
    files(book, [work for each in books for work in each.released], class_id)
    gradebook_form.draw(book)
