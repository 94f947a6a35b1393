"""The scores of one essay: their ranges, their reasons, and the teacher's own marks."""

import streamlit as st

from classroom.marking import review
from classroom.marking.markbook import Work
from classroom.scales import BOUNDS
from classroom.storage.records import Aspect
from classroom.views.handbacks import aspect_name
from scoring.feedback import Feedback, Reason, Score, Span
from ui import access, charts, choices, markup


def draw(work: Work, feedback: Feedback | None) -> tuple[Span, ...]:
    """Returns the passages behind the chosen reason."""
    aspects: list[Aspect] = ["overall", *work.rubric.traits]
    # Each essay opens on its overall score, so that a mark is never typed into the wrong box.
    draft_id, chosen = st.session_state.get("aspect", (None, None))
    aspect = next((a for a in aspects if (a, work.id) == (chosen, draft_id)), aspects[0])
    if choice := markup.clickable("score_panel", work, aspects, aspect):
        st.session_state["aspect"] = work.id, choice
        st.rerun()
    score = None
    if feedback and feedback.overall:
        score = feedback.overall if aspect == "overall" else feedback.traits[aspect]
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        if score:
            start, end = charts.hundredths(score.baseline), charts.hundredths(score.score)
            markup.show("why", work, aspect, start / 100, charts.signed(end - start), end / 100)
        _own_mark(work, aspect)
    reason = _reasons(score, f"{work.id}-{aspect}") if score else None
    if score and aspect == "overall":
        markup.show("plain", "Choose a trait above to see its own reasons.", True)
    return reason.spans if reason else ()


def _own_mark(work: Work, aspect: Aspect) -> None:
    key, scale = f"mark-{work.id}-{aspect}", work.rubric.scale
    stored = work.marks[aspect].value if aspect in work.edits.marks else ""
    choices.hold(key, stored)

    def save() -> None:
        typed = st.session_state[key].strip()
        review.set_marks(access.teacher(), work.id, {aspect: scale.read(typed) if typed else None})

    wanted = "{} to {}".format(*BOUNDS[scale.kind]) if scale.kind in BOUNDS else "A letter"
    st.text_input(
        f"Your mark: {aspect_name(aspect).lower()}",
        key=key,
        on_change=access.callback(save),
        placeholder=wanted,
        width=175,
        autocomplete="off",
    )


def _reasons(score: Score, key: str) -> Reason | None:
    bars = charts.reason_bars(score)
    if not bars:
        return None
    options = {bar.reason.feature: bar.reason for bar in bars if bar.reason}
    labels = markup.distinct(
        {
            name: r.label + (" (shows in the essay)" if r.spans else "")
            for name, r in options.items()
        }
    )
    choice, chart = f"reason-{key}", f"chart-{key}"

    def on_click() -> None:
        points = st.session_state[chart].selection.points
        clicked = bars[points[0]["point_index"]].reason if points else None
        st.session_state[choice] = clicked.feature if clicked else None

    reason = options.get(st.session_state.get(choice, ""))
    charts.reasons(bars, reason, chart, on_click)
    st.selectbox(
        "Explain a reason",
        list(options),
        None,
        labels.__getitem__,
        key=choice,
        placeholder="Choose a reason, or click its bar",
        label_visibility="collapsed",
    )
    with st.container():
        if reason:
            markup.notice(reason.message)
    with st.expander("Every reason, as a table"):
        rows = [
            (r.label, f"{r.points:+.3f}", charts.comparison(r), r.message) for r in score.reasons
        ]
        markup.show("table", "Reasons", ["Reason", "Points", "This essay", "What it means"], rows)
    return reason
