"""Releases feedback, and takes it out: to students, and to the gradebook."""

import streamlit as st

from classroom.importing import UnreadableFileError
from classroom.marking import assignments, release
from classroom.marking.markbook import Markbook
from classroom.views import grades
from classroom.web.downloads import Order, address, hold_gradebook
from classroom.web.site import SITE
from ui import access, choices, markup


def rule(book: Markbook, name: str, label: str) -> None:
    key, stored = f"{name}-{book.assignment.id}", getattr(book.assignment.policy, name)
    choices.hold(key, stored)

    def save() -> None:
        change = {name: st.session_state[key]}
        assignments.change_policy(access.teacher(), book.assignment.id, **change)

    st.toggle(label, key=key, on_change=access.callback(save))


def releasing(book: Markbook, class_id: int | None) -> None:
    ready = release.ready_to_release(book)
    held = [work for work in book.latest if work.needs_eye and not work.release]
    done = sum(work.release is not None for work in book.latest)
    markup.show("figures", [("Ready", len(ready)), ("Held for you", len(held)), ("Released", done)])
    rule(book, "show_scores", "Show scores to students")
    if book.assignment.task.model_answer:
        rule(book, "share_model_answer", "Show students the model answer’s sentences")
    if SITE.shared:
        rule(book, "accepts_drafts", "Let students hand in and revise")
        rule(book, "instant_feedback", "Release later drafts at once, unless they are flagged")
    with st.container(horizontal=True):
        label = f"Release {markup.count(len(ready), 'essay')}" if ready else "Nothing to release"
        if st.button(label, type="primary", disabled=not ready, key="release"):
            released = release.release_ready(teacher, book.assignment.id, class_id)
            markup.flash(f"Released {markup.count(released, 'essay')}.")
            st.rerun()
        if book.released and st.button("Take all back"):
            release.take_back(teacher, [work.id for work in book.every if work.release])
            st.rerun()
    if held:
        note = "A flagged essay is released only after you have checked it."
        markup.show("names", "Held for you", [work.pupil.name for work in held], note)
        if st.button("Review them"):
            choices.go("review", draft=held[0].id)
    if outdated := [work for work in book.released if work.outdated]:
        markup.notice(
            f"{markup.count(len(outdated), 'released essay')} would score differently with today’s "
            "marks, settings and model. Released scores stay as they are unless you update them."
        )
        if st.button("Update released scores"):
            release.refresh(teacher, book.assignment.id, [work.id for work in outdated])
            st.rerun()
    markup.show("limits")


def files(book: Markbook, class_id: int | None) -> None:
    st.header("2. Give it to students", anchor=False)
    if book.released:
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
    else:
        markup.show("plain", "Files and a printout appear here once you release essays.", True)
    if not SITE.shared:
        st.markdown("To let students read and revise online, run `marginote serve --share`.")
    elif st.button("Links and slips"):
        choices.go("classes", roster=class_id or next(iter(book.assignment.classes), 0))


def gradebook(book: Markbook) -> None:
    st.header("3. Fill your gradebook", anchor=False)
    sheet = st.file_uploader(
        "The CSV that you downloaded from the Canvas gradebook, or Moodle’s grading worksheet",
        type=("csv", "tsv", "txt"),
    )
    if sheet is None:
        return
    from classroom.exporting.gradebook import assignment_columns, fill_gradebook

    given = grades.grades(book)
    if not given:
        markup.notice("Only released grades go into a gradebook. Release some first.", "warning")
        return
    try:
        column = None
        if columns := assignment_columns(sheet.name, sheet.getvalue()):
            hint = "The one with this assignment’s title, or a new one"
            column = st.selectbox("Column to fill", columns, None, placeholder=hint)
        title = book.assignment.title
        filled = fill_gradebook(sheet.name, sheet.getvalue(), given, title=title, column=column)
    except UnreadableFileError as error:
        markup.notice(str(error), "problem")
        return
    done = f"Put {markup.count(filled.filled, 'released grade')} into “{filled.column}”."
    markup.notice(done, "good" if filled.filled else "warning")
    st.link_button("Download the filled sheet", hold_gradebook(teacher, filled), type="primary")
    if filled.unmatched:
        markup.show("names", "Not found in the sheet", filled.unmatched, "Enter these by hand.")
    if filled.ungraded:
        markup.show("names", "Left as they were", filled.ungraded, "They have no released grade.")


teacher = access.teacher()
book, class_id = choices.open_page(teacher, "Hand back")
left, right = st.columns(2, gap="large")
with left:
    st.header("1. Release", anchor=False)
    markup.show("plain", "Nothing reaches a student until you release it.", True)
    releasing(book, class_id)
with right:
    files(book, class_id)
    gradebook(book)
