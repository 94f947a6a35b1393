"""Reads an upload, says which columns were taken, and lets the teacher choose others."""

from collections.abc import Mapping, Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from classroom.importing import ClassSet, Columns, UnreadableFileError, read_files
from classroom.importing.columns import JOINER, essay_parts
from classroom.importing.questions import MOST_QUESTIONS
from classroom.marking.assignments import Assignment, Quiz, bare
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


def read_upload(
    files: Sequence[UploadedFile], adding_to: Assignment | None, prompt: str
) -> ClassSet | None:
    """None until there are essays to bring in."""
    key = "-".join(file.file_id for file in files)
    found = _read(files, key, None)
    if not isinstance(found, str) and (columns := found.columns):
        if _is_taken_as_a_quiz(key, found, adding_to, prompt):
            found = _with_chosen_questions(files, key, found, adding_to.quiz if adding_to else None)
        else:
            found = _with_chosen_columns(files, key, found, columns)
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


def _is_taken_as_a_quiz(
    key: str, guessed: ClassSet, adding_to: Assignment | None, prompt: str
) -> bool:
    if len(guessed.questions) < 2 or (adding_to and not adding_to.quiz):
        return False
    ways = ["Several questions", "One question" if adding_to else "One essay"]
    is_one_of_them = any(bare(prompt) == bare(q.prompt) != [] for q in guessed.questions)
    way = st.segmented_control(
        "Each row holds",
        ways,
        default=ways[0 if adding_to or (guessed.is_quiz and not is_one_of_them) else 1],
        required=True,
        key=f"column-{key}-way",
    )
    return way == ways[0]


def _with_chosen_questions(
    files: Sequence[UploadedFile], key: str, guessed: ClassSet, quiz: Quiz | None
) -> ClassSet | str:
    if quiz:
        headers = _columns_for(quiz, key, guessed)
        if len(set(headers) - {""}) < len(headers):
            return "Choose a different column for each question."
    else:
        written = [question.header for question in guessed.questions if question.is_written]
        ticked = st.multiselect(
            "Questions",
            guessed.headers,
            written[:MOST_QUESTIONS],
            key=f"column-{key}-questions",
            max_selections=MOST_QUESTIONS,
            placeholder="Choose the columns of answers",
        )
        headers = [header for header in guessed.headers if header in ticked]
        if len(headers) < 2:
            return "Choose two questions or more, or take one column as the essay."
    first = _read(files, key, Columns(questions=tuple(headers)))
    if isinstance(first, str) or first.columns is None:
        return first
    summary, start = st.container(), dict(first.columns)
    with st.expander("Change the columns"), st.container(horizontal=True):
        roles = (role for role in _ROLES if role not in ("essay", "mark"))
        chosen = {role: _pick(role, start[role], guessed, f"{key}-{start[role]}") for role in roles}
    left_out = [q.header for q in guessed.questions if q.header not in (*headers, *chosen.values())]
    with summary:
        _say_what_is_taken(chosen)
        if left_out and not quiz:
            listed = "; ".join(f"“{opening(header)}”" for header in left_out)
            markup.notice(f"Not marked, unless you add them to Questions: {listed}.")
    changed = {role: header for role, header in chosen.items() if header != start[role]}
    return _read(files, key, Columns(questions=tuple(headers), **changed))


def _columns_for(quiz: Quiz, key: str, guessed: ClassSet) -> list[str]:
    """Only the same wording pairs a column with a question unasked."""
    asking = {tuple(bare(question.prompt)): question.header for question in guessed.questions}
    return [
        st.selectbox(
            f"Column for question {number}",
            guessed.headers,
            guessed.headers.index(same) if (same := asking.get(tuple(bare(prompt)))) else None,
            key=f"column-{key}-question-{question}",
            placeholder=opening(prompt),
        )
        or ""
        for number, (question, prompt) in enumerate(quiz.questions.items(), start=1)
    ]


def _say_what_is_taken(chosen: Mapping[str, str | None]) -> None:
    taken = [f"{_ROLES[role]}: “{opening(header)}”" for role, header in chosen.items() if header]
    said = f"Columns taken. {'; '.join(taken)}." if taken else "No column names the students."
    markup.show("plain", said, True)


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
    with summary:
        _say_what_is_taken(chosen)
    changed = {role: header for role, header in chosen.items() if header != dict(columns)[role]}
    # Only what the teacher changed is passed on, so that other sheets keep their own guesses.
    if guessed.essay_choices:
        changed["essay"] = chosen["essay"]
    return _read(files, key, Columns.model_validate(changed | {"mark": chosen["mark"]}))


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
