"""The dialogs that mend who is who. Each is opened from an action."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from classroom.coursework import moving
from classroom.errors import RefusedError
from classroom.marking.assignments import get_assignment
from classroom.marking.markbook import Work
from classroom.people.roster import Pupil, list_classes, list_pupils
from ui import access, actions, choices, markup, visit


def ask_to_move_essay(assignment_id: int, work: Work) -> None:
    teacher, key = access.teacher(), f"move-{work.id}-{actions.fresh_id()}"
    assignment = get_assignment(teacher, assignment_id)
    others = _by_label(list_pupils(teacher, assignment.classes), work.pupil)

    def move() -> None:
        typed = visit.value_of(f"{key}-to")
        if not typed:
            raise RefusedError("Choose a student, or type a new name.")
        target = others[typed].id if typed in others else typed.strip()
        keep, whole = (bool(visit.value_of(f"{key}-{box}")) for box in ("keep", "whole"))
        moving.move_essay(
            access.teacher(), work.id, work.pupil.id, target, keep_release=keep, whole_quiz=whole
        )
        actions.close()
        again = " Release it again when it is ready." * bool(work.release and not keep)
        markup.flash(f"Moved from {work.pupil.name} to {typed}.{again}")

    def draw() -> None:
        markup.show(
            "plain",
            f"Draft {work.number} is filed under {work.pupil.name}, who will no longer see it. "
            "Your marks and comments go with it.",
        )
        st.selectbox(
            "Whose is it?",
            list(others),
            None,
            key=f"{key}-to",
            placeholder="Choose a student, or type a new name",
            accept_new_options=True,
        )
        if assignment.quiz:
            st.checkbox("Move their answers to the other questions too", True, key=f"{key}-whole")
        if work.release:
            st.checkbox("Keep it released, so that they see it at once", key=f"{key}-keep")
        _buttons("Move the essay", key, move)

    actions.ask("Move to another student", draw)


def ask_to_merge(pupil: Pupil) -> None:
    teacher, key = access.teacher(), f"merge-{pupil.id}-{actions.fresh_id()}"
    others = _by_label(list_pupils(teacher, list_classes(teacher)), pupil)

    def merge(kept: Pupil) -> None:
        moving.merge_students(access.teacher(), pupil.id, kept.id)
        actions.close()
        choices.choose("student", kept.id)
        markup.flash(f"{pupil.name} is merged into {kept.name}.")

    def draw() -> None:
        markup.show("plain", f"{choices.pupil_label(pupil)} is the same person as:")
        label = st.selectbox(
            "Student to keep", list(others), None, key=key, placeholder="Choose a student"
        )
        if label:
            kept = others[label]
            markup.notice(
                f"{kept.name} gets every essay, mark, comment and unsent text, and sees all that "
                f"you released. The entry “{pupil.name}” goes. This cannot be undone.",
                "warning",
            )
            _say_what_follows(pupil, kept.class_id, kept.class_name)
            _buttons("Merge them", f"{key}-{kept.id}", partial(merge, kept))

    actions.ask("Merge two students", draw)


def ask_to_move_student(pupil: Pupil) -> None:
    key = f"transfer-{pupil.id}-{actions.fresh_id()}"
    others = {n: name for n, name in list_classes(access.teacher()).items() if n != pupil.class_id}

    def move(class_id: int) -> None:
        moving.move_student(access.teacher(), pupil.id, class_id)
        actions.close()
        markup.flash(f"{pupil.name} is now in {others[class_id]}.")

    def draw() -> None:
        markup.show("plain", f"{choices.pupil_label(pupil)} keeps their essays and their code.")
        class_id = st.selectbox(
            "New class",
            list(others),
            None,
            others.__getitem__,
            key=key,
            placeholder="Choose a class",
        )
        if class_id:
            _say_what_follows(pupil, class_id, others[class_id])
            _buttons("Move the student", f"{key}-{class_id}", partial(move, class_id))

    actions.ask("Move to another class", draw)


def _by_label(pupils: list[Pupil], but: Pupil) -> dict[str, Pupil]:
    others = {pupil.id: pupil for pupil in pupils if pupil.id != but.id}
    labels = {n: f"{choices.pupil_label(pupil)}, {pupil.class_name}" for n, pupil in others.items()}
    return {label: others[n] for n, label in markup.distinct(labels).items()}


def _say_what_follows(pupil: Pupil, class_id: int, class_name: str) -> None:
    if titles := moving.assignments_that_follow(access.teacher(), pupil.id, class_id):
        listed = ", ".join(f"“{title}”" for title in titles)
        markup.notice(f"So that this work stays in view, {class_name} will also be set {listed}.")


def _buttons(label: str, key: str, do: Callable[[], None]) -> None:
    with st.container(horizontal=True):
        actions.button(label, ("confirm", key), do, type="primary")
        actions.button("Cancel", ("cancel", key), actions.close)
