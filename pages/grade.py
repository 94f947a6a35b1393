"""Sets an assignment and brings its essays in."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from classroom.coursework import intake
from classroom.errors import RefusedError
from classroom.importing import FILE_TYPES, ClassSet, Submission
from classroom.importing.limits import MAX_ESSAYS
from classroom.marking import criteria
from classroom.marking.assignments import (
    Assignment,
    Setup,
    find_assignment,
    get_assignment,
    make_task,
    with_prompt_of,
)
from classroom.marking.quizzes import QuizSetup
from classroom.people.enrolling import Choices
from classroom.people.roster import list_classes, list_pupils
from classroom.scales import Scale
from classroom.storage.records import Rubric
from classroom.web.site import SITE
from scoring.feedback import MAX_ESSAY_WORDS, Task
from ui import (
    access,
    actions,
    choices,
    fields,
    forms,
    markup,
    placing,
    quiz_form,
    rubric_picker,
    safeguarding,
    task_form,
    upload,
    visit,
)

_SEPARATE = 0
_IN_PLAIN_SIGHT = {"prompt", "grade", "language", "text_type", "words"}


def new_assignment() -> Setup | RefusedError:
    typed = task_form.task_fields(form, Task(**{"prompt": "", **form.start}))
    task: Task | RefusedError
    try:
        task = make_task(**typed)
    except RefusedError as error:
        task = error
    with st.expander("Title and scale (optional)"):
        title = st.text_input(
            "Title",
            placeholder="The start of the prompt",
            key=form.key("title"),
            persist_state="session",
        )
        kind, out_of = fields.scale_fields(form, "six", Scale().out_of)
    scheme = rubric_picker.for_new(form.key("rubric"), task if isinstance(task, Task) else None)
    rubric = Rubric(scale=Scale(kind=kind, out_of=out_of), scheme=scheme)
    return Setup(task=task, title=title, rubric=rubric) if isinstance(task, Task) else task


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


def essays_given(adding_to: Assignment | None) -> tuple[ClassSet, str]:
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
        return ClassSet(essays=(essay,) if text.strip() else ()), str(hash(name))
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
        typed = visit.value_of(form.key("prompt"), form.start.get("prompt", "")).strip()
        found = upload.read_upload(files, adding_to, typed) if files else None
        if found is None:
            return ClassSet(), ""
        if found.suggested_prompt and not (adding_to or typed or found.has_answers):
            markup.notice(f"The file’s question is: {found.suggested_prompt}")
            prompt = {form.key("prompt"): found.suggested_prompt}
            use = partial(st.session_state.update, prompt)
            actions.button("Use it as the prompt", ("use-prompt", form.id), use)
    return found, str(hash(tuple((e.name, e.origin, e.row) for e in found.essays)))


def show_results(tally: intake.Tally, noun: str = "essay") -> None:
    parts = [
        f"{markup.count(tally.new, noun)} saved." * bool(tally.new),
        f"{markup.count(tally.revised, f'changed {noun}')} saved, each as a new draft."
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
        markup.heading("Add essays", assignment.whole_title)
    else:
        markup.heading("Grade essays", f"Draft feedback that shows its reasons. {where}")
        form.button("Try a sample class", "sample")
markup.show_flashes()
safeguarding.draw_list()

left, right = st.columns([2, 3], gap="large")
with right:  # first, because a sheet of several questions changes the other column
    st.header("2. The essays", anchor=False)
    given, whose = essays_given(assignment)
essays, noun = given.essays, "answer" if given.has_answers else "essay"
with left:
    st.header("1. The assignment", anchor=False)
    target: int | Setup | QuizSetup | RefusedError
    setup = None
    if assignment:
        if assignment.quiz and given.has_answers:
            for number, asked in enumerate(assignment.quiz.questions.values(), start=1):
                markup.show("plain", f"{number}. {asked}")
        else:
            which = f"Question {assignment.number}: " if assignment.quiz else ""
            markup.show("plain", which + assignment.task.prompt)
        target = assignment.id
    elif given.has_answers:
        target = quiz_form.new_quiz(form, given.questions, PurePath(essays[0].origin).stem)
    else:
        target = new_assignment()
        if isinstance(target, Setup):
            setup, target = target, new_or_earlier(target)
            if isinstance(target, int) and setup.rubric.scheme:
                markup.notice("That assignment will be marked by the rubric chosen here.")
with right:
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
        if setup and setup.rubric.scheme:
            criteria.set_scheme(teacher, tally.assignment_id, setup.rubric.scheme)
        # After one essay the prompt stays, ready for the next. Nothing that is folded away does.
        ready = setup.task.model_dump(include=_IN_PLAIN_SIGHT) if setup and tally.only_draft else {}
        form.restart(**ready)
        upload.forget()
        show_results(tally, noun)
with forms.pinned(form):
    with st.container(width="content"):
        if not (essays or assignment):
            form.button("Save without essays", "save", type="tertiary")
    many = sum(len(essay.answers) or 1 for essay in essays)
    form.button(f"Score {many:,} {noun}s" if many > 1 else "Score", "score", type="primary")
