"""Our own HTML. Whatever a person typed is drawn through here, never as Markdown."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import streamlit as st
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from classroom.errors import RefusedError, StorageError
from classroom.exporting.runs import direction
from classroom.views.handbacks import aspect_name
from scoring import wording
from scoring.locations import ASSETS
from ui import visit
from ui.visit import Tone

Key = TypeVar("Key")
_FOLDER = ASSETS / "app"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


_TEMPLATES = Environment(
    loader=FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {"wording": wording, "aspect_name": aspect_name, "count": count}
_TEMPLATES.filters |= {"zip": zip, "direction": direction}


def dress() -> None:
    st.set_page_config(page_icon=str(_FOLDER / "icon.svg"), layout="wide")
    st.logo(str(_FOLDER / "logo.svg"), size="medium")
    st.html(_styles())


def show(part: str, *values: object) -> None:
    """`part` names a macro in any of the folder's HTML files."""
    st.html(render(part, *values))


@cache
def component(name: str) -> Any:
    script = (_FOLDER / f"{name}.js").read_text("utf-8")
    return st.components.v2.component(f"marginote_{name}", js=script, isolate_styles=False)


def notice(text: str, tone: Tone = "note") -> None:
    show("notice", text, tone)


def heading(title: str, subtitle: str = "") -> None:
    show("heading", title, subtitle)


def flash(text: str, tone: Tone = "good") -> None:
    """Shown once, on the next run."""
    visit.current().flashes.append((text, tone))


def show_flashes(key: str = "flashes-shown") -> None:
    # Always a container, so that the rest of the page keeps its place and its focus.
    with st.container(key=key):
        flashes = visit.current().flashes
        for text, tone in dict.fromkeys(flashes):
            notice(text, tone)
        flashes.clear()


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except (RefusedError, StorageError) as error:
        notice(str(error), "problem")


def distinct(labels: Mapping[Key, str]) -> dict[Key, str]:
    """Widgets and charts tell options apart by label, and two students can share a name."""
    seen: Counter[str] = Counter()
    result = {}
    for key, label in labels.items():
        seen[label] += 1
        result[key] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return result


def render(part: str, *values: object) -> str:
    return str(_macros()[part](*values))


@cache
def _macros() -> dict[str, Callable[..., object]]:
    macros: dict[str, Callable[..., object]] = {}
    for file in sorted(_FOLDER.glob("*.html")):
        own = vars(_TEMPLATES.get_template(file.name).module)
        own = {name: macro for name, macro in own.items() if not name.startswith("_")}
        if twice := own.keys() & macros.keys():
            raise ValueError(f"{file.name} repeats the macros {sorted(twice)}")
        macros |= own
    return macros


@cache
def _styles() -> str:
    """style.css comes first, so that the others can build on it."""
    files = sorted(_FOLDER.glob("*.css"), key=lambda file: (file.name != "style.css", file.name))
    return f"<style>{''.join(file.read_text('utf-8') for file in files)}</style>"
