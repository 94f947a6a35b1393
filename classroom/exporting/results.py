"""The class's results as a table, the same on the page and on the command line."""

import io
from collections.abc import Callable, Iterable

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
    }
    return {name: round(c, 2) if isinstance(c, float) else c for name, c in cells.items()}


def _table(results: Iterable[Result]) -> list[list[Cell]]:
    return [list(_cells(Result())), *(list(_cells(result).values()) for result in results)]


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
    for row, cells in enumerate(_table(results), start=1):
        for column, value in enumerate(cells, start=1):
            cell = sheet.cell(row, column, tidy(value) or None if isinstance(value, str) else value)
            if isinstance(cell.value, str):
                cell.data_type = "s"  # openpyxl takes "=" for a formula
                cell.quotePrefix = as_text(cell.value) != cell.value  # and so would Excel, on edit
    for heading in sheet[1]:
        heading.font = Font(bold=True)
        width = _WIDTHS.get(heading.value, max(12, len(heading.value) + 4))
        sheet.column_dimensions[heading.column_letter].width = width
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
