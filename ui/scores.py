"""The scores of one essay: their ranges, their reasons, and the teacher's own marks."""

from functools import partial

import streamlit as st

from classroom.marking import release, review
from classroom.marking.markbook import Markbook, Work
from classroom.storage.records import Aspect
from classroom.views.handbacks import aspect_name
from classroom.views.reasons import explained
from scoring.feedback import Feedback, Reason, Score, Span
from ui import access, actions, charts, choices, markup, rubric_grid, stepping


def draw(book: Markbook, work: Work, feedback: Feedback | None) -> tuple[Span, ...]:
    """Returns the passages behind the chosen reason."""
    if work.rubric.scheme:
        with st.container(key="rubric"):
            passages = rubric_grid.draw(work, feedback)
        _outdated(book, work)
        return tuple(passages)
    aspects: list[Aspect] = ["overall", *work.rubric.traits]
    chosen = choices.singled_out("aspect", work.id)
    aspect = next((aspect for aspect in aspects if aspect == chosen), aspects[0])
    choose = stepping.once_saved(work, partial(choices.single_out, "aspect", work.id))
    actions.clickable("score_panel", (work.id,), choose, work, aspects, aspect)
    score = explained(work, feedback, aspect)
    with st.container(horizontal=True, vertical_alignment="top", wrap=False):
        with st.container(key="why"):
            if score:
                start, end = charts.hundredths(score.baseline), charts.hundredths(score.score)
                markup.show("why", work, aspect, start / 100, charts.signed(end - start), end / 100)
        _own_mark(work, aspect)
    # Below the box, so that a mark never moves the button that is being pressed next.
    _outdated(book, work)
    reason = _reasons(score, f"{work.id}-{aspect}") if score else None
    if feedback and feedback.overall and not score:
        note = "So short an answer shows only its content. A mark of your own would count."
        markup.show("plain", note, True)
    if score and aspect == "overall":
        markup.show("plain", "Choose a trait above to see its own reasons.", True)
    return reason.spans if reason else ()


def _own_mark(work: Work, aspect: Aspect) -> None:
    scale = work.rubric.scale

    def save(typed: str, _: str) -> None:
        review.set_marks(access.teacher(), work.id, {aspect: scale.read(typed) if typed else None})

    actions.text(
        f"Your mark: {aspect_name(aspect).lower()}",
        ("draft", work.id, "mark", aspect),
        work.marks[aspect].value if aspect in work.edits.marks else "",
        save,
        placeholder="{:g} to {:g}".format(*scale.bounds) if scale.bounds else "A letter",
        width=175,
        autocomplete="off",
    )


def _outdated(book: Markbook, work: Work) -> None:
    with st.container(key="outdated"):
        if work.outdated:
            _offer_todays(book, work)


def _offer_todays(book: Markbook, work: Work) -> None:
    today = work.marks_today.get("overall")
    same = today and "overall" in work.marks and today.long == work.marks["overall"].long
    parts = "other levels" if work.rows else "other trait scores"
    would_get = parts if same else f"{today.long if today else 'no score'} overall"
    markup.notice(
        f"These scores stay as you released them. Scored today, this essay would get {would_get}."
    )
    if release.can_refresh(work):
        actions.button(
            "Release today’s scores",
            ("refresh", work.id),
            lambda: release.refresh(access.teacher(), book.assignment.id, [work.id]),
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
