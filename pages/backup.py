"""Backs up a teacher's work, and restores it."""

import streamlit as st

from classroom.storage.backup import restore_backup
from classroom.web.downloads import address
from ui import access, markup

teacher = access.teacher()
markup.heading("Backup", "Your classes, essays, feedback and comments, in one file.")
markup.show_flashes()
saving, restoring = st.columns(2, gap="large")
with saving:
    st.header("Back up", anchor=False)
    st.write(
        "The file holds students’ names and essays and is not encrypted, so keep it somewhere "
        "safe. It holds no passwords and no students’ codes."
    )
    st.link_button("Download a backup", address("backup"), type="primary")
with restoring:
    st.header("Restore", anchor=False)
    st.write(
        "Restoring replaces everything that you have here with what the backup holds, so "
        "download a backup first. Students will need new codes."
    )
    restores = st.session_state.get("restores", 0)
    file = st.file_uploader("A Marginote backup", type="zip", key=f"backup-{restores}")
    sure = st.checkbox("Replace all of my classes and essays", key=f"sure-{restores}")
    if st.button("Restore", disabled=not (file and sure)) and file:
        with markup.refusals():
            restore_backup(teacher, file.getvalue())
            st.session_state["restores"] = restores + 1
            markup.flash("Your backup is restored.")
            st.rerun()
