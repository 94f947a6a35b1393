"""What a student gets back without a server: a web page or a PDF."""

import io
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from classroom.exporting.contents import Handback
from classroom.exporting.file_names import safe_stem
from classroom.exporting.marking_up import mark_up
from classroom.exporting.runs import direction
from classroom.importing.names import name_key
from scoring.feedback import CATEGORIES, Correction
from scoring.locations import ASSETS
from scoring.wording import CATEGORY_NAMES

Kind = Literal["html", "pdf"]
_TYPESETTERS = 3  # Typst works outside the interpreter's lock


@cache
def _page() -> Template:
    return Environment(
        loader=FileSystemLoader(ASSETS / "handback"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    ).get_template("handback.html")


def handback_html(handback: Handback) -> str:
    """Has no script, since the previews in phones' mail and file apps run none."""
    views = [("marked", "", handback.marked)] if handback.is_brief else _by_category(handback)
    return _page().render(
        handback=handback,
        direction=direction,
        views=[(key, name, mark_up(handback, highlights)) for key, name, highlights in views],
    )


def _by_category(handback: Handback) -> list[tuple[str, str, list[Correction]]]:
    groups = {
        category: [each for each in handback.highlights if each.category == category]
        for category in CATEGORIES
    }
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    views: list[tuple[str, str, list[Correction]]] = [
        (category, CATEGORY_NAMES[category], found) for category, found in ranked if found
    ]
    return [*views, ("none", "No highlights", [])]


def handback_pdf(handback: Handback) -> bytes:
    return class_printout([handback], double_sided=False)


def class_printout(handbacks: Sequence[Handback], *, double_sided: bool = True) -> bytes:
    """`double_sided` adds blank pages, so that no sheet holds two students' work."""
    from classroom.exporting.typesetting import typeset  # slow to import

    students = [
        {
            **each.model_dump(exclude={"text", "highlights", "passage_comments"}),
            "not_all_marked": each.not_all_marked,
            "patterns": [pattern.summary for pattern in each.patterns],
            **mark_up(each, each.marked).model_dump(),
        }
        for each in handbacks
    ]
    return typeset(
        "handback.typ",
        {"students": students, "categories": CATEGORY_NAMES, "double_sided": double_sided},
    )


def file_name(handback: Handback, kind: Kind, copy: int = 1) -> str:
    student, title = safe_stem(handback.student, 80), safe_stem(handback.title, 80)
    details = (safe_stem(handback.detail, 60), str(copy) * (copy > 1))
    which = "".join(f" ({detail})" for detail in details if detail)
    return f"{student or 'Student'}{which} - {title or 'Feedback'}.{kind}"


def handback_zip(handbacks: Sequence[Handback], kind: Kind) -> bytes:
    file = io.BytesIO()
    taken: set[str] = set()
    write: Callable[[Handback], str | bytes] = handback_html if kind == "html" else handback_pdf
    with ZipFile(file, "w", ZIP_DEFLATED) as archive, ThreadPoolExecutor(_TYPESETTERS) as pool:
        for handback, content in zip(handbacks, pool.map(write, handbacks), strict=True):
            copy = 1
            # Windows and macOS do not tell "Ana" from "ANA".
            while name_key(name := file_name(handback, kind, copy)) in taken:
                copy += 1
            taken.add(name_key(name))
            archive.writestr(name, content)
    return file.getvalue()
