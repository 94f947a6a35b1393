"""Rosters, students' codes, and deleting for good."""

import streamlit as st

from classroom.coursework import intake
from classroom.errors import RefusedError
from classroom.importing import Student, UnreadableFileError, read_roster
from classroom.people import roster
from classroom.people.roster import Pupil
from classroom.web.downloads import Order, address
from classroom.web.site import SITE, student_link
from ui import access, choices, fields, markup, upload


@st.dialog("New class")
@markup.refusals()
def new_class() -> None:
    with st.form("new-class", border=False):
        name = st.text_input("Class name")
        if st.form_submit_button("Make the class", type="primary"):
            choices.choose("roster", roster.add_class(access.teacher(), name))
            st.rerun()


def add_students(class_name: str, pupils: list[Pupil]) -> None:
    visit = st.session_state.get("roster-visit", 0)
    file = st.file_uploader(
        "A roster or gradebook sheet",
        type=("csv", "tsv", "xlsx", "xls", "ods"),
        key=f"roster-{visit}",
    )
    typed = st.text_area("Or names, one on each line", key=f"names-{visit}")
    people = [Student(name=line.strip()) for line in typed.splitlines() if line.strip()]
    try:
        people += read_roster(file.name, file.getvalue()) if file else ()
    except UnreadableFileError as error:
        raise RefusedError(str(error)) from error
    answers = None
    with st.container():
        if people:
            matches = intake.preview(teacher, [class_name], people, None)
            key = str(hash((class_name, *people)))
            answers = upload.place(people, matches, pupils, [class_name], key)
    if st.button("Add to the roster", type="primary"):
        if answers is None:
            raise RefusedError("Say who is who first." if people else "Give some names first.")
        intake.add_students(teacher, class_name, people, answers)
        st.session_state["roster-visit"] = visit + 1
        st.rerun()


def one_student(pupils: list[Pupil]) -> None:
    if not pupils:
        markup.show("plain", "Add some students first.", True)
        return
    chosen = choices.pick("student", "Student", {p.id: choices.pupil_label(p) for p in pupils})
    pupil = next(pupil for pupil in pupils if pupil.id == chosen)
    with st.form(f"student-{pupil.id}", border=False):
        details = Student(
            name=st.text_input("Name", pupil.name),
            student_id=st.text_input("Student id", pupil.student_id),
            email=st.text_input("Email", pupil.email),
        )
        if st.form_submit_button("Save student", type="primary"):
            roster.change_pupil(teacher, pupil.id, details)
            st.rerun()
    if SITE.shared and pupil.code:
        markup.show("plain", f"Private link: {student_link(pupil.code)}")
    with st.container(horizontal=True):
        if SITE.shared and st.button("New code"):
            roster.issue_codes(teacher, [pupil.id])
            st.rerun()
        if pupil.code and st.button("Revoke code"):
            roster.revoke_codes(teacher, [pupil.id])
            st.rerun()
        fields.delete_for_good(
            "Delete this student",
            f"{pupil.name} will go, with every essay and all feedback.",
            lambda teacher: roster.delete_pupil(teacher, pupil.id),
        )


def this_class(class_id: int, class_name: str) -> None:
    name = st.text_input("Name of this class", class_name, key=f"class-{class_id}")
    with st.container(horizontal=True):
        rename = st.button("Rename")
        fields.delete_for_good(
            "Delete this class",
            f"{class_name} will go, with its students, their essays and all feedback.",
            lambda teacher: roster.delete_class(teacher, class_id),
        )
    if rename:
        roster.rename_class(teacher, class_id, name)
        st.rerun()


def codes(class_id: int, pupils: list[Pupil]) -> None:
    without = [pupil.id for pupil in pupils if not pupil.code]
    with st.container(horizontal=True):
        if without and st.button(f"Make {markup.count(len(without), 'code')}", type="primary"):
            roster.issue_codes(teacher, without)
            st.rerun()
        if len(without) < len(pupils):
            st.link_button("Print slips", address("slips", Order(group=class_id)))
            if st.button("Revoke all codes"):
                roster.revoke_codes(teacher, [pupil.id for pupil in pupils])
                st.rerun()


teacher = access.teacher()
classes = roster.list_classes(teacher)
with st.container(horizontal=True, vertical_alignment="center"):
    class_id = choices.chosen("roster", classes, max(classes)) if classes else 0
    markup.heading("Classes", classes.get(class_id, ""))
    if classes:
        choices.pick("roster", "Class", classes)
    if st.button("New class"):
        new_class()
markup.show_flashes()
if not classes:
    markup.show("empty", "No classes yet", "Your first upload makes one, or you can start here.")
    st.stop()

pupils = roster.list_pupils(teacher, [class_id])
left, right = st.columns([3, 2], gap="large")
with left:
    if pupils:
        if SITE.shared:
            codes(class_id, pupils)
        headers = ["Student", "Student id", "Email", "Code"][: 3 + SITE.shared]
        rows = [(p.name, p.student_id, p.email, p.code)[: len(headers)] for p in pupils]
        markup.show("table", "Roster", headers, rows)
    else:
        markup.show("empty", "No students yet", "Add a roster to see who has not handed in.")
adding, editing, managing = right.tabs(["Add students", "One student", "This class"])
with adding, markup.refusals():
    add_students(classes[class_id], pupils)
with editing, markup.refusals():
    one_student(pupils)
with managing, markup.refusals():
    this_class(class_id, classes[class_id])
