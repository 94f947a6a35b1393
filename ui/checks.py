"""On Review: the checklist, and what seems to contradict a key point. The teacher decides both."""

from functools import partial

import streamlit as st

from classroom.marking import review
from classroom.marking.markbook import Work
from classroom.marking.point_verdicts import decide_point
from classroom.views.coverage import quote
from scoring.feedback import Feedback, Span
from ui import access, actions, choices, markup


def draw_checklist(work: Work, feedback: Feedback | None) -> tuple[Span, ...]:
    """Returns the passages behind the chosen item."""
    if not (feedback and feedback.checklist):
        return ()
    items, chosen = work.edits.overrule(feedback).checklist, choices.singled_out("demand", work.id)
    quotes = [quote(feedback.text, item.spans[0]) if item.spans else "" for item in items]

    def choose(choice: str) -> None:
        action, _, place = choice.partition("-")
        if action == "show":
            choices.single_out("demand", work.id, "" if place == chosen else place)
            return
        item, met = feedback.checklist[int(place)], action == "met"
        review.set_verdict(access.teacher(), work.id, item.demand, None if met == item.met else met)

    about = (work.id, actions.digest([item.demand for item in items]))
    actions.clickable("checklist", about, choose, items, quotes, chosen, work.edits.verdicts)
    return next((item.spans for place, item in enumerate(items) if str(place) == chosen), ())


def draw_contradictions(work: Work, feedback: Feedback | None) -> None:
    def accept(point: str) -> None:
        decide = partial(decide_point, access.teacher(), work.id, point)
        decide(True)
        actions.offer_undo(f"Counted a point as made for {work.pupil.name}.", partial(decide, None))

    if not (feedback and work.contradictions):
        return
    with st.container(key="contradictions", gap="xsmall"):
        markup.show("contradictions_heading", work.contradictions)
        for idea in work.contradictions:
            said = quote(feedback.text, idea.evidence) if idea.evidence else ""
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                markup.show("contradiction", idea, said)
                about = ("is-right", work.id, actions.digest(idea.text))
                actions.button("It is right", about, partial(accept, idea.text))
