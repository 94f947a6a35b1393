"""The class's results as a table, the same on the page and on the command line."""

import io
import re
from collections.abc import Callable, Iterable
from typing import Any

from classroom.exporting.cells import as_text, csv_text
from classroom.exporting.contents import Result
from classroom.importing.text import tidy
from classroom.schemes import MarkScheme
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
_TOTAL = "rubric_total"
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
        **_rubric_cells(result),
    }
    return {name: round(c, 2) if isinstance(c, float) else c for name, c in cells.items()}


def _rubric_cells(result: Result) -> dict[str, Cell]:
    """With a colon in its header, no criterion can take another column's name."""
    cells: dict[str, Cell] = {}
    for row in result.rubric:
        cells |= {f"level: {row.criterion}": row.level, f"points: {row.criterion}": row.points}
    earned = [row.points for row in result.rubric if row.points is not None]
    if result.rubric and len(earned) == len(result.rubric):
        return cells | {_TOTAL: sum(earned) if result.total is None else result.total}
    return cells


def _table(results: Iterable[Result]) -> list[list[Cell]]:
    """The traits' grades, where they differ from the scores, and then any rubric come last."""
    rows = list(map(_cells, results))
    unused = {name for name in _TRAIT_GRADES.values() if not any(row[name] for row in rows)}
    usual = _cells(Result())
    own = dict.fromkeys(
        name for row in rows for name in row if name not in usual and name != _TOTAL
    )
    headers = [name for name in usual if name not in unused] + [*own, _TOTAL] * bool(own)
    return [list(headers), *([row.get(name) for name in headers] for row in rows)]


def results_csv(results: Iterable[Result]) -> bytes:
    return table_csv(_table(results))


def results_xlsx(results: Iterable[Result]) -> bytes:
    return table_xlsx(_table(results))


def rubric_csv(scheme: MarkScheme) -> bytes:
    """In a form that is read back as the same rubric."""
    table: list[list[Cell]] = [["Criterion", "Level", "Points", "Descriptor", "About"]]
    for criterion in scheme.criteria:
        for level in criterion.levels:
            table.append(
                [criterion.name, level.name, level.worth, level.descriptor, criterion.about]
            )
    return table_csv(table)


def table_csv(table: list[list[Cell]]) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    rows = ([as_text(c) if isinstance(c, str) else c for c in row] for row in table)
    return csv_text(rows).encode("utf-8-sig")


def table_xlsx(table: list[list[Cell]]) -> bytes:
    """The first row holds the headers."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.styles import Font

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = "Results"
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
