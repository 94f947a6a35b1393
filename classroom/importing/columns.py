"""Guesses which column holds what, from the headers and from what is under them."""

import re
from collections.abc import Sequence
from statistics import fmean

from classroom.importing import headers as wording
from classroom.importing.names import share_a_name
from classroom.importing.tables import Table
from classroom.importing.text import is_email
from classroom.importing.uploads import Columns

JOINER = " + "  # between the headers of an essay that lies in several columns
_RIVAL_LENGTH = 0.4  # a column this long, beside the longest, could be the essay too
_PROSE_WORDS, _PARAGRAPH_WORDS, _ESSAY_WORDS = 8, 40, 100
_MOST_PIECES = 100
_NAME = re.compile(r"[^\d@/:?!_]{1,60}")


def essay_columns(table: Table) -> list[str]:
    """The likeliest first. More than one means that only the teacher can tell."""
    if table.is_canvas_gradebook:
        return []
    lengths = {
        header: fmean([len(cell.split()) for cell in table.column(header)] or [0])
        for header in table.headers
    }
    possible = [h for h in table.headers if could_hold_essays(table, h, lengths[h])]
    sections = [h for h in possible if wording.names_a_section(h) and table.column(h)]
    joined = JOINER.join(sections)
    is_prose = any(lengths[header] >= _PROSE_WORDS for header in sections)
    if is_prose and joined not in lengths and joined.count(JOINER) < _MOST_PIECES:
        lengths[joined] = sum(lengths.pop(header) for header in sections)
        possible = [joined, *(header for header in possible if header not in sections)]
    ranked = sorted(possible, key=lambda header: -lengths[header])
    choices = _by_header_and_length(table, ranked, lengths)
    # A header is no reason to pass over, unasked, what is plainly the longest writing.
    floor = max(_ESSAY_WORDS, 3 * lengths[choices[0]] if choices else 0)
    passed_over = [
        header
        for header, length in lengths.items()
        if length >= floor
        and not (_is_repeated(table.column(header)) or wording.names_other_writing(header))
    ]
    return passed_over + choices


def _by_header_and_length(table: Table, ranked: list[str], lengths: dict[str, float]) -> list[str]:
    labelled = [h for h in ranked if wording.suggests_essay(h) or h not in table.headers]
    prose = [header for header in ranked if lengths[header] >= _PROSE_WORDS]
    if not prose:
        return sorted(labelled, key=lambda header: wording.role_of(header) != "essay")[:1]
    if any(wording.role_of(header) == "essay" for header in prose):
        prose = [header for header in prose if header in labelled]
    # A text that every row repeats is more likely the task than the answer.
    prose = [h for h in prose if h in labelled or not _is_repeated(table.column(h))] or prose
    enough = _RIVAL_LENGTH * lengths[prose[0]]
    if prose[0] in table.headers and not _is_plainly_the_essay(prose[0]):
        enough = min(enough, _PARAGRAPH_WORDS)  # the others may be its opening and its ending
    rivals = [header for header in prose if lengths[header] >= enough]
    return [header for header in rivals if header in labelled] or rivals


def _is_plainly_the_essay(header: str) -> bool:
    is_numbered = header[-1].isdecimal()  # "Response 2"
    return wording.names_the_whole_essay(header) or (
        wording.role_of(header) == "essay" and not is_numbered
    )


def could_hold_essays(table: Table, header: str, length: float) -> bool:
    cells, role = table.column(header), wording.role_of(header)
    if role == "prompt":  # "Question 1" heads the answers in one sheet and the question in another
        return not ("essay" in table.roles or _is_repeated(cells) or "prompt" in header.lower())
    if role:
        return role == "essay"
    if cells and all(re.fullmatch(r"[\d.,%/: -]+|https?://\S+", cell) for cell in cells):
        return False
    # "Grade 9 essay" and "Essay on the passage" hold essays, where "Essay grade" does not.
    is_long_essay = length >= _PARAGRAPH_WORDS and wording.names_the_whole_essay(header)
    if is_long_essay and not _is_repeated(cells):
        return not wording.names_other_writing(header) and "model" not in header.lower()
    return not wording.rules_out_essay(header)


def essay_parts(headers: Sequence[str], typed: str) -> list[str]:
    """The headers that `typed` names, in any case and spacing. None of them, if one is unknown."""
    if whole := _header_called(headers, typed):
        return [whole]
    pieces = typed.split(JOINER)
    if len(pieces) > _MOST_PIECES:
        return []
    parts, waiting = [], ""
    for piece in pieces:
        waiting += JOINER + piece if waiting else piece  # a header may have a plus of its own
        if header := _header_called(headers, waiting):
            parts.append(header)
            waiting = ""
    return [] if waiting else parts


def _header_called(headers: Sequence[str], typed: str) -> str | None:
    if typed in headers:
        return typed
    return next((h for h in headers if len(typed) < 2_000 and wording.is_called(h, typed)), None)


def _is_repeated(cells: list[str]) -> bool:
    return len(cells) > 1 and len(set(cells)) == 1


def suggested_prompt(table: Table, essay: str) -> str:
    if essay not in table.headers:  # the headers of its sections are not the question
        essay = ""
    for header in table.headers:
        cells = set(table.column(header))
        is_prompt = wording.role_of(header) == "prompt" and header != essay
        same_number = re.findall(r"\d+", header) == re.findall(r"\d+", essay)
        if is_prompt and same_number and len(cells) == 1 and wording.is_question(min(cells)):
            return min(cells)
    return wording.question_in(essay)


def guess_columns(table: Table, essay: str | None) -> Columns:
    parts = set(essay_parts(table.headers, essay) if essay else ())
    others = [header for header in table.headers if header not in parts and table.column(header)]

    def fullest(role: str, among: list[str] = others) -> str | None:
        matching = [header for header in among if wording.role_of(header) == role]
        return max(matching, key=lambda header: len(table.column(header)), default=None)

    addresses = [h for h in others if any(map(is_email, table.column(h)))]
    unlabelled = [header for header in addresses if not wording.rules_out_name(header)]
    email = (
        fullest("email", addresses) or fullest("login", addresses) or next(iter(unlabelled), None)
    )
    ids = [
        h for h in others if h != email and not (h == table.header("id") and _id_is_foreign(table))
    ]
    student_id = fullest("student_id", ids) or fullest("login", ids)
    name, first_name, last_name = fullest("name"), fullest("first_name"), fullest("last_name")
    if name and last_name and not first_name and wording.plain(name) in ("name", "nombre", "الاسم"):
        name, first_name = None, name  # "Name" beside "Surname"
    elif name and first_name and not last_name and _holds_surnames(table, name, first_name):
        name, last_name = None, name  # "Name" beside "Forename"
    if not (name or first_name or last_name):
        name, first_name, last_name = _names_by_content(table, others, bool(email or student_id))
    if not student_id and table.header_row is None:
        student_id = next((h for h in others if _holds_ids(table.column(h))), None)
    if not (name or first_name or last_name or email or student_id):
        student_id = fullest("essay_id")
    return Columns(
        essay=essay,
        name=name,
        first_name=first_name,
        last_name=last_name,
        student_id=student_id,
        email=email,
        mark=None,
    )


def _holds_surnames(table: Table, name: str, first_name: str) -> bool:
    rows = table.rows.values()
    is_repeated = any(share_a_name(row[name], row[first_name]) for row in rows)
    is_single = sum(" " not in row[name] for row in rows) > len(rows) / 2
    return is_single and not is_repeated and "preferred" not in first_name.lower()


def canvas_id_column(table: Table) -> str | None:
    return table.header("id") if table.is_canvas_quiz or table.is_canvas_gradebook else None


def _id_is_foreign(table: Table) -> bool:
    """Microsoft Forms numbers the responses, and Canvas has ids of its own."""
    return table.is_microsoft_form or canvas_id_column(table) is not None


def _holds_ids(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells) and all(re.fullmatch(r"\w?\d{3,}", c) for c in cells)


def _names_by_content(
    table: Table, headers: list[str], identified: bool
) -> tuple[str | None, str | None, str | None]:
    """The full name, or else the first and the last."""
    found = [
        header
        for header in headers
        if not wording.rules_out_name(header)
        and ("name" in wording.plain(header).split() or _holds_names(table, header, identified))
        and all(len(cell.split()) <= 6 for cell in table.column(header))
    ]
    found.sort(key=lambda header: "name" not in wording.plain(header).split())
    if len(found) > 1 and not any(" " in table.column(header)[0] for header in found[:2]):
        return None, found[0], found[1]
    return next(iter(found), None), None, None


def _holds_names(table: Table, header: str, identified: bool) -> bool:
    if wording.is_question(header) or (identified and table.header_row is not None):
        return False
    cells = table.column(header)
    return len(set(cells)) > len(cells) / 2 and all(map(_NAME.fullmatch, cells))
