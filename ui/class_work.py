"""What a class shares: next steps to teach to a group, and long passages."""

import streamlit as st

from classroom.exporting.runs import cut_into_runs
from classroom.marking.markbook import Markbook
from classroom.views.shared_passages import sharing_pairs
from classroom.views.step_groups import step_groups
from classroom.web.downloads import Order, address
from ui import access, actions, choices, markup


def draw_step_groups(book: Markbook, class_id: int | None) -> None:
    found = step_groups(access.teacher(), book)
    order = Order(assignment=book.assignment.id, group=class_id)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header("By next step", anchor=False)
        if len(found.groups) > 1:
            st.link_button("Print every lesson", address("lessons", order))
    links = [address("lessons", order.model_copy(update={"step": g.kind})) for g in found.groups]
    markup.show("step_groups", book, found, links)


def draw_shared_passages(book: Markbook) -> None:
    pairs = {f"{pair.first.work.id}-{pair.second.work.id}": pair for pair in sharing_pairs(book)}
    note = (
        "Only these essays are compared, leaving out the prompt, the reading and quotations. "
        "Sharing words is not proof of copying, and it moves no score."
    )
    if not pairs:
        markup.show("empty", "No two essays share a long passage", note)
        return
    markup.show("plain", note, True)
    labels = {
        key: f"{book.label(pair.first.work.pupil)} and {book.label(pair.second.work.pupil)}: "
        f"{markup.count(pair.words, 'word')}"
        for key, pair in pairs.items()
    }
    chosen = choices.singled_out("pair", book.assignment.id)
    chosen = chosen if chosen in pairs else next(iter(pairs))
    actions.select(
        markup.count(len(pairs), "pair"),
        ("pair", book.assignment.id),
        labels,
        chosen,
        lambda key: choices.single_out("pair", book.assignment.id, key),
        width=520,
    )
    pair = pairs[chosen]
    sides = [(side, cut_into_runs(side.text, side.passages)) for side in (pair.first, pair.second)]
    actions.clickable("sharing_pair", (book.assignment.id,), choices.review, book, sides)
