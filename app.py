"""The router: navigation by role, nothing else."""

from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from classroom.errors import StorageError
from classroom.web.site import SITE, student_of, teacher_of
from ui import access, actions, charts, markup, outage, setting_up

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
_SIGN_OUT = {"sign_out": "Sign out"}
_STUDENT = {"student": "Your writing"}
_SIGN_IN = {"sign_in": "Sign in"}


def main() -> None:
    markup.dress()
    try:
        titles = _titles()
        access.watch_sign_in()
    except StorageError as error:
        # Nobody can be told from anybody, so no page runs, but the address is kept.
        st.navigation(_pages(_TEACHER_PAGES), position="hidden")
        outage.wait_out(error)
    else:
        with markup.refusals():
            page = st.navigation(_pages(titles), position="top" if len(titles) > 1 else "hidden")
            actions.attend(page.url_path)
            if _TEACHER_PAGES.keys() <= titles.keys():
                setting_up.show()
                charts.preload()
            page.run()


def _titles() -> dict[str, str]:
    if teacher_of(st.context.cookies) is not None:
        return _TEACHER_PAGES | (_SIGN_OUT if SITE.shared else {})
    return _SIGN_IN if student_of(st.context.cookies) is None else _STUDENT


def _pages(titles: dict[str, str]) -> list[StreamlitPage]:
    """A bookmark of somebody else's page leads home. While signing in, its address is kept."""
    first, *others = titles
    # The default page answers only at "/", so its own name needs a stand-in too.
    home = st.Page(f"pages/{first}.py", title=titles[first], url_path="home", default=True)
    stand_in = "pages/sign_in.py" if titles == _SIGN_IN else partial(st.switch_page, home)
    return [
        home,
        *(st.Page(f"pages/{name}.py", title=titles[name]) for name in others),
        *(
            st.Page(stand_in, title=home.title, url_path=name, visibility="hidden")
            for name in _TEACHER_PAGES | _SIGN_OUT | _STUDENT | _SIGN_IN
            if name not in others
        ),
    ]
