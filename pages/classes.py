"""Rosters, students' codes, mending who is who, and deleting for good."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from classroom.coursework import intake, word_list
from classroom.errors import RefusedError
from classroom.importing import Student, UnreadableFileError, read_pasted_roster, read_roster
from classroom.people import roster
from classroom.people.roster import Pupil
from classroom.web.downloads import Order, address
from classroom.web.site import SITE, student_link
from ui import access, actions, choices, fields, forms, markup, moving, placing, visit

_DETAILS = {"name": "Name", "student_id": "Student id", "email": "Email", "canvas_id": "Canvas id"}


def ask_for_a_class() -> None:
    key = f"new-class-{actions.fresh_id()}"

    def make() -> None:
        choices.choose("roster", roster.add_class(access.teacher(), visit.value_of(key)))
        actions.close()

    def draw() -> None:
        with st.form(f"{key}-form", border=False):
            st.text_input("Class name", key=key)
            st.form_submit_button(
                "Make the class", type="primary", on_click=lambda: actions.run(make)
            )

    actions.ask("New class", draw)


def add_students(class_id: int, class_name: str, pupils: list[Pupil]) -> None:
    form = forms.form_for("roster", class_id)
    file = st.file_uploader(
        "A roster or gradebook sheet",
        type=("csv", "tsv", "txt", "xlsx", "xls", "ods"),
        key=form.key("roster"),
    )
    typed = st.text_area(
        "Or students, one on each line",
        key=form.key("names"),
        placeholder="A name, with an id and an email if you have them",
        persist_state="session",
    )
    # Above the preview, which would otherwise move it in the middle of a click.
    form.button("Add to the roster", "add", type="primary")
    refusal = st.container()
    people, answers = [], None
    with refusal, markup.refusals():
        try:
            people = [
                *read_pasted_roster(typed),
                *(read_roster(file.name, file.getvalue()) if file else ()),
            ]
        except UnreadableFileError as error:
            form.pressed = None
            raise RefusedError(str(error)) from error
    if people:
        preview = intake.preview(teacher, [class_name], people, None)
        answers = placing.place(preview, pupils, [class_name], form.key(str(hash(tuple(people)))))
    form.clear_refusal_on_change(people, answers)
    with form.answering() as pressed:
        if pressed:
            if answers is None:
                raise RefusedError("Say who is who first." if people else "Give some names first.")
            intake.add_students(teacher, class_id, people, answers)
            form.restart()
            st.rerun()
    if form.refusal:
        with refusal:
            markup.notice(str(form.refusal), "problem")


def one_student(pupils: list[Pupil], *, has_other_classes: bool) -> None:
    if not pupils:
        markup.show("plain", "Add some students first.", True)
        return
    chosen = choices.pick("student", "Student", {p.id: choices.pupil_label(p) for p in pupils})
    pupil = next(pupil for pupil in pupils if pupil.id == chosen)
    for detail, label in _DETAILS.items():
        if detail != "canvas_id" or pupil.canvas_id:
            save = partial(change_detail, pupil.id, detail)
            actions.text(label, ("student", pupil.id, detail), getattr(pupil, detail), save)
    learning = as_teacher(roster.set_learning_english, pupil.id)
    actions.toggle("Learning English", ("learning", pupil.id), pupil.learning_english, learning)
    note = (
        "A student who is learning English gets feedback in plainer words. "
        "Each change is saved as you leave its box."
    )
    markup.show("plain", note, True)
    if SITE.shared and pupil.code:
        markup.show("plain", f"Private link: {student_link(pupil.code)}")
    with st.container(horizontal=True):
        if SITE.shared:
            renew = as_teacher(roster.issue_codes, [pupil.id], pupil.code)
            actions.button("New code", ("new-code", pupil.id), renew)
        if pupil.code:
            revoke = as_teacher(roster.revoke_codes, [pupil.id])
            actions.button("Revoke code", ("revoke", pupil.id), revoke)
        if has_other_classes:
            move = partial(moving.ask_to_move_student, pupil)
            actions.button("Move to another class", ("transfer", pupil.id), move)
        if has_other_classes or len(pupils) > 1:
            merge = partial(moving.ask_to_merge, pupil)
            actions.button("Merge with another student", ("merge", pupil.id), merge)
        fields.delete_for_good(
            "Delete this student",
            f"{choices.pupil_label(pupil)} will go, with every essay and all feedback.",
            partial(roster.delete_pupil, pupil_id=pupil.id),
            about=("student", pupil.id),
        )


def change_detail(pupil_id: int, detail: str, typed: str, was: str) -> None:
    roster.change_pupil(access.teacher(), pupil_id, Student(**{detail: typed}), was)


def this_class(class_id: int, class_name: str) -> None:
    rename = as_teacher(roster.rename_class, class_id)
    actions.text("Name of this class", ("class", class_id), class_name, rename)
    actions.text(
        "Word list",
        ("word-list", class_id),
        ", ".join(word_list.list_words(teacher, class_id)),
        as_teacher(word_list.rewrite_words, class_id),
        lines=True,
        placeholder="Subject words, names and words from home, such as agoge or jollof",
    )
    note = "These words are never corrected. Essays that use one are scored again."
    markup.show("plain", note, True)
    fields.delete_for_good(
        "Delete this class",
        f"{class_name} will go, with its students, their essays and all feedback.",
        partial(roster.delete_class, class_id=class_id),
        about=("class", class_id),
    )


def codes(class_id: int, class_name: str, pupils: list[Pupil]) -> None:
    without = [pupil.id for pupil in pupils if not pupil.code]
    with st.container(horizontal=True):
        if without:
            label = f"Make {markup.count(len(without), 'code')}"
            make = as_teacher(roster.issue_codes, without, "")
            actions.button(label, ("make-codes", class_id), make, type="primary")
        if len(without) < len(pupils):
            st.link_button("Print slips", address("slips", Order(group=class_id)))
            about = ("revoke-all", class_id)
            warning = f"Nobody in {class_name} can sign in until you make and hand out new codes."
            revoke = as_teacher(roster.revoke_codes, [pupil.id for pupil in pupils])
            ask = partial(
                actions.confirm, "Revoke all codes?", warning, "Revoke them", about, revoke
            )
            actions.button("Revoke all codes", about, ask)


def as_teacher(change: Callable[..., object], *bound: object) -> Callable[..., object]:
    """Who is signed in is asked when the action arrives, not when its button is drawn."""
    return lambda *given: change(access.teacher(), *bound, *given)


teacher = access.teacher()
classes = roster.list_classes(teacher)
with st.container(horizontal=True, vertical_alignment="center"):
    class_id = choices.chosen("roster", classes, max(classes)) if classes else 0
    markup.heading("Classes", classes.get(class_id, ""))
    if classes:
        choices.pick("roster", "Class", classes)
    actions.button("New class", ("new-class",), ask_for_a_class)
markup.show_flashes()
if not classes:
    markup.show("empty", "No classes yet", "Your first upload makes one, or you can start here.")
    st.stop()

pupils = roster.list_pupils(teacher, [class_id])
left, right = st.columns([3, 2], gap="large")
with left:
    if pupils:
        if SITE.shared:
            codes(class_id, classes[class_id], pupils)
        markup.show("roster", pupils, SITE.shared)
    else:
        markup.show("empty", "No students yet", "Add a roster to see who has not handed in.")
adding, editing, managing = right.tabs(["Add students", "One student", "This class"])
with adding, markup.refusals():
    add_students(class_id, classes[class_id], pupils)
with editing, markup.refusals():
    one_student(pupils, has_other_classes=len(classes) > 1)
with managing, markup.refusals():
    this_class(class_id, classes[class_id])
