"""Which assignment, class and essay are open. The address holds them, so a refresh keeps them."""

import math
from collections.abc import Collection, Mapping
from functools import partial
from typing import NoReturn, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from classroom.marking.assignments import (
    Assignment,
    get_assignment,
    list_assignments,
    list_questions,
)
from classroom.marking.markbook import Markbook, open_markbook
from classroom.people.roster import Pupil
from scoring.text.words import opening_of
from ui import access, actions, markup, visit

_ALL_CLASSES = 0
Row = TypeVar("Row")


def chosen(name: str, options: Collection[int], default: int | None = None) -> int:
    """From earlier in this visit, else from the address, else the default or the first option.

    A quick second click still carries the old address, so it wins only after Back or Forward.
    """
    wanted = [visit.current().chosen.get(name), st.query_params.get(name), default]
    if (run := get_script_run_ctx()) and run.is_history_navigation:
        wanted.insert(0, st.query_params.get(name))
    known = {str(option): option for option in options}
    value = next((known[str(w)] for w in wanted if str(w) in known), next(iter(options)))
    choose(name, value)
    if st.query_params.get(name, "0") != str(value):
        st.query_params[name] = str(value)
    return value


def choose(name: str, value: int) -> None:
    visit.current().chosen[name] = value


def picker(name: str, label: str, options: Mapping[int, str], value: int) -> None:
    about, save = ("picker", label), partial(choose, name)
    actions.select(label, about, options, value, save, label_visibility="collapsed", width=260)


def pick(name: str, label: str, options: Mapping[int, str]) -> int:
    """Draws a picker only if there is something to choose."""
    value = chosen(name, options)
    if len(options) > 1:
        picker(name, label, options, value)
    return value


def one_page(rows: list[Row], size: int, key: str | None = None) -> list[Row]:
    """Draws page numbers only if there is more than one page."""
    page = st.pagination(math.ceil(len(rows) / size), key=key) if len(rows) > size else 1
    return rows[(page - 1) * size : page * size]


def go(page: str, **values: int) -> NoReturn:
    if "assignment" in values:
        values["class"] = _ALL_CLASSES
    visit.current().chosen.update(values)
    st.switch_page(f"pages/{page}.py")


def review(draft_id: str) -> NoReturn:
    go("review", draft=int(draft_id))


def singled_out(name: str, draft_id: int) -> str | None:
    """Which part of this essay's feedback is chosen. Each essay opens with none."""
    parts = visit.current().singled_out
    if name in parts and parts[name][0] != draft_id:
        del parts[name]
    return parts[name][1] if name in parts else None


def single_out(name: str, draft_id: int, part: str) -> None:
    visit.current().singled_out[name] = draft_id, part


def pupil_label(pupil: Pupil) -> str:
    return f"{pupil.name} ({pupil.detail})" if pupil.detail not in ("", pupil.name) else pupil.name


def assignment_titles(teacher: int, page: str) -> dict[int, str]:
    """With each question of a quiz. Ends the page with a way forward if there are none."""
    titles = list_questions(teacher)
    if not titles:
        markup.heading(page)
        markup.show("empty", "No essays yet", "Bring in a class, or try the sample class.")
        if st.button("Grade essays", type="primary"):
            go("grade")
        st.stop()
    return titles


def pick_question(assignment: Assignment, pupil: Pupil | None = None) -> None:
    """Draws a picker only for a quiz. The other question opens on this student's answer."""

    def turn_to(question: int) -> None:
        choose("assignment", question)
        if pupil and (drafts := open_markbook(access.teacher(), question).drafts.get(pupil.id)):
            choose("draft", drafts[-1].id)

    if quiz := assignment.quiz:
        labels = {
            key: opening_of(f"Q{number}. {prompt[:200]}", 60)
            for number, (key, prompt) in enumerate(quiz.questions.items(), start=1)
        }
        looks = {"label_visibility": "collapsed", "width": 220}
        actions.select("Question", ("picker", "Question"), labels, assignment.id, turn_to, **looks)


def open_page(teacher: int, page: str, *, by_class: bool = True) -> tuple[Markbook, int | None]:
    """The heading and pickers of a page about one assignment. Gives the chosen class, if any."""
    assignment = get_assignment(teacher, chosen("assignment", assignment_titles(teacher, page)))
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.heading(page, assignment.title)
        if len(titles := list_assignments(teacher)) > 1:
            listed = next(iter(assignment.quiz.questions)) if assignment.quiz else assignment.id
            picker("assignment", "Assignment", titles, listed)
        pick_question(assignment)
        class_id = _ALL_CLASSES
        if by_class and len(assignment.classes) > 1:
            class_id = pick("class", "Class", {_ALL_CLASSES: "All classes"} | assignment.classes)
    markup.show_flashes()
    return open_markbook(teacher, assignment.id, class_id or None), class_id or None
