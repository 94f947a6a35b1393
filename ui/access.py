"""Each page, dialog and callback asks here who is looking, on every run."""

from collections.abc import Callable

import streamlit as st

from classroom.errors import RefusedError, StorageError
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


def callback(action: Callable[[], object]) -> Callable[[], None]:
    """Callbacks run before the page, so a refusal is kept for the page to show."""

    def run() -> None:
        try:
            action()
        except (RefusedError, StorageError) as error:
            markup.flash(str(error), "problem")

    return run


def _required(person: int | None) -> int:
    if person is None:
        raise RefusedError("You have been signed out. Reload the page to sign in again.")
    return person
