"""A list in a form, which follows our draft until the teacher changes it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from ui import actions, markup, visit

Row = Mapping[str, Any]  # one value for each of its widgets; a blank "text" removes the row
DrawRow = Callable[[int, Mapping[str, str]], None]  # given its number, and each widget's key
MOST_ROWS = 30


@dataclass
class _Start:
    """What the widgets first showed. A new one has new widgets, so no old typing lingers."""

    rows: Sequence[Row]
    is_own: bool
    id: str = field(default_factory=actions.fresh_id)

    def keys(self, index: int, blank: Row) -> dict[str, str]:
        return {name: f"row-{self.id}-{index}-{name}" for name in blank}

    def typed(self, blank: Row) -> list[Row]:
        """Down to the last row that has been given any text."""
        state, typed = st.session_state.to_dict(), []
        for index, first in enumerate([*self.rows, *[blank] * (MOST_ROWS - len(self.rows))]):
            keys = self.keys(index, blank)
            typed.append({name: state.get(key, first[name]) for name, key in keys.items()})
        while len(typed) > len(self.rows) and not typed[-1]["text"].strip():
            typed.pop()
        return list(typed)


def draw(
    key: str,
    own: Sequence[Row] | None,
    drafted: Sequence[Row],
    blank: Row,
    draw_row: DrawRow,
    drafted_from: str,
) -> list[Row] | None:
    """Gives the teacher's rows, or None for as long as the draft stands."""
    starts: list[_Start] = visit.value_of(key) or st.session_state.setdefault(
        key, [_Start(drafted if own is None else own, own is not None)]
    )
    if not starts[0].is_own and starts[0].typed(blank) == list(starts[0].rows) != list(drafted):
        starts[0] = _Start(drafted, is_own=False)
    start = starts[0]
    typed = start.typed(blank)
    for index, row in enumerate([*typed, blank][: max(MOST_ROWS, len(typed))]):
        keys = start.keys(index, blank)
        for name, value in row.items():
            st.session_state.setdefault(keys[name], value)
        draw_row(index + 1, keys)
    kept: list[Row] = [{**row, "text": row["text"].strip()} for row in typed if row["text"].strip()]
    if kept == list(drafted) and not (start.is_own and typed == list(start.rows)):
        return None
    again = partial(starts.__setitem__, 0, _Start(drafted, is_own=False))
    markup.show(
        "plain", f"This list is now your own, so it no longer follows {drafted_from}.", True
    )
    actions.button(f"Draft it again from {drafted_from}", ("draft-again", start.id), again)
    return kept
