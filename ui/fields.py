"""Form parts that more than one page uses."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from classroom.people.roster import list_classes
from classroom.scales import MOST_POINTS, SCALE_NAMES, ScaleKind
from ui import access, actions, markup
from ui.forms import Form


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


def scale_fields(form: Form, kind: ScaleKind, out_of: float) -> tuple[ScaleKind, float]:
    kinds = list(SCALE_NAMES)
    with st.container(horizontal=True):
        kind = st.selectbox(
            "Scale",
            kinds,
            kinds.index(kind),
            SCALE_NAMES.__getitem__,
            key=form.key("scale"),
            persist_state="session",
        )
        return kind, points("Out of", out_of, form.key("out_of")) if kind == "points" else out_of


def points(label: str, start: float, key: str, width: int = 140) -> float:
    return st.number_input(
        label,
        min(0.5, start),
        float(MOST_POINTS),
        float(start),
        1.0,
        "%g",
        key=key,
        width=width,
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
