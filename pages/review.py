"""One essay at a time, beside its feedback."""

from typing import Any

import streamlit as st

from classroom.coursework import rescoring
from classroom.jobs import leases
from classroom.marking import assignments, release, review
from classroom.marking.markbook import Markbook, Work, open_markbook
from classroom.views import notes
from classroom.views.argument_map import outline_lines
from classroom.views.handbacks import handback, passage_comments
from classroom.views.revisions import changes
from classroom.web.downloads import Order, address
from scoring.advice.patterns import group_errors
from scoring.feedback import MAX_ESSAY_CHARACTERS, Feedback, Span
from scoring.text.words import count_words
from scoring.wording import FLAG_MESSAGES
from ui import access, choices, comments, essay, fields, markup, progress, relevance, scores
from ui.handback import draw_essay, draw_summary


@st.dialog("What the student will see", width="large")
@markup.refusals()
def preview(assignment_id: int, draft_id: int) -> None:
    book = open_markbook(access.teacher(), assignment_id)
    work = book.find(draft_id)
    shown = handback(book, work, book.read([work])[work.id], work.edits)
    with st.container(horizontal=True):
        for form in ("pdf", "html"):
            order = Order(assignment=assignment_id, draft=draft_id, form=form)
            st.link_button(f"As {form.upper()}", address("preview", order))
    with draw_summary(shown):
        draw_essay(shown)


def step_through(queue: list[Work], work: Work) -> None:
    place = next(index for index, other in enumerate(queue) if other.pupil == work.pupil)
    before, after = queue[place - 1], queue[(place + 1) % len(queue)]
    labels = {
        other.id: f"{number} of {len(queue)}: {other.pupil.name}"
        + (" ⚑" if other.needs_eye else " ✓" if other.checked else "")
        for number, other in enumerate(queue, 1)
    }
    st.button("Previous", shortcut="P", on_click=choices.choose, args=("draft", before.id))
    choices.picker("draft", "Essay", labels, queue[place].id, width=205)
    st.button("Next", shortcut="N", on_click=choices.choose, args=("draft", after.id))
    if st.button("Checked, next", shortcut="D", type="primary", disabled=work.waiting):
        review.set_checked(teacher, work.id)
        left = [other for other in queue[place + 1 :] + queue[:place] if not other.checked]
        if not left:
            markup.flash("You have checked every essay.")
            choices.go("hand_back")
        choices.choose("draft", left[0].id)
        st.rerun()


def actions(book: Markbook, work: Work, text: str) -> None:
    if st.button("Comment", shortcut="M"):
        comments.add(work.id, text, None)
    if st.button("Student’s view", disabled=work.scores is None):
        preview(book.assignment.id, work.id)
    if not work.release or work.edited_since_release:
        label = "Release changes" if work.release else "Release"
        if st.button(label, disabled=work.scores is None):
            release.release_one(teacher, work.id)
            st.rerun()
    elif st.button("Take back"):
        release.take_back(teacher, [work.id])
        st.rerun()


def notices(book: Markbook, work: Work) -> None:
    for flag in work.flags:
        markup.notice(FLAG_MESSAGES.get(flag, flag), "warning")
    if work.outdated:
        today = work.marks_today.get("overall")
        markup.notice(
            "These scores stay as you released them. Scored today, this essay would get "
            f"{today.long if today else 'no score'} overall."
        )
        if st.button("Release today’s scores"):
            release.refresh(teacher, book.assignment.id, [work.id])
            st.rerun()


def more(book: Markbook, work: Work) -> None:
    markup.show("comment", book.assignment.task.prompt, "")
    if work.scores:
        markup.show("plain", f"Scored by model {work.scores.model_version}.", True)
    with st.container(horizontal=True):
        if st.button("Score again", disabled=work.waiting):
            rescoring.rescore(teacher, book.assignment.id, work.id)
            st.rerun()
        fields.delete_for_good(
            "Delete this draft",
            f"Draft {work.number} by {work.pupil.name} will go, with its feedback and comments.",
            lambda teacher: review.delete_draft(teacher, work.id),
        )


def answer(request: dict[str, Any], work: Work, text: str, feedback: Feedback | None) -> None:
    span = Span(start=request["start"], end=request["end"])
    if request["action"] == "comment":
        comments.add(work.id, text, span)
        return
    if request["action"] == "hide" and feedback:
        kind = request["kind"]
        review.dismiss(
            teacher, work.id, [c for c in feedback.corrections if c.category == kind], kind
        )
    else:
        review.dismiss(teacher, work.id, [span])
    st.rerun()


def draw_text(work: Work, text: str, feedback: Feedback | None, lit: tuple[Span, ...]) -> None:
    kept = work.edits.keep(feedback.corrections) if feedback else []
    spans = [*kept, *passage_comments(work.edits), *lit]
    if feedback:
        spans += [*feedback.borrowed, *feedback.elements]
        spans += feedback.relevance.wandering if feedback.relevance else ()
        spans += [step for step in notes.next_steps(feedback, work.edits) if step.kind]
    shown = text[: 2 * MAX_ESSAY_CHARACTERS]
    if request := essay.draw(str(work.id), shown, spans, for_teacher=True):
        answer(request, work, text, feedback)
    markup.show("patterns", group_errors(kept))
    if shown != text:
        markup.notice(f"Only the first {len(shown):,} characters are shown.")
    if work.edits.dismissed and st.button("Bring back dismissed highlights", type="tertiary"):
        review.restore_highlights(teacher, work.id)
        st.rerun()


teacher = access.teacher()
assignment_id = choices.chosen("assignment", choices.assignment_titles(teacher, "Review"))
seen = leases.progress(teacher, assignment_id)
classes = assignments.get_assignment(teacher, assignment_id).classes
book = open_markbook(teacher, assignment_id, choices.chosen("class", [0, *classes]) or None)
queue = review.review_queue(book)
if not queue:
    markup.heading("Review", book.assignment.title)
    markup.show("empty", "Nothing to review yet", "Add essays from the Results page.")
    st.stop()

work = book.find(choices.chosen("draft", [draft.id for draft in book.every], queue[0].id))
drafts = book.drafts[work.pupil.id]
feedback = book.read([work]).get(work.id)
text = review.read_text(teacher, work.id)

with st.container(horizontal=True, vertical_alignment="center"):
    details = [book.assignment.title, markup.count(count_words(text), "word")]
    details += ["Model-written sample"] * book.assignment.is_sample
    markup.show("essay_heading", work, details)
    with st.container(horizontal=True, width="content", gap="xsmall"):
        step_through(queue, work)
markup.show_flashes()
with st.container(key="notices"):
    if work.waiting:
        progress.watch(assignment_id, seen)
    notices(book, work)

left, right = st.columns([3, 2], gap="medium")
with right:
    with st.container(horizontal=True):
        actions(book, work, text)
    tabs = st.tabs(["Scores", "Relevance", "Argument", "Comments and advice", "More"])
    with tabs[0]:
        if book.assignment.task.language == "ar":
            markup.show("unscored")
        lit = scores.draw(work, feedback)
    with tabs[1]:
        lit += relevance.draw(work, feedback)
    with tabs[2]:
        markup.show("outline", outline_lines(feedback) if feedback else ())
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
    if len(drafts) > 1:
        with st.container(horizontal=True, vertical_alignment="center"):
            versions = {
                draft.id: f"Draft {draft.number}"
                + (f": {draft.marks['overall'].long}" if "overall" in draft.marks else "")
                for draft in drafts
            }
            choices.picker("draft", "Draft", versions, work.id, width=200)
            compare = work is not drafts[0] and st.toggle("Show what changed")
    if compare:
        earlier = drafts[[draft.id for draft in drafts].index(work.id) - 1]
        markup.show("changes", changes(review.read_text(teacher, earlier.id), text))
    else:
        draw_text(work, text, feedback, lit)
