"""Sets an assignment and brings its essays in."""

from functools import partial

import streamlit as st

from classroom.coursework import intake
from classroom.errors import RefusedError
from classroom.importing import FILE_TYPES, Submission
from classroom.importing.limits import MAX_ESSAYS
from classroom.marking.assignments import Setup, find_assignment, get_assignment, with_prompt_of
from classroom.people.enrolling import Choices
from classroom.people.roster import list_classes, list_pupils
from classroom.scales import Scale
from classroom.storage.records import Rubric
from classroom.web.site import SITE
from scoring.feedback import MAX_ESSAY_WORDS, Task
from ui import access, actions, choices, fields, forms, markup, placing, safeguarding, upload, visit

_SEPARATE = 0
_IN_PLAIN_SIGHT = {"prompt", "grade", "language", "text_type"}


def new_assignment() -> Setup | RefusedError:
    typed = fields.task_fields(form, Task(**{"prompt": "", **form.start}))
    with st.expander("Title and scale (optional)"):
        title = st.text_input(
            "Title",
            placeholder="The start of the prompt",
            key=form.key("title"),
            persist_state="session",
        )
        kind = fields.scale_kind("six", form.key("scale"))
    try:
        return Setup(task=typed.task(), title=title, rubric=Rubric(scale=Scale(kind=kind)))
    except RefusedError as error:
        return error


def new_or_earlier(setup: Setup) -> int | Setup | RefusedError:
    """The same task joins its assignment. The same prompt with other settings is a question."""
    if same := find_assignment(teacher, setup):
        markup.notice(
            f"You have set this prompt before, so these essays join “{same.title}”. "
            "Give a new title to keep them apart."
        )
        return same.id
    earlier = with_prompt_of(teacher, setup)
    if not earlier:
        return setup
    markup.notice("You have set this prompt before, with other settings.", "warning")
    options = {
        number: f"Add to “{title}”, which has {difference}"
        for number, (title, difference) in earlier.items()
    }
    labels = markup.distinct(options | {_SEPARATE: "Make a separate assignment"})
    answer = st.selectbox(
        "Where do these essays go?",
        list(labels),
        None,
        labels.__getitem__,
        key=form.key(f"joins-{hash(tuple(labels.items()))}"),
        placeholder="Choose an assignment",
    )
    if answer is None:
        return RefusedError("You have set this prompt before. Choose where these essays go.")
    return setup if answer == _SEPARATE else answer


def essays_given(*, offer_prompt: bool) -> tuple[list[Submission], str]:
    """Also a key that changes whenever they may be somebody else's."""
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
        name = st.text_input(
            "Student’s name (optional)", key=form.key("name"), persist_state="session"
        ).strip()
        text = st.text_area("Essay", height=220, key=form.key("pasted"), persist_state="session")
        essay = Submission(name=name, text=text, origin="Pasted", named=bool(name))
        return [essay] if text.strip() else [], str(hash(name))
    files = st.file_uploader(
        "A class sheet, a zip from Canvas, Moodle, Teams or Classroom, or one file for each essay",
        type=FILE_TYPES,
        accept_multiple_files=True,
        key=form.key("files"),
    )
    with st.container():
        if not files:
            limits = (
                f"Up to {MAX_ESSAYS:,} essays at a time, and {MAX_ESSAY_WORDS:,} words an essay."
            )
            markup.show("plain", limits, True)
        found = upload.read_upload(files) if files else None
        if found is None:
            return [], ""
        if (
            offer_prompt
            and found.suggested_prompt
            and not visit.value_of(form.key("prompt")).strip()
        ):
            markup.notice(f"The file’s question is: {found.suggested_prompt}")
            prompt = {form.key("prompt"): found.suggested_prompt}
            use = partial(st.session_state.update, prompt)
            actions.button("Use it as the prompt", ("use-prompt", form.id), use)
    return list(found.essays), str(hash(tuple((e.name, e.origin, e.row) for e in found.essays)))


def show_results(tally: intake.Tally) -> None:
    parts = [
        f"{markup.count(tally.new, 'essay')} saved." * bool(tally.new),
        f"{markup.count(tally.revised, 'changed essay')} saved as new drafts."
        * bool(tally.revised),
        f"{tally.unchanged:,} already here." * bool(tally.unchanged),
        f"{markup.count(tally.blank, 'blank')} passed over." * bool(tally.blank),
        f"{markup.count(tally.marked, 'mark')} added." * bool(tally.marked),
    ]
    markup.flash(" ".join(filter(None, parts)) or "The assignment is saved.")
    if tally.only_draft:
        choices.go("review", assignment=tally.assignment_id, draft=tally.only_draft)
    choices.go("results", assignment=tally.assignment_id)


teacher = access.teacher()
adding = st.query_params.get("add", "")
assignment = (
    get_assignment(teacher, int(adding)) if adding.isdecimal() and len(adding) < 10 else None
)
form = forms.form_for("grade", assignment.id if assignment else "new")
with st.container(horizontal=True, vertical_alignment="center"):
    where = "Essays stay on this server." if SITE.shared else "No essay leaves this computer."
    if assignment:
        markup.heading("Add essays", assignment.title)
    else:
        markup.heading("Grade essays", f"Draft feedback that shows its reasons. {where}")
        form.button("Try a sample class", "sample")
markup.show_flashes()
safeguarding.draw_list()

left, right = st.columns([2, 3], gap="large")
with left:
    st.header("1. The assignment", anchor=False)
    target: int | Setup | RefusedError
    setup = None
    if assignment:
        markup.show("plain", assignment.task.prompt)
        target = assignment.id
    else:
        target = new_assignment()
        if isinstance(target, Setup):
            setup, target = target, new_or_earlier(target)
with right:
    st.header("2. The essays", anchor=False)
    essays, whose = essays_given(offer_prompt=assignment is None)
    usual = list(assignment.classes.values()) if assignment else []
    names = fields.class_names(teacher, usual or intake.usual_classes(teacher), form.key("classes"))
    answers: Choices | None = {}
    with st.container():
        if essays and names:
            joins = target if isinstance(target, int) else None
            preview = intake.preview(teacher, names, essays, joins)
            class_ids = [number for number, name in list_classes(teacher).items() if name in names]
            answers = placing.place(
                preview, list_pupils(teacher, class_ids), names, form.key(whose)
            )
    markup.show("limits")

form.clear_refusal_on_change(repr(target), names, len(essays), answers)
with form.answering() as pressed:
    if pressed == "sample":
        show_results(intake.bring_in_sample(teacher))
    elif pressed:
        if isinstance(target, RefusedError):
            raise target
        if pressed == "score" and not essays:
            raise RefusedError("Upload or paste an essay first.")
        if answers is None:
            raise RefusedError("Say who each essay belongs to first.")
        tally = intake.bring_in(teacher, target, names, essays, answers)
        # After one essay the prompt stays, ready for the next. Nothing that is folded away does.
        ready = setup.task.model_dump(include=_IN_PLAIN_SIGHT) if setup and tally.only_draft else {}
        form.restart(**ready)
        upload.forget()
        show_results(tally)
with forms.pinned(form):
    with st.container(width="content"):
        if not (essays or assignment):
            form.button("Save without essays", "save", type="tertiary")
    form.button(
        f"Score {len(essays):,} essays" if len(essays) > 1 else "Score", "score", type="primary"
    )
