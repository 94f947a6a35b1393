"""The fields that set a task, with what was understood from them for the teacher to correct."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from classroom.errors import RefusedError
from classroom.exporting.runs import direction
from classroom.importing import UnreadableFileError, read_document
from scoring.feedback import MAX_ESSAY_CHARACTERS, MAX_ESSAY_WORDS, Demand, KeyPoint, Task
from scoring.languages.registry import LANGUAGES
from scoring.points.splitting import key_points_of
from scoring.task.demands import read_demand
from scoring.task.understanding import understand
from scoring.wording import TEXT_TYPE_NAMES
from ui import actions, drafted_list, markup, visit
from ui.forms import Form

Typed = dict[str, Any]  # some of a task's fields, for `make_task`
_GRADES = range(6, 13)
_LONGEST_LINE = 1_000
_ALTERNATIVES = ("A", "B", "C", "D", "E")


def task_fields(form: Form, task: Task) -> Typed:
    """What is typed in them outlasts a change of page."""
    _start(form, task, "prompt", "text_type", "words")
    prompt = st.text_area(
        "Prompt",
        key=form.key("prompt"),
        placeholder="What were the students asked to write?",
        height=110,
        persist_state="session",
    )
    typed = {"prompt": prompt, **level_fields(form, task, prompt)}
    understood = st.container()
    with st.expander("Model answer and reading passage (optional)"):
        typed["model_answer"] = answer = model_answer(form, task)
        typed["key_points"] = key_points(form, task, answer)
        typed["source"] = reading_fields(form, task)
    with understood:
        return typed | _understood(form, task, typed)


def level_fields(form: Form, task: Task, prompt: str) -> Typed:
    _start(form, task, "grade", "language")
    with st.container(horizontal=True):
        grade = st.selectbox("Grade level", _GRADES, key=form.key("grade"), persist_state="session")
        language = st.selectbox(
            "Language",
            list(LANGUAGES),
            format_func=lambda code: LANGUAGES[code].name,
            key=form.key("language"),
            persist_state="session",
        )
    with st.container(key=form.key("language-notes")):
        if not LANGUAGES[language].has_scores:
            markup.show("unscored")
        elif direction(prompt) == "rtl":
            markup.notice(
                "This prompt is in Arabic. If the essays are too, choose Arabic.", "warning"
            )
    return {"grade": grade, "language": language}


def model_answer(
    form: Form, task: Task, label: str = "Model answer", of: str = "", height: Any = None
) -> str:
    """`of` tells one question's fields from another's."""
    key = form.key(f"model_answer{of}")
    st.session_state.setdefault(key, task.model_answer)
    return st.text_area(
        label,
        key=key,
        height=height,
        placeholder="It lets Marginote tell a right answer from a wrong one.",
        persist_state="session",
    )


def key_points(form: Form, task: Task, answer: str, of: str = "") -> tuple[KeyPoint, ...] | None:
    drafted = key_points_of(Task(prompt="", model_answer=answer.strip()[:MAX_ESSAY_CHARACTERS]))
    markup.show("key_points_heading")
    rows = drafted_list.draw(
        form.key(f"key_points{of}"),
        None if task.key_points is None else [point.model_dump() for point in task.key_points],
        [point.model_dump() for point in drafted],
        KeyPoint(text="").model_dump(),
        _key_point,
        "the model answer",
    )
    return None if rows is None else tuple(KeyPoint(**row) for row in rows)


def reading_fields(form: Form, task: Task) -> str:
    _start(form, task, "source")
    source = st.text_area(
        "Reading passage",
        key=form.key("source"),
        placeholder="Words taken from it show as quoted or copied.",
        persist_state="session",
    )
    st.file_uploader(
        "Or take the reading from a file",
        type=("docx", "odt", "pdf", "rtf", "txt", "md", "html", "htm"),
        key=form.key("reading"),
        on_change=lambda: actions.run(partial(_load_reading, form)),
    )
    return source


def words_expected(key: str, given: Task) -> int | None:
    return st.number_input(
        "Words expected",
        1,
        MAX_ESSAY_WORDS,
        None,
        10,
        key=key,
        placeholder=f"As read: {understand(given).expected_words:,}",
        persist_state="session",
    )


def _start(form: Form, task: Task, *names: str) -> None:
    for name in names:
        st.session_state.setdefault(form.key(name), getattr(task, name))


def _understood(form: Form, task: Task, typed: Typed) -> Typed:
    texts = ("prompt", "model_answer", "source")
    given = Task(**typed | {name: typed[name].strip()[:MAX_ESSAY_CHARACTERS] for name in texts})
    chosen_type = visit.value_of(form.key("text_type"))
    read = understand(given).text_type or "any"
    given = given.model_copy(update={"text_type": chosen_type})
    with st.container(horizontal=True):
        text_type = st.selectbox(
            "Type of text",
            list(TEXT_TYPE_NAMES),
            None,
            TEXT_TYPE_NAMES.__getitem__,
            key=form.key("text_type"),
            placeholder=f"As read: {TEXT_TYPE_NAMES[read].lower()}",
            persist_state="session",
        )
        words = words_expected(form.key("words"), given)
    found = understand(given.model_copy(update={"words": words}))
    summary = st.container()
    with st.expander("Change the checklist"):
        demands = _checklist(form, task.demands, found.demands)
    with summary:
        if given.prompt:
            markup.show("understood", found, found.demands if demands is None else demands)
    return {"text_type": text_type, "words": words, "demands": demands}


def _checklist(
    form: Form, own: tuple[Demand, ...] | None, drafted: tuple[Demand, ...]
) -> tuple[Demand, ...] | None:
    markup.show("plain", "Reword an item, clear it to remove it, or add your own.", True)
    rows = drafted_list.draw(
        form.key("demands"),
        None if own is None else [{"text": demand.text} for demand in own],
        [{"text": demand.text} for demand in drafted],
        {"text": ""},
        _demand,
        "the prompt",
    )
    if rows is None:
        return None
    known = {demand.text: demand for demand in (*drafted, *(own or ()))}
    texts = dict.fromkeys(row["text"] for row in rows)
    return tuple(known.get(text) or read_demand(text) for text in texts)


def _demand(number: int, keys: Mapping[str, str]) -> None:
    st.text_input(
        f"Checklist item {number}",
        key=keys["text"],
        max_chars=_LONGEST_LINE,
        placeholder="Add an item, such as “At least two quotations”",
        label_visibility="collapsed",
        persist_state="session",
    )


def _key_point(number: int, keys: Mapping[str, str]) -> None:
    with st.container(gap="xsmall", key=f"key-point-{keys['text']}"):
        text = st.text_area(
            f"Key point {number}",
            key=keys["text"],
            height="content",
            placeholder="Add a key point",
            label_visibility="collapsed",
            persist_state="session",
        )
        if not text.strip():
            return
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            st.number_input(
                "Weight",
                0.5,
                10.0,
                step=0.5,
                format="%g",
                key=keys["weight"],
                width=70,
                persist_state="session",
            )
            st.selectbox(
                "Counts",
                ["", *_ALTERNATIVES],
                format_func=lambda name: f"As one of set {name}" if name else "By itself",
                key=keys["one_of"],
                width=140,
                persist_state="session",
            )
            st.checkbox("Required", key=keys["required"], persist_state="session")


def _load_reading(form: Form) -> None:
    """Once for each file: Streamlit can report an old one as changed, over the teacher's edits."""
    file, loaded = visit.value_of(form.key("reading")), form.key("reading-loaded")
    if file and st.session_state.get(loaded) != file.file_id:
        st.session_state[loaded] = file.file_id
        try:
            st.session_state[form.key("source")] = read_document(file.name, file.getvalue())
        except UnreadableFileError as error:
            raise RefusedError(str(error)) from error
