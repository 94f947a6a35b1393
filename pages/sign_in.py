"""The only page for somebody who is not signed in."""

import streamlit as st

from ui import markup

_PROBLEMS = {
    "code": "That code does not work. Check it, or ask your teacher for a new one.",
    "password": "That name and password do not match.",
    "tries": "Too many tries. Wait 15 minutes, then try again.",
}

markup.heading("Welcome", "Read your feedback, revise, and try again.")
if problem := _PROBLEMS.get(st.query_params.get("problem", "")):
    markup.notice(problem, "problem")
markup.show("sign_in")
