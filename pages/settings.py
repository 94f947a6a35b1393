"""One assignment's task, scale and weights."""

import streamlit as st
from pydantic import ValidationError

from classroom.coursework import rescoring
from classroom.errors import RefusedError
from classroom.marking import assignments
from classroom.marking.assignments import Assignment
from classroom.scales import Scale
from classroom.storage.records import Rubric
from scoring.feedback import CATEGORIES, TRAITS
from scoring.wording import CATEGORY_NAMES, TRAIT_NAMES
from ui import access, choices, fields, markup

_TABLE_COLUMNS = {
    "score": st.column_config.NumberColumn("From this score on 1–6", required=True),
    "percent": st.column_config.NumberColumn("Percent", required=True),
    "letter": st.column_config.TextColumn("Letter", required=True),
}


def marking(assignment: Assignment) -> None:
    rubric, key = assignment.rubric, f"rubric-{assignment.id}"
    st.header("Marking", anchor=False)
    kind = fields.scale_kind(rubric.scale.kind, f"{key}-scale")
    with st.expander(
        "The table behind percents and letters", expanded=kind in ("percent", "letters")
    ):
        rows = st.data_editor(
            [step.model_dump() for step in rubric.scale.table],
            column_config=_TABLE_COLUMNS,
            num_rows="dynamic",
            height="content",
            key=f"{key}-{hash(rubric.scale.table)}",
            alt="The score at which each percent and letter starts",
        )
    markup.show("plain", "How much each trait counts. A weight of 0 leaves the trait out.", True)
    with st.container(horizontal=True):
        weights = {
            trait: st.number_input(
                TRAIT_NAMES[trait],
                min_value=0,
                max_value=100,
                value=round(100 * rubric.weights.get(trait, 0)),
                step=5,
                key=f"{key}-{trait}",
                width=170,
            )
            / 100
            for trait in TRAITS
        }
    hidden = st.multiselect(
        "Highlights to dismiss in every essay",
        CATEGORIES,
        sorted(assignment.policy.hidden_kinds),
        CATEGORY_NAMES.__getitem__,
        key=f"{key}-hidden",
        placeholder="None",
    )
    if st.button("Save marking", type="primary"):
        try:
            table = sorted(rows, key=lambda row: row["score"] or 0)
            scale = Scale.model_validate({"kind": kind, "table": table})
        except ValidationError:
            raise RefusedError("Fill in every cell of the table.") from None
        assignments.change_rubric(teacher, assignment.id, Rubric(scale=scale, weights=weights))
        assignments.change_policy(teacher, assignment.id, hidden_kinds=hidden)
        markup.flash("Saved. Released scores stay as they are until you update them in Hand back.")
        st.rerun()


def task(assignment: Assignment) -> None:
    key = f"task-{assignment.id}"
    st.header("Assignment", anchor=False)
    title = st.text_input("Title", assignment.title, key=f"{key}-title")
    typed = fields.task_fields(key, assignment.task)
    names = fields.class_names(teacher, list(assignment.classes.values()), f"{key}-classes")
    with st.container(horizontal=True):
        save = st.button("Save assignment", type="primary")
        fields.delete_for_good(
            "Delete this assignment",
            f"“{assignment.title}” will go, with all of its essays and feedback.",
            lambda teacher: assignments.delete_assignment(teacher, assignment.id),
        )
    if save:
        rescoring.change_task(teacher, assignment.id, typed.task(), title, names)
        again = typed.task() != assignment.task
        markup.flash("Saved." + " The essays are being scored again; your changes stay." * again)
        st.rerun()


teacher = access.teacher()
book, _ = choices.open_page(teacher, "Settings", by_class=False)
for column, draw in zip(st.columns(2, gap="large"), (marking, task), strict=True):
    with column, markup.refusals():
        draw(book.assignment)
