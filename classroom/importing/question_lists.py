"""Reads a teacher's list of a quiz's questions, and finds each one's column of answers."""

import re
from collections.abc import Sequence

from classroom.importing.formats import first_grid
from classroom.importing.headers import is_called, plain
from classroom.importing.questions import MOST_QUESTIONS
from classroom.importing.tables import find_table
from classroom.importing.uploads import ClassSet, Question, UnreadableFileError

_HEADERS = {
    "prompt": r"questions?( text)?|prompt",
    "model_answer": r"((model|correct|right|sample) )?answers?( key)?|key",
    "points": r"(max(imum)? )?(points?|marks?|pts)( possible)?|out of",
    "header": r"column",
}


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
    if not 1 < len(table.rows) <= MOST_QUESTIONS:
        raise UnreadableFileError(f"{name} must list from 2 to {MOST_QUESTIONS} questions.")
    questions = []
    for number, row in table.rows.items():
        cells = {field: row[header] for field, header in columns.items()}
        if not cells["prompt"]:
            raise UnreadableFileError(f"Row {number} of {name} has no question.")
        points = cells.pop("points")
        if points and not re.fullmatch(r"(?![0.,]+$)\d{1,4}([.,]\d{1,2})?", points):
            raise UnreadableFileError(
                f"In row {number} of {name}, “{points[:20]}” is not a number of points above 0."
            )
        questions.append(
            Question.model_validate(cells | {"points": points.replace(",", ".") or None})
        )
    return questions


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
