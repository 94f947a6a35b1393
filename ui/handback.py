"""A student's feedback, drawn the same for the student and for the teacher's preview."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from classroom.exporting.contents import Handback
from scoring.feedback import Span
from ui import essay, markup


def draw_summary(handback: Handback | None, improved: Sequence[str] = ()) -> DeltaGenerator:
    """Returns the column beside it, which is for the essay."""
    summary, beside = st.columns([2, 3], gap="medium")
    if handback:
        with summary:
            markup.show("feedback_summary", handback, improved)
    return beside


def draw_essay(handback: Handback) -> None:
    spans: list[Span] = [*handback.marked, *handback.passage_comments]
    spans += [*handback.step_passages, *handback.elements, *handback.wandering]
    spans += handback.set_aside
    if handback.lessons:
        markup.show("plain", "Choose a marked word, and try to fix it.", True)
    essay.draw("handback", handback.text, spans, handback=handback)
    if handback.lessons:
        markup.show("lessons", handback.lessons, handback.not_all_marked)
    if not handback.is_brief:
        markup.show("patterns", handback.patterns)
        if handback.ideas:
            with st.expander("Ideas in your essay"):
                markup.show("idea_lines", handback.ideas)
    if handback.outline:
        with st.expander("Your argument, in outline"):
            markup.show("outline", handback.outline)
