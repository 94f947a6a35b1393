"""What a class shares: next steps to teach to a group, long passages, and unknown words."""

import streamlit as st

from classroom.coursework import word_list
from classroom.exporting.runs import cut_into_runs
from classroom.marking.markbook import Markbook
from classroom.views.shared_passages import sharing_pairs
from classroom.views.shared_words import shared_words
from classroom.views.step_groups import step_groups
from classroom.web.downloads import Order, address
from scoring.task.understanding import understand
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


def draw_shared_words(book: Markbook, class_id: int | None) -> None:
    classes = [class_id] if class_id else list(book.assignment.classes)

    def add(word: str) -> None:
        teacher = access.teacher()
        lacking = [key for key in classes if not word_list.has_word(teacher, key, word)]
        word_list.change_words(teacher, lacking, add=word)
        actions.offer_undo(
            f"Added “{word}” to the word list. The essays that use it are being scored again.",
            lambda: word_list.change_words(access.teacher(), lacking, remove=word),
        )

    with st.container(key="shared-words"):
        if words := shared_words(book):
            actions.clickable("shared_words", (book.assignment.id, class_id or 0), add, words)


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
    if understand(task := book.assignment.task).has_reading and not task.source:
        markup.notice(
            "These may both come from the reading. Add it in Settings to leave its words out.",
            "warning",
        )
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
