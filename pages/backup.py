"""Backs up a teacher's work, and restores it."""

from functools import partial

import streamlit as st

from classroom.storage.backup import restore_backup
from classroom.web.downloads import address
from ui import access, actions, markup

_UPLOAD = ("backup",)


def restore(upload: str, data: bytes) -> None:
    if upload == actions.next_id(_UPLOAD):
        restore_backup(access.teacher(), data)
        actions.use_up(_UPLOAD)
        markup.flash("Your backup is restored.")


access.teacher()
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
    upload = actions.next_id(_UPLOAD)
    file = st.file_uploader("A Marginote backup", type="zip", key=f"backup-{upload}")
    # The tick and the button belong to one file, so that neither carries over to another.
    about = ("restore", upload, file.file_id if file else "")
    sure = st.checkbox(
        "Replace all of my classes and essays", key=actions.key_for(("sure", *about))
    )
    do = partial(restore, upload, file.getvalue() if file else b"")
    actions.button("Restore", about, do, disabled=not (file and sure))
