"""Sets an assignment and brings its essays in."""

import streamlit as st

from classroom.coursework import intake
from classroom.errors import RefusedError
from classroom.importing import FILE_TYPES, Submission
from classroom.importing.limits import MAX_ESSAYS
from classroom.marking.assignments import Assignment, Setup, find_assignment, get_assignment
from classroom.people.roster import list_classes, list_pupils
from classroom.scales import Scale
from classroom.storage.records import Rubric
from classroom.web.site import SITE
from scoring.feedback import MAX_ESSAY_WORDS, Task
from ui import access, choices, fields, markup, upload

_FIRST_CLASS = "My class"


def new_assignment() -> Setup | RefusedError:
    typed = fields.task_fields("new", Task(prompt=""))
    with st.expander("Title and scale (optional)"):
        title = st.text_input(
            "Title", placeholder="The start of the prompt", key="new-title", persist_state="session"
        )
        kind = fields.scale_kind("six", "new-scale")
    try:
        return Setup(task=typed.task(), title=title, rubric=Rubric(scale=Scale(kind=kind)))
    except RefusedError as error:
        return error


def usual_classes(teacher: int, assignment: Assignment | None) -> list[str]:
    """With several classes there is no safe guess, so the teacher chooses."""
    classes = (assignment and assignment.classes) or list_classes(teacher)
    names = [name for name in classes.values() if name != intake.SAMPLE_CLASS]
    return names if len(names) == 1 else [] if names else [_FIRST_CLASS]


def essays_given(visit: int, *, offer_prompt: bool) -> tuple[list[Submission], str]:
    """Also a key that changes whenever the essays do."""
    ways = ["Upload files", "Paste one essay"]
    way = st.segmented_control(
        "How",
        ways,
        default=ways[0],
        required=True,
        label_visibility="collapsed",
        key="way",
        persist_state="session",
    )
    if way == ways[1]:
        name = st.text_input("Student’s name (optional)", key=f"name-{visit}").strip()
        text = st.text_area("Essay", height=220, key=f"pasted-{visit}", persist_state="session")
        essay = Submission(name=name, text=text, origin="Pasted", named=bool(name))
        return [essay] if text.strip() else [], f"{visit}-{name}"
    files = st.file_uploader(
        "A class sheet, a Canvas, Moodle or Google Classroom zip, or one file for each essay",
        type=FILE_TYPES,
        accept_multiple_files=True,
        key=f"files-{visit}",
    )
    if not files:
        limits = f"Up to {MAX_ESSAYS:,} essays at a time, and {MAX_ESSAY_WORDS:,} words an essay."
        markup.show("plain", limits, True)
    found = upload.read_upload(files) if files else None
    if found is None:
        return [], ""
    if offer_prompt and found.suggested_prompt and not st.session_state["new-prompt"].strip():
        markup.notice(f"The file’s question is: {found.suggested_prompt}")
        prompt = {"new-prompt": found.suggested_prompt}
        st.button("Use it as the prompt", on_click=lambda: st.session_state.update(prompt))
    return list(found.essays), f"{visit}-{hash(found.essays)}"


def finish(tally: intake.Tally) -> None:
    parts = [
        f"{markup.count(tally.new, 'essay')} saved." * bool(tally.new),
        f"{markup.count(tally.revised, 'changed essay')} saved as new drafts."
        * bool(tally.revised),
        f"{tally.unchanged:,} already here." * bool(tally.unchanged),
    ]
    markup.flash(" ".join(filter(None, parts)) or "The assignment is saved.")
    st.session_state["visit"] = st.session_state.get("visit", 0) + 1
    st.session_state.pop("upload", None)
    if tally.only_draft:  # the prompt stays filled in, ready for the next essay
        choices.go("review", assignment=tally.assignment_id, draft=tally.only_draft)
    for key in [key for key in st.session_state if str(key).startswith("new-")]:
        del st.session_state[key]
    choices.go("results", assignment=tally.assignment_id)


teacher = access.teacher()
adding = st.query_params.get("add", "")
assignment = (
    get_assignment(teacher, int(adding)) if adding.isdecimal() and len(adding) < 10 else None
)
with st.container(horizontal=True, vertical_alignment="center"):
    where = "Essays stay on this server." if SITE.shared else "No essay leaves this computer."
    if assignment:
        markup.heading("Add essays", assignment.title)
    else:
        markup.heading("Grade essays", f"Draft feedback that shows its reasons. {where}")
        if st.button("Try a sample class"):
            finish(intake.bring_in_sample(teacher))
markup.show_flashes()

left, right = st.columns([2, 3], gap="large")
with left:
    st.header("1. The assignment", anchor=False)
    target: int | Setup | RefusedError
    if assignment:
        markup.show("plain", assignment.task.prompt)
        target = assignment.id
    else:
        target = new_assignment()
with right:
    st.header("2. The essays", anchor=False)
    visit = st.session_state.get("visit", 0)
    essays, key = essays_given(visit, offer_prompt=assignment is None)
    names = fields.class_names(teacher, usual_classes(teacher, assignment), f"classes-{visit}")
    joins = find_assignment(teacher, target) if isinstance(target, Setup) else assignment
    answers: intake.Choices | None = {}
    with st.container():
        if joins and not assignment:
            markup.notice(
                f"You have set this prompt before, so these essays join “{joins.title}”. "
                "Give a new title to keep them apart."
            )
        if essays and names:
            matches = intake.preview(teacher, names, essays, joins.id if joins else None)
            class_ids = [number for number, name in list_classes(teacher).items() if name in names]
            pupils = list_pupils(teacher, class_ids)
            answers = upload.place(essays, matches, pupils, names, f"{key}-{hash(tuple(names))}")
    with st.container(horizontal=True):
        label = f"Score {len(essays):,} essays" if len(essays) > 1 else "Score"
        score = st.button(label, type="primary", key="score")
        save = not (essays or assignment) and st.button("Save without essays", type="tertiary")
    with markup.refusals():
        if score or save:
            if isinstance(target, RefusedError):
                raise target
            if score and not essays:
                raise RefusedError("Upload or paste an essay first.")
            if answers is None:
                raise RefusedError("Say who each essay belongs to first.")
            finish(intake.bring_in(teacher, target, names, essays, answers))
    markup.show("limits")
