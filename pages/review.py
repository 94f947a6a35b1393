"""One essay at a time, beside its feedback."""

from functools import partial

import streamlit as st

from classroom.coursework import rescoring
from classroom.jobs import leases
from classroom.marking import assignments, release, review
from classroom.marking.markbook import Markbook, Work, open_markbook
from classroom.marking.work import CARE
from classroom.views import notes
from classroom.views.argument_map import outline_lines
from classroom.views.handbacks import handback
from classroom.views.revisions import changes
from classroom.web.downloads import Order, address
from scoring.languages.registry import LANGUAGES
from scoring.wording import FLAG_MESSAGES
from ui import (
    access,
    actions,
    checks,
    choices,
    comments,
    fields,
    marked_text,
    markup,
    moving,
    progress,
    relevance,
    safeguarding,
    scores,
    stepping,
)
from ui.handback import draw_essay, draw_summary


def preview(assignment_id: int, draft_id: int) -> None:
    book = open_markbook(access.teacher(), assignment_id)
    work = book.find(draft_id)
    feedback = book.read([work]).get(work.id)
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.show("addressee", book.label_draft(work))
        for form in ("pdf", "html"):
            order = Order(assignment=assignment_id, draft=draft_id, form=form)
            st.link_button(f"As {form.upper()}", address("preview", order))
    if feedback is None:
        markup.notice("This essay is being scored again.")
        return
    shown = handback(book, work, feedback, work.edits)
    with draw_summary(shown):
        draw_essay(shown)


def buttons(book: Markbook, work: Work, text: str) -> None:
    comment = partial(comments.add, work.id, book.label_draft(work), text, None)
    actions.button("Comment", ("comment", work.id), comment, shortcut="M")
    draw = partial(preview, book.assignment.id, work.id)
    look = partial(actions.ask, "What the student will see", draw, "large")
    actions.button("Student’s view", ("preview", work.id), look, disabled=work.scores is None)
    if not work.release or work.edited_since_release:
        actions.button(
            "Release changes" if work.release else "Release",
            ("release", work.id),
            stepping.once_saved(work, lambda: release.release_one(access.teacher(), work.id)),
            disabled=work.scores is None,
        )
    if work.release:
        about = ("take-back", work.id)
        actions.button("Take back", about, lambda: release.take_back(access.teacher(), [work.id]))


def more(book: Markbook, work: Work) -> None:
    markup.show("comment", book.assignment.task.prompt, "")
    if work.scores:
        markup.show("plain", f"Scored by model {work.scores.model_version}.", True)
    with st.container(horizontal=True):
        actions.button(
            "Score again",
            ("rescore", work.id),
            lambda: rescoring.rescore(access.teacher(), book.assignment.id, work.id),
            disabled=work.waiting,
        )
        move = partial(moving.ask_to_move_essay, book.assignment.id, work)
        actions.button("Move to another student", ("move", work.id), move)
        fields.delete_for_good(
            "Delete this draft",
            f"Draft {work.number} by {book.label(work.pupil)} will go, with its feedback and "
            "comments.",
            lambda teacher: review.delete_draft(teacher, work.id),
            about=("draft", work.id),
        )


teacher = access.teacher()
assignment_id = choices.chosen("assignment", choices.assignment_titles(teacher, "Review"))
seen = leases.progress(teacher, assignment_id)
classes = assignments.get_assignment(teacher, assignment_id).classes
book = open_markbook(teacher, assignment_id, choices.chosen("class", [0, *classes]) or None)
queue = review.review_queue(book)
if not queue:
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.heading("Review", book.assignment.title)
        choices.pick_question(book.assignment)
    markup.show("empty", "Nothing to review yet", "Add essays from the Results page.")
    st.stop()

first = review.first_to_read(queue)
work = book.find(choices.chosen("draft", [draft.id for draft in book.every], first.id))
drafts = book.drafts[work.pupil.id]
feedback = book.read([work]).get(work.id)
text = review.read_text(teacher, work.id)
lit = review.care_passages(teacher, work.id) if work.needs_care else []
if not work.opened:
    review.set_opened(teacher, work.id)

with st.container(horizontal=True, vertical_alignment="center"):
    markup.show("essay_heading", book, work, feedback)
    choices.pick_question(book.assignment, work.pupil)
    with st.container(horizontal=True, width="content", gap="xsmall"):
        stepping.draw(book, queue, work)
markup.show_flashes()
with st.container(key="notices"):
    safeguarding.draw(book, work, [text[span.start : span.end] for span in lit])
    for flag in work.flags:
        if flag != CARE:
            markup.notice(FLAG_MESSAGES.get(flag, flag), "warning")
    checks.draw_contradictions(work, feedback)
    if work.waiting:
        progress.watch(assignment_id, seen)

left, right = st.columns([3, 2], gap="medium")
with right:
    with st.container(horizontal=True, gap="xsmall"):
        buttons(book, work, text)
    tabs = st.tabs(["Scores", "Task and relevance", "Argument", "Comments and advice", "More"])
    with tabs[0]:
        if not LANGUAGES[book.assignment.task.language].has_scores:
            markup.show("unscored")
        lit += scores.draw(book, work, feedback)
    with tabs[1]:
        lit += checks.draw_checklist(work, feedback)
        lit += relevance.draw(work, feedback)
    with tabs[2]:
        markup.show("outline", outline_lines(feedback, book.assignment.task) if feedback else ())
    with tabs[3]:
        comments.draw_comments(work, text)
        if feedback:
            comments.draw_advice(work, feedback)
            if met := list(notes.last_steps(drafts, work, feedback)):
                markup.show("points", "The last draft’s steps", met)
    with tabs[4]:
        more(book, work)
with left:
    compare = False
    with st.container(horizontal=True, vertical_alignment="center", key="drafts"):
        if len(drafts) > 1:
            stepping.draw_drafts(drafts, work)
        if work is not drafts[0]:
            compare = st.toggle("Show what changed", key=f"compare-{work.id}")
    if book.assignment.quiz:
        markup.show("plain", book.assignment.task.prompt, True)
    if compare:
        earlier = drafts[[draft.id for draft in drafts].index(work.id) - 1]
        markup.show("changes", changes(review.read_text(teacher, earlier.id), text))
    else:
        marked_text.draw(work, book.label_draft(work), text, feedback, lit)
