"""The class table, which fills in as the essays are scored."""

from functools import partial

import streamlit as st

from classroom.coursework import rescoring
from classroom.importing.sample import SAMPLE_NOTE
from classroom.jobs import leases
from classroom.marking import review
from classroom.marking.markbook import Markbook, Work
from classroom.web.downloads import Order, address
from scoring.encoders.fingerprints import model_version
from scoring.languages.registry import LANGUAGES
from ui import access, actions, choices, markup, progress, quiz, safeguarding

_ROWS_A_PAGE = 200


def figures(book: Markbook) -> None:
    latest = book.latest
    pairs = [
        ("Handed in", f"{len(latest):,} of {len(latest) + len(book.missing):,}"),
        ("Middle score", middle.long if (middle := book.middle) else "–"),
        ("Need your eye", sum(work.needs_eye for work in review.review_queue(book))),
        ("Checked", sum(work.checked for work in latest)),
        ("Released", sum(work.release is not None for work in latest)),
    ]
    markup.show("figures", pairs)


def in_order(book: Markbook, order: str) -> list[Work]:
    if order == "By score":
        return sorted(
            book.latest, key=lambda w: -w.marks["overall"].score if "overall" in w.marks else 0
        )
    if order == "By name":
        return book.latest
    newest = {work.pupil.id: work for work in book.latest}
    return [newest[key] for key in dict.fromkeys(w.pupil.id for w in review.review_queue(book))]


def order_control() -> str:
    st.space("stretch")
    orders = ["By name", "By score", "Flagged first"]
    return st.segmented_control(
        "Order", orders, default=orders[0], required=True, label_visibility="collapsed"
    )


def start_reviewing(book: Markbook) -> None:
    choices.go("review", draft=review.first_to_read(review.review_queue(book)).id)


def standard(book: Markbook) -> None:
    by_rubric = book.assignment.rubric.scheme is not None
    if book.marked:
        marks = markup.count(book.marked, "marked essay" if by_rubric else "overall mark")
        moved = f"Scores follow your standard, from {marks}."
        markup.show("plain", moved, True)
    if len(book.latest) > review.MARKS_WANTED and (suggested := review.worth_marking(book)):
        what = "levels" if by_rubric else "overall mark"
        note = f"Give these your own {what}, and the other scores move to your standard."
        markup.show("names", "Mark these first", book.labels(w.pupil for w in suggested), note)


teacher = access.teacher()
seen = leases.progress(
    teacher, choices.chosen("assignment", choices.assignment_titles(teacher, "Results"))
)
book, class_id = choices.open_page(teacher, "Results")
assignment = book.assignment
with st.container(key="progress"):
    progress.watch(assignment.id, seen)
safeguarding.draw_list(book)
figures(book)

with st.container(horizontal=True, vertical_alignment="center"):
    actions.button(
        "Start reviewing",
        ("start", assignment.id, class_id),
        partial(start_reviewing, book),
        type="primary",
        disabled=not book.latest,
    )
    add = partial(st.switch_page, "pages/grade.py", query_params={"add": str(assignment.id)})
    actions.button("Add essays", ("add", assignment.id), add)
    for form in ("csv", "xlsx"):
        order = Order(assignment=assignment.id, group=class_id, form=form)
        st.link_button(f"Download {form.upper()}", address("results", order))
    if not assignment.quiz:
        sorting = order_control()

quiz.draw_totals(book, class_id)
if assignment.quiz:  # whose totals have an order of their own
    with st.container(horizontal=True):
        sorting = order_control()
works = choices.one_page(in_order(book, sorting), _ROWS_A_PAGE)
several_classes = class_id is None and len(assignment.classes) > 1
if not works:
    markup.show("empty", "Nothing handed in yet", "Essays appear here as they arrive.")
else:
    actions.clickable("class_table", (assignment.id,), choices.review, book, works, several_classes)

if not LANGUAGES[assignment.task.language].has_scores:
    markup.show("unscored")
if assignment.is_sample:
    markup.show("plain", SAMPLE_NOTE, True)
if book.missing:
    markup.show("names", "Not handed in", book.labels(book.missing))
if not seen[0]:
    standard(book)
    if again := leases.interrupted(teacher, assignment.id):
        resumed = f"Scoring was interrupted, and went back to {markup.count(again, 'essay')}."
        markup.show("plain", f"{resumed} Nothing was lost.", True)
    if any(work.model and work.model.model_version != model_version() for work in book.latest):
        markup.notice("Marginote’s model has changed since these essays were scored.")
        actions.button(
            "Score again",
            ("rescore", assignment.id),
            lambda: rescoring.rescore(access.teacher(), assignment.id),
            help="Your changes and released scores stay as they are.",
        )
markup.show("limits")
