"""One assignment's task, scale and weights, which one button saves."""

from functools import partial

import streamlit as st

from classroom.coursework.options import Options, changes_in, options_of, save_options
from classroom.errors import ChangedElsewhereError
from classroom.marking import assignments, quizzes
from scoring.feedback import CATEGORIES, TRAITS, Task
from scoring.wording import CATEGORY_NAMES, TRAIT_NAMES
from ui import access, choices, fields, forms, markup, rubric_picker, task_form

_TABLE_COLUMNS = {
    "score": st.column_config.NumberColumn("From this score on 1–6", required=True),
    "percent": st.column_config.NumberColumn("Percent", required=True),
    "letter": st.column_config.TextColumn("Letter", required=True),
}


def marking_fields(was: Options) -> Options:
    st.header("Marking", anchor=False)
    if not assignment.quiz:
        rubric_picker.for_assignment(assignment)
    scale = points_field(was) if assignment.quiz else scale_fields(was)
    weights = {} if assignment.rubric.scheme else weight_fields(was)
    hidden = st.multiselect(
        "Highlights to dismiss in every essay",
        CATEGORIES,
        was["hidden_kinds"],
        CATEGORY_NAMES.__getitem__,
        key=form.key("hidden"),
        placeholder="None",
        persist_state="session",
    )
    return {
        **scale,
        "hidden_kinds": sorted(hidden),
        **weights,
    }


def weight_fields(was: Options) -> Options:
    markup.show("plain", "How much each trait counts. A weight of 0 leaves the trait out.", True)
    with st.container(horizontal=True):
        return {
            str(trait): st.number_input(
                TRAIT_NAMES[trait],
                min_value=0,
                max_value=100,
                value=was[trait],
                step=5,
                key=form.key(trait),
                width=170,
                persist_state="session",
            )
            for trait in TRAITS
        }


def points_field(was: Options) -> Options:
    """A quiz's questions are all in points, so that they add up."""
    return {
        "out_of": fields.points("Points for this question", was["out_of"], form.key("out_of"), 200)
    }


def scale_fields(was: Options) -> Options:
    kind, out_of = fields.scale_fields(form, was["scale"], was["out_of"])
    with st.expander(
        "The table behind percents and letters", expanded=kind in ("percent", "letters")
    ):
        rows = st.data_editor(
            was["table"],
            column_config=_TABLE_COLUMNS,
            num_rows="dynamic",
            height="content",
            key=form.key("table"),
            alt="The score at which each percent and letter starts",
        )
    return {"scale": kind, "out_of": out_of, "table": rows}


def assignment_fields(was: Options) -> Options:
    st.header("Assignment", anchor=False)
    title = st.text_input("Title", was["title"], key=form.key("title"), persist_state="session")
    typed = task_form.task_fields(form, Task(**{field: was[field] for field in Task.model_fields}))
    names = fields.class_names(teacher, was["classes"], form.key("classes"))
    with st.container(horizontal=True):
        fields.delete_for_good(
            "Delete this assignment",
            f"“{assignment.whole_title}” will go, with all of its essays and feedback.",
            partial(assignments.delete_assignment, assignment_id=assignment.id),
            about=("assignment", assignment.id),
        )
        if assignment.quiz and len(assignment.quiz.questions) > 1:
            fields.delete_for_good(
                "Delete this question",
                f"“{assignment.title}” will go, with its answers, and the totals will change.",
                partial(quizzes.delete_question, assignment_id=assignment.id),
                about=("question", assignment.id),
            )
    return {"title": title, "classes": sorted(names), **typed}


teacher = access.teacher()
assignment = choices.open_page(teacher, "Settings", by_class=False)[0].assignment
stored, form = options_of(assignment), forms.form_for("settings", assignment.id)
if not form.start:
    form.restart(**stored)
left, right = st.columns(2, gap="large")
with left:
    marking = marking_fields(form.start)
with right:
    changes = changes_in({**marking, **assignment_fields(form.start)}, form.start)

form.clear_refusal_on_change(changes)
with form.answering() as pressed:
    if pressed in ("save", "insist"):
        was = form.start if pressed == "save" else None
        again = save_options(teacher, assignment.id, changes, was)
        markup.flash(
            "Saved."
            + " The essays are being scored again; your changes stay." * again
            + " Released scores stay as they are until you update them in Hand back."
        )
    # A form with nothing typed in it follows what another window saves.
    if pressed or (not changes and stored != form.start):
        form.restart()
        st.rerun()
with forms.pinned(form):
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        if changes:
            markup.show("unsaved")
            form.button("Discard changes", "discard", type="tertiary")
        if isinstance(form.refusal, ChangedElsewhereError):
            form.button("Save mine anyway", "insist")
    form.button("Save assignment", "save", type="primary")
