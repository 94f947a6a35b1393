"""A banner above a teacher's pages while models are fetched or built. The pages work meanwhile."""

import streamlit as st

from classroom.jobs import queue
from ui import markup

_SECONDS = 1


def show() -> None:
    @st.fragment(run_every=_SECONDS)
    def banner() -> None:
        health = queue.health()
        if health.setting_up:
            markup.show("setting_up", health)
        elif health.trouble:
            markup.notice(health.trouble, "problem")
        else:  # and it stays until the next click, since a redraw could take away what is typed
            markup.notice("Marginote is set up and ready to score.", "good")

    # Always a container, so that the rest of the page keeps its place and its focus.
    with st.container(key="setting-up"):
        if queue.health().setting_up:
            banner()
