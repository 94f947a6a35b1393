"""Each page, dialog and callback asks here who is looking, on every run."""

import streamlit as st

from classroom.errors import RefusedError
from classroom.web.site import SITE, sign_in_tag, student_of, teacher_of
from ui import markup


def teacher() -> int:
    return _required(teacher_of(st.context.cookies))


def student() -> int:
    return _required(student_of(st.context.cookies))


def is_student() -> bool:
    return student_of(st.context.cookies) is not None


def watch_sign_in() -> None:
    """Has the browser clear this page when its sign-in ends, even with the network down."""
    if SITE.shared:
        tag = sign_in_tag(st.context.cookies)
        with st.container(key="session"):
            markup.component("session")(key="session-script", data={"tag": tag})


def _required(person: int | None) -> int:
    if person is None:
        raise RefusedError("You have been signed out. Reload the page to sign in again.")
    return person
