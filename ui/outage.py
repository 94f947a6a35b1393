"""What everyone sees while the database is away. The page comes back by itself."""

import streamlit as st

from classroom.errors import StorageError
from ui import markup

_RETRY_SECONDS = 3


def wait_out(error: StorageError) -> None:
    @st.fragment(run_every=_RETRY_SECONDS)
    def retry() -> None:
        if drawn:
            st.rerun()
        drawn.append(True)
        markup.notice(f"{error} This page will try again by itself.", "problem")

    drawn: list[bool] = []
    retry()
