"""Choosing a rubric, and confirming what each of its rows is drafted from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial

import streamlit as st

from classroom.importing import FILE_TYPES, UnreadableFileError, rubrics
from classroom.marking import criteria
from classroom.marking.assignments import Assignment
from classroom.marking.linking import link_names, with_suggested_links
from classroom.schemes import Criterion, MarkScheme
from classroom.web.downloads import Order, address
from scoring.feedback import Task
from ui import access, actions, markup, visit

_Save = Callable[[MarkScheme | None], object]
_COLUMNS = ("Criterion", "Level", "Points", "Descriptor")


@dataclass
class _Held:
    """A rubric that has no assignment yet, or is not yet confirmed."""

    scheme: MarkScheme | None = None
    id: str = field(default_factory=actions.fresh_id)  # in its widgets' keys
    is_confirmed: bool = False  # a press of the button, kept until every field has been read


def for_new(key: str, task: Task | None) -> MarkScheme | None:
    held: _Held = visit.value_of(key) or st.session_state.setdefault(key, _Held())
    with st.container(key="rubric-picker"):
        _summary(key, held.scheme, task, partial(setattr, held, "scheme"))
    return held.scheme


def for_assignment(assignment: Assignment) -> None:
    def save(scheme: MarkScheme | None) -> None:
        criteria.set_scheme(access.teacher(), assignment.id, scheme)
        markup.flash("Saved. Released scores stay as they are until you update them in Hand back.")

    link = address("rubric", Order(assignment=assignment.id))
    with st.container(key="rubric-picker"):
        _summary(str(assignment.id), assignment.rubric.scheme, assignment.task, save, link)


def _summary(
    key: str, scheme: MarkScheme | None, task: Task | None, save: _Save, link: str = ""
) -> None:
    def open_with(start: MarkScheme | None) -> None:
        actions.ask("Your own rubric", partial(_dialog, _Held(start), task, replace), "large")

    def replace(new: MarkScheme | None) -> None:
        save(new)
        if scheme and new != scheme:
            actions.offer_undo("Changed the rubric.", partial(save, scheme))

    def drop() -> None:
        save(None)
        actions.offer_undo("Went back to the five traits.", partial(save, scheme))

    if scheme:
        markup.show("scheme_summary", scheme, link_names(task))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if scheme is None:
            actions.button("Use your own rubric", ("rubric-new", key), partial(open_with, None))
            markup.show("plain", "Otherwise essays are marked on the five traits.", True)
            return
        actions.button("Edit the rubric", ("rubric-edit", key), partial(open_with, scheme))
        actions.button("Replace", ("rubric-new", key), partial(open_with, None))
        if link:
            st.link_button("Download", link)
        actions.button("Use the five traits", ("rubric-drop", key), drop)


def _dialog(held: _Held, task: Task | None, save: _Save) -> None:
    pressed, held.is_confirmed = held.is_confirmed, False
    try:
        found = held.scheme or _chosen(held.id, task)
        scheme = found and _checked(found, f"{held.id}-{actions.digest(found)}", task)
    except UnreadableFileError as error:
        markup.notice(str(error), "problem")
        return
    if scheme and pressed:
        save(scheme)
        actions.close()
        st.rerun()
    if scheme:
        confirm = partial(setattr, held, "is_confirmed", True)
        actions.button("Confirm and use this rubric", ("use", held.id), confirm, type="primary")


def _chosen(key: str, task: Task | None) -> MarkScheme | None:
    used = criteria.used_schemes(access.teacher())
    ways = ["Upload", "Paste", "Starters", *["Reuse"] * bool(used)]
    way = st.segmented_control(
        "Where from",
        ways,
        default=ways[0],
        required=True,
        key=f"way-{key}",
        label_visibility="collapsed",
    )
    if way == "Reuse":  # with the links that were confirmed for it
        return _one_of(
            {scheme: f"{scheme.title} ({title})" for scheme, title in used}, f"used-{key}"
        )
    if way == "Upload":
        label = "A table either way round, or a list of levels"
        kinds = [kind for kind in FILE_TYPES if kind != "zip"]
        file = st.file_uploader(label, type=kinds, key=f"rubric-file-{key}")
        found = file and _read(file.name, file.getvalue())
    elif way == "Paste":
        hint = "4: The claim is clear and well supported.\n3: The claim is clear.\n…"
        text = st.text_area("A table or a list of levels", placeholder=hint, key=f"pasted-{key}")
        found = rubrics.read_pasted_rubric(text) if text.strip() else None
        if not found:
            st.button("Read it", key=f"read-{key}")  # leaving the box is what sends it
    else:
        found = _one_of({each: each.title for each in rubrics.starter_rubrics()}, f"ours-{key}")
    return with_suggested_links(found, task) if found else None


@lru_cache(4)
def _read(name: str, data: bytes) -> MarkScheme:
    """Every click in the dialog draws it again, and a PDF is slow to read."""
    return rubrics.read_rubric(name, data)


def _one_of(titles: dict[MarkScheme, str], key: str) -> MarkScheme | None:
    labels = markup.distinct(titles)
    label = st.selectbox("Rubric", list(labels.values()), None, key=key)
    return next((scheme for scheme in labels if labels[scheme] == label), None)


def _checked(found: MarkScheme, key: str, task: Task | None) -> MarkScheme:
    """With the teacher's changes to its words, points and links."""
    with st.expander("Read or change the levels, points and wording"):
        title = st.text_input("Name of the rubric", found.title, key=f"title-{key}")
        rows = st.data_editor(
            [
                dict(
                    zip(_COLUMNS, (c.name, level.name, level.worth, level.descriptor), strict=True)
                )
                for c in found.criteria
                for level in c.levels
            ],
            num_rows="dynamic",
            key=f"levels-{key}",
            alt="Each level of each criterion, with its points and its descriptor",
        )
    typed = rubrics.retyped_rubric(found, title, ([row[c] or "" for c in _COLUMNS] for row in rows))
    markup.show("scheme_check", typed)
    linked: list[Criterion] = []
    names = link_names(task)
    for criterion in with_suggested_links(typed, task).criteria:
        # A reused row whose links this task cannot give gets the suggested ones.
        before = (found.criterion(criterion.name) or criterion).links
        links = [link for link in before if link in names] or (before and criterion.links)
        left, right = st.columns([2, 3], vertical_alignment="center")
        with left:
            markup.show("criterion_line", criterion)
        chosen = right.multiselect(
            f"Row {len(linked) + 1} is drafted from",
            list(names),
            links,
            names.__getitem__,
            key=f"links-{key}-{actions.digest(criterion.name)}",
            placeholder="Nothing: I mark this row by hand",
            wrap=True,
            label_visibility="collapsed",
        )
        linked.append(criterion.model_copy(update={"links": tuple(chosen)}))
    return typed.model_copy(update={"criteria": tuple(linked)})
