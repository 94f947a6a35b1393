"""The router: navigation by role, nothing else."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from classroom.errors import StorageError
from classroom.web.site import SITE, student_of, teacher_of
from ui import actions, markup, outage

_TEACHER_PAGES = {
    "grade": "Grade essays",
    "results": "Results",
    "review": "Review",
    "class_view": "Class view",
    "hand_back": "Hand back",
    "settings": "Settings",
    "classes": "Classes",
    "backup": "Backup",
    "about_scores": "About the scores",
}


def main() -> None:
    markup.dress()
    try:
        titles = _titles()
    except StorageError as error:
        # Nobody can be told from anybody, so no page runs, but the address is kept.
        st.navigation(_pages(_TEACHER_PAGES), position="hidden")
        outage.wait_out(error)
    else:
        with markup.refusals():
            page = st.navigation(_pages(titles), position="top")
            actions.attend(page.url_path)
            page.run()


def _titles() -> dict[str, str]:
    if teacher_of(st.context.cookies) is not None:
        return _TEACHER_PAGES | ({"sign_out": "Sign out"} if SITE.shared else {})
    if student_of(st.context.cookies) is not None:
        return {"student": "Your writing"}
    return {"sign_in": "Sign in"}


def _pages(titles: dict[str, str]) -> list[StreamlitPage]:
    return [st.Page(f"pages/{name}.py", title=title) for name, title in titles.items()]
