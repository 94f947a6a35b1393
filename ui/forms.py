"""A form of many fields that one button saves, under the rule in `ui.actions`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from classroom.errors import RefusedError, StorageError
from ui import actions, markup, visit


@dataclass
class Form:
    """A press is kept until the page has read every field, so that it gets what was last typed."""

    id: str = field(default_factory=actions.fresh_id)  # in its widgets' keys
    start: dict[str, Any] = field(default_factory=dict)  # what its fields first show
    pressed: str | None = None
    refusal: RefusedError | StorageError | None = None
    _last_read: object = None

    def key(self, name: str) -> str:
        return f"{name}-{self.id}"

    def restart(self, **start: Any) -> None:
        """Every field is a new widget, so nothing that was typed can linger, even out of sight."""
        self.id, self.start, self.pressed, self.refusal = actions.fresh_id(), start, None, None

    def button(self, label: str, name: str, **looks: Any) -> None:
        def press() -> None:
            self.pressed = name

        actions.button(label, (name, self.id), press, **looks)

    def clear_refusal_on_change(self, *values: object) -> None:
        if values != self._last_read:
            self._last_read, self.refusal = values, None

    @contextmanager
    def answering(self) -> Iterator[str | None]:
        """Gives the button that was pressed, if any. A refusal is kept, to be shown beside it."""
        pressed, self.pressed = self.pressed, None
        if pressed:
            self.refusal = None
        try:
            yield pressed
        except (RefusedError, StorageError) as error:
            self.refusal = error


def form_for(*about: object) -> Form:
    key = actions.key_for(("form", *about))
    return visit.value_of(key) or st.session_state.setdefault(key, Form())


@contextmanager
def pinned(form: Form) -> Iterator[None]:
    """The bar at the foot of the window. Its last button is always in the same place."""
    with st.container(key="pinned"):
        with st.container():
            if form.refusal:
                markup.notice(str(form.refusal), "problem")
        with st.container(
            horizontal=True, horizontal_alignment="right", vertical_alignment="center"
        ):
            yield
