"""The class's results as a table, the same on the page and on the command line."""

import io
import re
from collections.abc import Callable, Iterable
from typing import Any

from classroom.exporting.cells import as_text, csv_text
from classroom.exporting.contents import Result
from classroom.importing.text import tidy
from scoring.feedback import TRAITS, Feedback

Cell = str | float | None

_FROM_FEEDBACK: dict[str, Callable[[Feedback], Cell]] = {
    "relevance": lambda feedback: feedback.relevance.score if feedback.relevance else None,
    "relevance_verdict": lambda feedback: feedback.relevance.verdict if feedback.relevance else "",
    "words": lambda feedback: feedback.word_count,
    "corrections": lambda feedback: len(feedback.corrections) if feedback.overall else None,
    "flags": lambda feedback: " ".join(feedback.flags),
    "next_steps": lambda feedback: " ".join(step.message for step in feedback.next_steps),
}
_TRAIT_GRADES = {trait: f"{trait}_grade" for trait in TRAITS}
_NUMBER = re.compile(r"(\d+(?:\.(\d+))?)(%?)")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDTHS = {"student": 26, "email": 28, "flags": 24, "next_steps": 60, "comment": 60}


def _cells(result: Result) -> dict[str, Cell]:
    feedback = result.feedback
    drafted = feedback and feedback.overall
    # The range belongs to the model's score, and says nothing about one that a teacher changed.
    in_doubt = drafted if drafted and drafted.score == result.overall else None
    cells: dict[str, Cell] = {
        "student": result.name,
        "student_id": result.student_id,
        "email": result.email,
        "class": result.class_name,
        "grade": result.grade,
        "overall": result.overall,
        "overall_low": in_doubt.low if in_doubt else None,
        "overall_high": in_doubt.high if in_doubt else None,
        **{trait: result.traits.get(trait) for trait in TRAITS},
        **{name: read(feedback) if feedback else None for name, read in _FROM_FEEDBACK.items()},
        "comment": result.comment,
        **{name: result.trait_grades.get(trait) for trait, name in _TRAIT_GRADES.items()},
    }
    return {name: round(c, 2) if isinstance(c, float) else c for name, c in cells.items()}


def _table(results: Iterable[Result]) -> list[list[Cell]]:
    """The traits' grades come last, and only on a scale where they differ from the scores."""
    rows = list(map(_cells, results))
    unused = {name for name in _TRAIT_GRADES.values() if not any(row[name] for row in rows)}
    headers = [name for name in _cells(Result()) if name not in unused]
    return [list(headers), *([row[name] for name in headers] for row in rows)]


def results_csv(results: Iterable[Result]) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    rows = ([as_text(c) if isinstance(c, str) else c for c in row] for row in _table(results))
    return csv_text(rows).encode("utf-8-sig")


def results_xlsx(results: Iterable[Result]) -> bytes:
    from openpyxl import Workbook  # slow to import
    from openpyxl.styles import Font

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = "Results"
    table = _table(results)
    for row, cells in enumerate(table, start=1):
        for column, (header, value) in enumerate(zip(table[0], cells, strict=True), start=1):
            _put(sheet.cell(row, column), value, header in ("grade", *_TRAIT_GRADES.values()))
    for heading in sheet[1]:
        heading.font = Font(bold=True)
        width = _WIDTHS.get(heading.value, max(12, len(heading.value) + 4))
        sheet.column_dimensions[heading.column_letter].width = width
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _put(cell: Any, value: Cell, is_grade: bool) -> None:
    """A grade such as 84% is the number 84, shown with its sign."""
    if not isinstance(value, str):
        cell.value = value
    elif is_grade and (found := _NUMBER.fullmatch(value)):
        number, decimals, sign = found.groups(default="")
        cell.value = float(number)
        cell.number_format = f"0.{'0' * len(decimals)}".rstrip(".") + '"%"' * bool(sign)
    elif text := _NOT_IN_XML.sub("", tidy(value)):
        cell.value = text
        cell.data_type = "s"  # openpyxl takes "=" for a formula
        cell.quotePrefix = as_text(text) != text  # and so would Excel, on edit
