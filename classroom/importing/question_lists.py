"""Reads a teacher's list of a quiz's questions, and finds each one's column of answers."""

import re
from collections.abc import Sequence
from contextlib import suppress

from classroom.importing.formats import first_grid
from classroom.importing.headers import is_called, plain
from classroom.importing.questions import MOST_QUESTIONS
from classroom.importing.tables import find_table
from classroom.importing.uploads import ClassSet, Question, UnreadableFileError
from classroom.scales import MOST_POINTS

_HEADERS = {
    "prompt": r"questions?( text)?|prompt",
    "model_answer": r"((model|correct|right|sample) )?answers?( key)?|key",
    "points": r"(max(imum)? )?(points?|marks?|pts)( possible)?|out of",
    "header": r"column",
}
_NUMBERING = re.compile(r"(q|question )?(number|no)?")


def read_question_list(name: str, data: bytes) -> list[Question]:
    table = find_table(name, first_grid(name, data))
    columns = {
        field: next((h for h in table.headers if re.fullmatch(wording, plain(h))), "")
        for field, wording in _HEADERS.items()
    }
    if not columns["prompt"]:
        raise UnreadableFileError(
            f"{name} needs a column headed “Question”, and may have “Model answer” and “Points”."
        )
    unknown = [h for h in table.headers if h not in columns.values() and table.column(h)]
    is_lacking = not (columns["model_answer"] and columns["points"])
    if is_lacking and (odd := [h for h in unknown if not _NUMBERING.fullmatch(plain(h))]):
        raise UnreadableFileError(
            f"{name} has a column “{odd[0][:40]}”, so head it “Model answer” or “Points”, "
            "or remove it."
        )
    if not 1 < len(table.rows) <= MOST_QUESTIONS:
        raise UnreadableFileError(f"{name} must list from 2 to {MOST_QUESTIONS} questions.")
    questions = []
    for number, row in table.rows.items():
        cells = {field: row[header] for field, header in columns.items()}
        if not cells["prompt"]:
            raise UnreadableFileError(f"Row {number} of {name} has no question.")
        points = _points(cells["points"], f"In row {number} of {name}") if cells["points"] else None
        questions.append(Question.model_validate(cells | {"points": points}))
    return questions


def _points(cell: str, where: str) -> float:
    with suppress(ValueError):
        if 0 < (points := float(cell.replace(",", ".").replace("．", "."))) <= MOST_POINTS:
            return points
    raise UnreadableFileError(f"{where}, “{cell[:20]}” is not a number of points above 0.")


def with_columns(listed: Sequence[Question], sheet: ClassSet) -> list[Question]:
    """By the column that is named, else by wording, else by a header such as "Q2"."""
    paired: list[Question] = []
    for number, question in enumerate(listed, start=1):
        found = _columns_for(question, number, sheet)
        if len(found) != 1 or found[0] in (each.header for each in paired):
            raise UnreadableFileError(
                f"{sheet.essays[0].origin} has no column that is plainly for question {number} "
                f"(“{question.prompt[:60]}”), so give its header under “Column” in the questions."
            )
        paired.append(question.model_copy(update={"header": found[0]}))
    return paired


def _columns_for(question: Question, number: int, sheet: ClassSet) -> list[str]:
    typed = question.header or question.prompt
    if typed in sheet.headers:
        return [typed]
    called = [header for header in sheet.headers if is_called(header, typed)]
    if called or question.header:
        return called
    asking = [q.header for q in sheet.questions if plain(q.prompt) == plain(question.prompt)]
    wordless = (q.header for q in sheet.questions if not q.prompt)
    return asking or [header for header in wordless if re.findall(r"\d+", header) == [str(number)]]
