"""Form parts that more than one page uses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from classroom.errors import RefusedError
from classroom.exporting.runs import direction
from classroom.importing import UnreadableFileError, read_document
from classroom.marking.assignments import make_task
from classroom.people.roster import list_classes
from classroom.scales import SCALE_NAMES, ScaleKind
from scoring.feedback import MAX_ESSAY_CHARACTERS, LanguageCode, Task, TypeChoice
from scoring.languages.registry import LANGUAGES
from scoring.task.understanding import understand
from scoring.wording import TEXT_TYPE_NAMES
from ui import access, actions, markup, visit
from ui.forms import Form

_GRADES = range(6, 13)


@dataclass(frozen=True)
class TaskFields:
    prompt: str
    model_answer: str
    source: str
    grade: int
    language: LanguageCode
    text_type: TypeChoice | None

    def task(self) -> Task:
        return make_task(
            self.prompt, self.model_answer, self.source, self.grade, self.language, self.text_type
        )


def task_fields(form: Form, task: Task) -> TaskFields:
    """What is typed in them outlasts a change of page."""
    for field, value in task:
        st.session_state.setdefault(form.key(field), value)
    prompt = st.text_area(
        "Prompt",
        key=form.key("prompt"),
        placeholder="What were the students asked to write?",
        height=110,
        persist_state="session",
    )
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
    read = understand(Task(prompt=prompt[:MAX_ESSAY_CHARACTERS])).text_type or "any"
    text_type = st.selectbox(
        "Type of text",
        list(TEXT_TYPE_NAMES),
        None,
        TEXT_TYPE_NAMES.__getitem__,
        key=form.key("text_type"),
        placeholder=f"As read from the prompt: {TEXT_TYPE_NAMES[read].lower()}",
        persist_state="session",
    )
    with st.expander("Model answer and reading passage (optional)"):
        answer = st.text_area("Model answer", key=form.key("model_answer"), persist_state="session")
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
    return TaskFields(prompt, answer, source, grade, language, text_type)


def class_names(teacher: int, default: Sequence[str], key: str) -> list[str]:
    return st.multiselect(
        "Classes",
        list(dict.fromkeys([*list_classes(teacher).values(), *default])),
        default=default,
        accept_new_options=True,
        placeholder="Choose a class, or type a new one",
        key=f"{key}-{hash(tuple(default))}",  # a class may have been made or renamed since
        persist_state="session",
    )


def scale_kind(current: ScaleKind, key: str) -> ScaleKind:
    kinds = list(SCALE_NAMES)
    return st.selectbox(
        "Scale",
        kinds,
        kinds.index(current),
        SCALE_NAMES.__getitem__,
        key=key,
        persist_state="session",
    )


def delete_for_good(
    label: str, warning: str, delete: Callable[[int], None], about: actions.About = ()
) -> None:
    """`warning` names what will go. `delete` is given the teacher, once they have confirmed."""
    about = ("delete", *(about or [hash(warning)]))
    warning += " This cannot be undone. Earlier backups keep their copy."

    def agree() -> None:
        delete(access.teacher())
        markup.flash("Deleted.")

    ask = partial(actions.confirm, "Delete for good?", warning, "Delete for good", about, agree)
    actions.button(label, about, ask)


def _load_reading(form: Form) -> None:
    """Once for each file: Streamlit can report an old one as changed, over the teacher's edits."""
    file, loaded = visit.value_of(form.key("reading")), form.key("reading-loaded")
    if file and st.session_state.get(loaded) != file.file_id:
        st.session_state[loaded] = file.file_id
        try:
            st.session_state[form.key("source")] = read_document(file.name, file.getvalue())
        except UnreadableFileError as error:
            raise RefusedError(str(error)) from error
