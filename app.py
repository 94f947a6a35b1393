"""The router: navigation by role, nothing else."""

import streamlit as st

from classroom.web.site import SITE, student_of, teacher_of
from ui import markup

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
    if teacher_of(st.context.cookies) is not None:
        titles = _TEACHER_PAGES | ({"sign_out": "Sign out"} if SITE.shared else {})
    elif student_of(st.context.cookies) is not None:
        titles = {"student": "Your writing"}
    else:
        titles = {"sign_in": "Sign in"}
    pages = [st.Page(f"pages/{name}.py", title=title) for name, title in titles.items()]
    with markup.refusals():
        st.navigation(pages, position="top").run()
