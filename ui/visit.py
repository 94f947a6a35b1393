"""What one browser tab remembers between runs.

Streamlit stops a run at any use of `st.session_state[...]` once a newer click is waiting, even in
the middle of a callback, which then never runs again. `to_dict` is not such a stopping place, so
callbacks read through it, and write only to the one object that it leads to.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import streamlit as st

from classroom.errors import RefusedError, StorageError

Tone = Literal["note", "good", "warning", "problem"]


@dataclass
class Box:
    """A widget that shows a stored value."""

    key: str  # a new one empties the widget
    started_from: Any  # what was stored when the person began to change it
    refusal: RefusedError | StorageError | None = None


@dataclass(frozen=True)
class Undo:
    text: str  # what was done
    do: Callable[[], object]


@dataclass
class Visit:
    page: str | None = None
    chosen: dict[str, int] = field(default_factory=dict)
    flashes: list[tuple[str, Tone]] = field(default_factory=list)
    singled_out: dict[str, tuple[int, str]] = field(default_factory=dict)  # a draft, and its part
    next_ids: dict[str, str] = field(default_factory=dict)
    boxes: dict[str, Box] = field(default_factory=dict)
    dialog: Callable[[], None] | None = None
    drawing_dialog: bool = False
    undo: Undo | None = None


def current() -> Visit:
    return value_of("visit") or st.session_state.setdefault("visit", Visit())


def value_of(key: str, default: object = None) -> Any:
    return st.session_state.to_dict().get(key, default)
