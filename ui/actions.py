"""The rule for everything that a person presses, picks or types.

An action carries the id of the thing that was on screen, changes that one item, and does no more
when it is sent twice. So every widget here is known by its `about`, a name and those ids, and never
by its label or place. It runs the function that it was drawn with, before the page is read again.
That function should say how things are to end up ("checked"), and not how to move them ("toggle").
"""

import re
import secrets
from collections.abc import Callable, Mapping
from functools import partial
from hashlib import sha256
from typing import Any, Literal, TypeVar

import streamlit as st

from classroom.errors import ChangedElsewhereError, RefusedError, StorageError
from ui import delivery, markup, visit
from ui.visit import Box, Undo

About = tuple[object, ...]
Do = Callable[[], object]
Id = TypeVar("Id")
_NOT_DRAWN = object()


def attend(page: str) -> None:
    """Before every page. An open dialog outlasts a redraw, but not a change of page."""
    delivery.keep_every_press()
    here = visit.current()
    if here.page != page:
        here.page, here.dialog, here.undo = page, None, None
    with st.container(key="guard"):
        markup.component("guard")(key="guard-script")
    with st.container(key="undo", horizontal=True, vertical_alignment="center", wrap=False):
        if undo := here.undo:
            markup.notice(undo.text, "good")
            button("Undo", ("undo", id(undo)), undo.do)
    if here.dialog:
        here.dialog()


def button(label: str, about: About, do: Do, *, repeats: bool = False, **looks: Any) -> None:
    """The second click of a double click is ignored, unless it `repeats`, as Next does."""
    here = visit.current()
    behind_dialog = "shortcut" in looks and not here.drawing_dialog

    def press() -> None:
        if not (behind_dialog and here.dialog):
            run(do)

    key = ("again-" if repeats else "once-") + key_for(about)
    st.button(label, key=key, on_click=press, **looks)


def text(
    label: str,
    about: About,
    stored: str,
    save: Callable[[str, str], object],
    *,
    lines: bool = False,
    **looks: Any,
) -> None:
    """Saves as it is left. `save` is given what was typed, and what it is meant to replace.

    What is refused stays in the box, with the reason below it.
    """
    box = _box(about, stored, lambda shown: shown.strip() == stored.strip())

    def commit() -> None:
        typed, box.refusal = visit.value_of(box.key).strip(), None
        visit.current().undo = None
        try:
            save(typed, box.started_from)
            box.started_from = typed
        except (RefusedError, StorageError) as error:
            box.refusal = error

    def insist() -> None:
        box.started_from = stored
        commit()

    with st.container(width=looks.pop("width", "stretch"), gap="xsmall"):
        widget = st.text_area if lines else st.text_input
        widget(label, stored, key=box.key, on_change=partial(_if_changed, box, commit), **looks)
        if box.refusal:
            markup.notice(str(box.refusal), "problem")
        if isinstance(box.refusal, ChangedElsewhereError | StorageError):
            with st.container(horizontal=True):
                button("Save mine", ("insist", box.key), insist)
                button("Discard mine", ("discard", box.key), partial(_forget, about))


def unsaved(*about: object) -> bool:
    """Whether refused text is still in a box whose `about` starts like this."""
    start = key_for(about) + "-"
    return any(
        box.refusal and box.key.startswith(start) and visit.value_of(box.key) is not None
        for box in visit.current().boxes.values()
    )


def toggle(label: str, about: About, stored: bool, save: Callable[[bool], object]) -> None:
    box = _box(about, stored, lambda shown: shown == stored)
    st.toggle(label, stored, key=box.key, on_change=_saver(box, save))


def select(
    label: str,
    about: About,
    options: Mapping[Id, str],
    stored: Id | None,
    save: Callable[[Id], object],
    **looks: Any,
) -> None:
    """The browser sends back a label, so a list whose labels have changed is another widget."""
    labels = markup.distinct(options)
    box = _box((*about, digest(labels)), stored, lambda shown: shown == stored)
    st.selectbox(
        label,
        list(labels),
        list(labels).index(stored) if stored is not None and stored in labels else None,
        labels.__getitem__,
        key=box.key,
        on_change=_saver(box, save),
        **looks,
    )


def clickable(part: str, about: About, do: Callable[[str], object], *values: object) -> None:
    """Draws a macro. `do` is given the `data-choice` of the button that is pressed in it."""
    key = key_for((part, *about))
    markup.component("clickable")(
        data={"html": markup.render(part, *values)},
        key=key,
        on_choice_change=listener(key, "choice", do),
    )


def listener(key: str, event: str, do: Callable[[Any], object]) -> Callable[[], None]:
    """For a component of our own, whose key holds the ids. `do` is given what it sent."""
    return partial(_pass_on, key, lambda sent: do(sent[event]))


def ask(title: str, draw: Do, width: Literal["small", "medium", "large"] = "small") -> None:
    """Opens a dialog, from an action. `draw` must name what it is about: a title is Markdown."""
    here = visit.current()

    def dismissed() -> None:
        if here.dialog is dialog:
            close()

    @st.dialog(title, width=width, on_dismiss=dismissed)
    def dialog() -> None:
        if here.dialog is not dialog:
            st.rerun()
        here.drawing_dialog = True
        try:
            markup.show_flashes("dialog-flashes")
            with markup.refusals():
                draw()
        finally:
            here.drawing_dialog = False

    here.dialog = dialog


def close() -> None:
    visit.current().dialog = None


def confirm(title: str, warning: str, label: str, about: About, do: Do) -> None:
    """From an action: asks first. `warning` names what will be changed."""

    def agree() -> None:
        do()
        close()

    def draw() -> None:
        markup.show("plain", warning)
        with st.container(horizontal=True):
            button(label, ("confirm", *about), agree, type="primary")
            button("Cancel", ("cancel", *about), close)

    ask(title, draw)


def offer_undo(done: str, undo: Do) -> None:
    """From an action. The offer stands until the next one."""
    visit.current().undo = Undo(done, undo)


def run(do: Do) -> None:
    """Actions run before the page, so a refusal is kept for the page to show."""
    visit.current().undo = None
    try:
        do()
    except (RefusedError, StorageError) as error:
        markup.flash(str(error), "problem")


def fresh_id() -> str:
    """For a thing that is about to be added, so that adding it twice adds it once."""
    return secrets.token_hex(6)


def next_id(about: About) -> str:
    """A fresh id that stays the same from run to run, until `use_up`."""
    return visit.current().next_ids.setdefault(key_for(about), fresh_id())


def use_up(about: About) -> None:
    visit.current().next_ids.pop(key_for(about), None)


def digest(value: object) -> str:
    """An id for a thing that is known only by what it holds."""
    return sha256(repr(value).encode()).hexdigest()[:12]


def key_for(about: About) -> str:
    # A component's key may not hold two underscores in a row.
    return re.sub("__+", "_", "-".join(map(str, about)))


def _box(about: About, stored: object, shows_stored: Callable[[Any], bool]) -> Box:
    """A widget is never given a new value, since a click on its way would send the old one back.

    One that is out of date is replaced instead.
    """
    boxes, name = visit.current().boxes, key_for(about)
    box = boxes.get(name)
    shown = visit.value_of(box.key, _NOT_DRAWN) if box else _NOT_DRAWN
    if box is None or shown is _NOT_DRAWN or not (box.refusal or shows_stored(shown)):
        box = boxes[name] = Box(f"{name}-{fresh_id()}", stored)
    elif shows_stored(shown):
        box.started_from, box.refusal = stored, None
    return box


def _if_changed(box: Box, do: Do) -> None:
    """When one box is saved on the way to another page, Streamlit reports them all as changed."""
    if visit.value_of(box.key) != box.started_from or box.refusal:
        do()


def _saver(box: Box, save: Callable[[Any], object]) -> Callable[[], None]:
    def commit() -> None:
        box.started_from = visit.value_of(box.key)
        _pass_on(box.key, save)

    return partial(_if_changed, box, commit)


def _forget(about: About) -> None:
    visit.current().boxes.pop(key_for(about), None)


def _pass_on(key: str, do: Callable[[Any], object]) -> None:
    run(lambda: do(visit.value_of(key)))
