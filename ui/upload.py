"""The preview of an upload: which columns were taken, and who is who."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from classroom.coursework.intake import Choices
from classroom.importing import (
    ClassSet,
    Columns,
    Student,
    Submission,
    UnreadableFileError,
    read_files,
)
from classroom.people.matching import RosterMatch
from classroom.people.roster import Pupil
from scoring.text.words import count_words
from ui import markup
from ui.choices import pupil_label

_ROLES = {
    "essay": "Essay",
    "name": "Name",
    "first_name": "First name",
    "last_name": "Last name",
    "student_id": "Student id",
    "email": "Email",
    "mark": "Your own marks",
}
_MOST_QUESTIONS, _MOST_ROWS = 40, 200


def read_upload(files: Sequence[UploadedFile]) -> ClassSet | None:
    """None until there are essays to bring in."""
    key = "-".join(file.file_id for file in files)
    found = _read(files, key, None)
    if not isinstance(found, str) and found.columns:
        found = _with_chosen_columns(files, key, found, found.columns)
    if isinstance(found, str):
        markup.notice(found, "problem")
        return None
    for problem in found.problems[:_MOST_QUESTIONS]:
        markup.notice(problem, "warning")
    if rest := found.problems[_MOST_QUESTIONS:]:
        markup.show("table", "Other problems", ["Also left out"], [[problem] for problem in rest])
    return found


def place(
    people: Sequence[Student],
    matches: Sequence[RosterMatch],
    pupils: Sequence[Pupil],
    class_names: Sequence[str],
    key: str,
) -> Choices | None:
    """Asks about the names that are in doubt. None until each has an answer."""
    new: dict[int | str, str] = {name: f"New student in {name}" for name in class_names}
    known: dict[int | str, str] = {p.id: f"{pupil_label(p)}, {p.class_name}" for p in pupils}
    labels = markup.distinct(known | new)
    taken = {found.pupil.id for found in matches if found.pupil}
    free = [pupil.id for pupil in pupils if pupil.id not in taken]
    unsure = [index for index, found in enumerate(matches) if found.candidates]
    strangers = [index for index, found in enumerate(matches) if found == RosterMatch()]
    answers: dict[int, int | str | None] = dict.fromkeys(unsure)

    def ask(index: int, first: Sequence[int | str], default: int | None) -> None:
        person = people[index]
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.show("person", person.name or "This essay", _hint(person))
            answers[index] = st.selectbox(
                f"Who is number {index + 1}?",
                list(dict.fromkeys([*first, *new, *free])),
                default,
                labels.__getitem__,
                key=f"who-{key}-{index}",
                placeholder="Choose a student",
                label_visibility="collapsed",
                width=280,
            )

    if unsure:
        with st.container(border=True):
            markup.notice(f"Who is who? {markup.count(len(unsure), 'name')} to check.", "warning")
            for index in unsure[:_MOST_QUESTIONS]:
                ask(index, [pupil.id for pupil in matches[index].candidates], None)
            if len(unsure) > 1 and st.checkbox("Add the rest as new students", key=f"rest-{key}"):
                answers |= {i: class_names[0] for i in unsure if answers[i] is None}
    if strangers and (free or len(new) > 1):
        with st.expander(f"{markup.count(len(strangers), 'name')} not on the roster"):
            for index in strangers[:_MOST_QUESTIONS]:
                ask(index, [], 0)
    rows = []
    for index, (person, found) in enumerate(zip(people[:_MOST_ROWS], matches, strict=False)):
        goes_to = found.pupil.id if found.pupil else answers.get(index, class_names[0])
        rows.append([person.name, "Not sure yet" if goes_to is None else labels[goes_to]])
        if isinstance(person, Submission):
            rows[-1] += [f"{count_words(person.text):,}", _opening(person.text)]
    if len(people) > 1 or people[0].name:
        headers = ["Name", "Goes to", "Words", "Begins"][: len(rows[0])]
        markup.show("table", "Preview", headers, rows)
    given = {index: answer for index, answer in answers.items() if answer is not None}
    return given if len(given) == len(answers) else None


def _with_chosen_columns(
    files: Sequence[UploadedFile], key: str, guessed: ClassSet, columns: Columns
) -> ClassSet | str:
    # A column of marks may hold a quiz's points, so it counts only if the teacher picks it.
    start = dict(columns) | {"mark": None} | ({"essay": None} if guessed.essay_choices else {})
    chosen = {role: st.session_state.get(f"column-{key}-{role}", start[role]) for role in _ROLES}
    taken = [f"{_ROLES[role]}: “{_opening(header)}”" for role, header in chosen.items() if header]
    markup.show("plain", f"Columns taken. {'; '.join(taken)}." if taken else "", True)
    options = [None, *guessed.headers]
    with (
        st.expander("Change the columns", expanded=start["essay"] is None),
        st.container(horizontal=True),
    ):
        for role, label in _ROLES.items():
            st.selectbox(
                label,
                options,
                options.index(start[role]),
                lambda header: "(none)" if header is None else str(header),
                key=f"column-{key}-{role}",
                width=200,
            )
    if chosen["essay"] is None:
        return "Choose the column that holds the essays."
    changed = {role: header for role, header in chosen.items() if header != dict(columns)[role]}
    # Only what the teacher changed is passed on, so that other sheets keep their own guesses.
    if guessed.essay_choices:
        changed["essay"] = chosen["essay"]
    return _read(files, key, Columns(**changed | {"mark": chosen["mark"]}))


def _read(files: Sequence[UploadedFile], key: str, columns: Columns | None) -> ClassSet | str:
    """Read once, and kept only in this teacher's session."""
    if st.session_state.get("upload", [None])[0] != key:
        st.session_state["upload"] = key, {}
    kept: dict[str, ClassSet | str] = st.session_state["upload"][1]
    choice = columns.model_dump_json(exclude_unset=True) if columns else ""
    if choice not in kept:
        try:
            with st.spinner("Reading…"):
                kept[choice] = read_files([(f.name, f.getvalue()) for f in files], columns)
        except UnreadableFileError as error:
            kept[choice] = str(error)
    return kept[choice]


def _hint(person: Student) -> str:
    details = [person.student_id, person.email]
    if isinstance(person, Submission):
        details.append(f"“{_opening(person.text)}”")
    return " · ".join(filter(None, details))


def _opening(text: str) -> str:
    start = " ".join(text[:200].split())
    return start if len(start) <= 48 else start[:47] + "…"
