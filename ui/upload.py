"""Reads an upload, says which columns were taken, and lets the teacher choose others."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from classroom.importing import ClassSet, Columns, UnreadableFileError, read_files
from classroom.importing.columns import JOINER, essay_parts
from ui import markup, visit
from ui.placing import opening

_ROLES = {
    "essay": "Essay",
    "name": "Name",
    "first_name": "First name",
    "last_name": "Last name",
    "student_id": "Student id",
    "email": "Email",
    "mark": "Your own marks",
}
_MOST_NOTICES = 5


def read_upload(files: Sequence[UploadedFile]) -> ClassSet | None:
    """None until there are essays to bring in."""
    key = "-".join(file.file_id for file in files)
    found = _read(files, key, None)
    if not isinstance(found, str) and found.columns:
        found = _with_chosen_columns(files, key, found, found.columns)
    if isinstance(found, str):
        markup.notice(found, "problem")
        return None
    for problem in found.problems[:_MOST_NOTICES]:
        markup.notice(problem, "warning")
    if rest := found.problems[_MOST_NOTICES:]:
        markup.show("table", "Other problems", ["Also left out"], [[problem] for problem in rest])
    return found


def forget() -> None:
    visit.value_of("upload", {}).clear()


def _with_chosen_columns(
    files: Sequence[UploadedFile], key: str, guessed: ClassSet, columns: Columns
) -> ClassSet | str:
    # A column of marks may hold a quiz's points, so it counts only if the teacher picks it.
    start = dict(columns) | {"mark": None} | ({"essay": None} if guessed.essay_choices else {})
    summary = st.container()
    with st.expander("Change the columns", expanded=start["essay"] is None):
        with st.container(horizontal=True):
            chosen = {role: _pick(role, start[role], guessed, key) for role in _ROLES}
        more = st.multiselect(
            "Columns to join to it",
            guessed.headers,
            key=f"column-{key}-more",
            placeholder="None",
        )
    if chosen["essay"] is None:
        return "Choose the column that holds the essays, and join any others that are part of them."
    parts = {*essay_parts(guessed.headers, chosen["essay"]), *more}
    chosen["essay"] = JOINER.join(header for header in guessed.headers if header in parts)
    taken = [f"{_ROLES[role]}: “{opening(header)}”" for role, header in chosen.items() if header]
    with summary:
        markup.show("plain", f"Columns taken. {'; '.join(taken)}.", True)
    changed = {role: header for role, header in chosen.items() if header != dict(columns)[role]}
    # Only what the teacher changed is passed on, so that other sheets keep their own guesses.
    if guessed.essay_choices:
        changed["essay"] = chosen["essay"]
    return _read(files, key, Columns(**changed | {"mark": chosen["mark"]}))


def _pick(role: str, start: str | None, guessed: ClassSet, key: str) -> str | None:
    likely = [start, *guessed.essay_choices] if role == "essay" else []
    options = list(dict.fromkeys([None, *likely, *guessed.headers]))
    return st.selectbox(
        _ROLES[role],
        options,
        options.index(start),
        lambda header: "(none)" if header is None else str(header),
        key=f"column-{key}-{role}",
        width=200,
    )


def _read(files: Sequence[UploadedFile], key: str, columns: Columns | None) -> ClassSet | str:
    """Read once, and kept only in this teacher's session."""
    kept: dict[tuple[str, str], ClassSet | str] = st.session_state.setdefault("upload", {})
    if any(upload != key for upload, _ in kept):
        forget()
    choice = key, columns.model_dump_json(exclude_unset=True) if columns else ""
    if choice not in kept:
        try:
            with st.spinner("Reading…"):
                kept[choice] = read_files([(f.name, f.getvalue()) for f in files], columns)
        except UnreadableFileError as error:
            kept[choice] = str(error)
    return kept[choice]
