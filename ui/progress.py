"""Shows how far the scoring has got, and redraws the page as results arrive."""

import streamlit as st

from classroom.jobs import leases, queue
from classroom.web.site import SITE
from ui import access, markup

_IDLE_SECONDS = 5


def watch(assignment_id: int, seen: tuple[int, int]) -> None:
    """`seen` is the progress from before the page read its results."""
    waiting, total = seen
    # A page of thousands takes longer to draw, so it is redrawn less often.
    seconds = 1 + total / 500 if waiting else _IDLE_SECONDS if SITE.shared else None

    @st.fragment(run_every=seconds)
    @markup.refusals()
    def bar() -> None:
        if drawn and leases.progress(access.teacher(), assignment_id) != seen:
            st.rerun()
        drawn.append(True)
        if not waiting:
            return
        health = queue.health()
        if health.setting_up:
            if not was_setting_up:
                st.rerun()  # which draws the banner
            markup.notice("Your essays are saved, and will be scored when Marginote is set up.")
        elif health.trouble:
            held_up = "Your essays are saved, but scoring is held up."
            markup.notice(f"{held_up} {health.trouble}", "problem")
        else:
            doing = f"Scored {total - waiting:,} of {total:,}." if health.ready else "Warming up."
            saved = "Everything is saved, so you can start reviewing or come back later."
            st.progress(1 - waiting / total, f"{doing} {saved}")

    drawn: list[bool] = []
    was_setting_up = bool(queue.health().setting_up)
    bar()
