"""Finds the questions of a form or quiz, with any model answers and points that it gives."""

import re
from statistics import fmean

from classroom.importing import headers as wording
from classroom.importing.columns import could_hold_essays
from classroom.importing.html import html_text, is_markup
from classroom.importing.tables import Table
from classroom.importing.uploads import Question, UnreadableFileError

MOST_QUESTIONS = 50
_WRITTEN_WORDS, _MOST_CHOICES = 3, 6
# [Q1] [Question 2: Why…] [3. Explain…] [Response 4] [5a)], and Canvas's [90210: Why…]
_NUMBERED = re.compile(
    r"(?i)(?:(?:q|question|answer|response|السؤال)[ _.#-]*\d{1,2}[a-z]?\b[.:)-]?"
    r"|\d{1,2}[a-z]?(?:[.)](?!\d)|$)|\d+:(?= ))\s*"
)
_ABOUT_THE_STUDENT = re.compile(
    r"\byour (\w+ ){0,3}(name|e ?mail|id)\b(?!.{25})"
    r"|^(what|which) (is your )?(class|period|block|section|teacher)( period)?( are you in)?$"
)
_MARKING = re.compile(r"(?i)\[(score|feedback)\]$")  # Google Forms
_NUMBER = r"(\d{1,4}(?:[.,]\d{1,2})?)"
_WORTH = re.compile(rf"(?i)\s*[(\[（]\s*{_NUMBER}\s*(?:points?|pts?|marks?)\.?\s*[)\]）]")
_LETTERS = re.compile(r"[^\W\d]+")
_NO_LETTERED_CHOICE = re.compile(r"\d|\w\w")
_KEY = re.compile(r"answer key|key|(model|correct|right|sample) answers?|mark scheme")


def find_questions(name: str, table: Table) -> tuple[Question, ...]:
    """Every column that could hold answers, in the sheet's order."""
    if table.header_row is None or table.is_canvas_gradebook or table.is_moodle_worksheet:
        return ()
    possible = (header for header in table.headers if _could_hold_answers(table, header))
    headers = [header for header, _ in zip(possible, range(2 * MOST_QUESTIONS), strict=False)]
    return tuple(question_under(name, table, header) for header in headers)


def question_under(name: str, table: Table, header: str) -> Question:
    number = _NUMBERED.match(header)
    asked = min(_beside(table, header, "question"), default=header[number.end() if number else 0 :])
    asked = html_text(name, asked) if is_markup(asked) else asked
    return Question(
        header=header,
        prompt=_WORTH.sub("", asked).strip(),
        model_answer=_model_answer(table, header),
        points=_points(table, header, asked),
        is_written=_is_asked(table, header) and _is_written(table, header),
    )


def check_one_question(name: str, table: Table, header: str) -> None:
    """Moodle can shuffle a quiz, or draw each student's questions from a bank."""
    if len(_beside(table, header, "question")) > 1:
        raise UnreadableFileError(
            f"In {name}, students were asked different questions under “{header}”, "
            "so give each question a column of its own."
        )


def _beside(table: Table, header: str, what: str) -> set[str]:
    """What is under "Question 2" or "Right answer 2", if this column is "Response 2"."""
    number = re.fullmatch(r"(?:response|answer) (\d+)", wording.plain(header))
    beside = table.header(f"{what} {number[1]}") if number else None
    return set(table.column(beside or "")) - {"-"}


def key_row(table: Table) -> int | None:
    """A teacher may fill in their own form under the name "Answer key"."""
    names = [h for h in table.headers if wording.role_of(h) in ("name", "first_name", "last_name")]
    names = names or list(table.headers[:1])
    labels = ((n, " ".join(row[name][:20] for name in names)) for n, row in table.rows.items())
    return max((n for n, label in labels if _KEY.fullmatch(wording.plain(label))), default=None)


def _could_hold_answers(table: Table, header: str) -> bool:
    if _MARKING.search(header) or _ABOUT_THE_STUDENT.search(wording.plain(header[:200])):
        return False
    asks = re.fullmatch(r"question (\d+)", wording.plain(header))
    if asks and any(table.has(f"{word} {asks[1]}") for word in ("response", "answer")):
        return False
    is_numbered = bool(_NUMBERED.match(header)) and wording.role_of(header) is None
    cells = table.column(header)
    if is_numbered and any(len(cell.split()) >= _WRITTEN_WORDS for cell in cells):
        return True  # whatever it asks about, such as [2. Define time]
    if cells and header.endswith(("?", "؟")) and wording.role_of(header) is None:
        return True  # even of numbers, so that the teacher is told that it is left out
    return bool(cells) and could_hold_essays(table, header, 0)


def _is_asked(table: Table, header: str) -> bool:
    is_form = table.is_microsoft_form or table.has("timestamp")
    is_sentence = header.endswith(("?", "؟")) or (" " in header and header.endswith("."))
    if _NUMBERED.match(header) or wording.is_question(header) or is_sentence:
        return True
    return is_form and " " in header and not wording.suggests_essay(header)


def _is_written(table: Table, header: str) -> bool:
    """And not picked from a list, or a number, unless the teacher's own row answers it."""
    if (key := key_row(table)) and _NO_LETTERED_CHOICE.search(table.rows[key][header][:200]):
        return True
    cells = [cell for cell in table.column(header) if cell != "-"]
    if len(set(cells)) <= min(_MOST_CHOICES, len(cells) / 3):
        return False
    words = fmean(len(_LETTERS.findall(cell[:200])) for cell in cells)
    return words >= (1 if len(set(cells)) > _MOST_CHOICES else _WRITTEN_WORDS)


def _model_answer(table: Table, header: str) -> str:
    given = _beside(table, header, "right answer")
    if len(given) == 1:
        return min(given)
    key = key_row(table)
    return table.rows[key][header] if key else ""


def _points(table: Table, header: str, asked: str) -> float | None:
    after = (*table.headers, "")[table.headers.index(header) + 1]
    found = _WORTH.search(asked)
    if table.is_canvas_quiz:  # the next column is headed by them
        found = re.fullmatch(rf"{_NUMBER}(?: \(Column \w+\))?", after) or found
    elif _MARKING.search(after):  # [1.00 / 2]
        found = re.search(rf"/ ?{_NUMBER}$", next(iter(table.column(after)), "")[-20:]) or found
    return (float(found[1].replace(",", ".")) or None) if found else None
