"""Every private file leaves through here, and each request is checked afresh.

The writers are imported when they are first needed, to keep start-up quick.
"""

import mimetypes
import secrets
from collections.abc import Callable
from datetime import date
from typing import Literal
from urllib.parse import quote, urlencode

from pydantic import ValidationError
from sqlalchemy.exc import DataError
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from classroom.coursework import student
from classroom.errors import NotFoundError, RefusedError
from classroom.exporting.contents import FilledGradebook, Handback, Slip
from classroom.exporting.file_names import safe_stem
from classroom.exporting.lesson_sheets import lessons_pdf
from classroom.marking.assignments import get_assignment
from classroom.marking.markbook import open_markbook
from classroom.people import roster
from classroom.people.namesakes import namesake_details
from classroom.storage.backup import make_backup
from classroom.views import grades, totals
from classroom.views.handbacks import handback, released_handbacks
from classroom.views.quiz_handbacks import quiz_handbacks
from classroom.views.step_groups import step_groups
from classroom.web.site import SITE, UNCACHED, student_link, student_of, teacher_of
from scoring.feedback import Value

File = tuple[str, bytes]
_filled: dict[int, tuple[str, FilledGradebook]] = {}  # each teacher's latest, in memory only


class Order(Value):
    assignment: int = 0
    group: int | None = None  # a class
    draft: int = 0
    form: Literal["csv", "xlsx", "html", "pdf"] = "pdf"
    double_sided: bool = False
    ticket: str = ""
    step: str = ""  # which lesson; empty for all of them


def address(kind: str, order: Order | None = None) -> str:
    query = urlencode(order.model_dump(exclude_defaults=True)) if order else ""
    return f"/files/{kind}?{query}"


def hold_gradebook(teacher: int, filled: FilledGradebook) -> str:
    if teacher not in _filled or _filled[teacher][1] != filled:
        _filled[teacher] = secrets.token_hex(8), filled
    return address("gradebook", Order(ticket=_filled[teacher][0]))


def _results(teacher: int, order: Order) -> File:
    from classroom.exporting.quiz_sheet import quiz_table
    from classroom.exporting.results import results_csv, results_xlsx, table_csv, table_xlsx

    books = totals.open_questions(teacher, order.assignment, order.group)
    assignment, is_xlsx = books[0].assignment, order.form == "xlsx"
    if assignment.quiz:
        data = (table_xlsx if is_xlsx else table_csv)(quiz_table(totals.quiz_results(books)))
    else:
        data = (results_xlsx if is_xlsx else results_csv)(grades.results(books[0]))
    return f"{assignment.whole_title} results.{'xlsx' if is_xlsx else 'csv'}", data


def _rubric(teacher: int, order: Order) -> File:
    from classroom.exporting.results import rubric_csv

    scheme = get_assignment(teacher, order.assignment).rubric.scheme
    if scheme is None:
        raise NotFoundError
    return f"{scheme.title}.csv", rubric_csv(scheme)


def _handbacks(teacher: int, order: Order) -> File:
    from classroom.exporting.handback import handback_zip

    title, handbacks = _released(teacher, order, with_care=True)
    return f"{title} feedback.zip", handback_zip(handbacks, _page_form(order))


def _printout(teacher: int, order: Order) -> File:
    from classroom.exporting.handback import class_printout

    title, handbacks = _released(teacher, order, with_care=False)  # it passes through other hands
    if not handbacks:
        raise RefusedError("Each essay that has been released needs care, so print it by itself.")
    printout = class_printout(handbacks, double_sided=order.double_sided)
    return f"{title} printout.pdf", printout


def _preview(teacher: int, order: Order) -> File:
    book = open_markbook(teacher, order.assignment)
    work = book.find(order.draft)
    if work.scores is None:
        raise RefusedError("This essay is still being scored.")
    return _one_file(handback(book, work, book.read([work])[work.id], work.edits), order)


def _lessons(teacher: int, order: Order) -> File:
    book = open_markbook(teacher, order.assignment, order.group)
    sheets = [g.sheet for g in step_groups(teacher, book).groups if order.step in ("", g.kind)]
    if not sheets:
        raise RefusedError("No group of students shares that step any more.")
    title = book.assignment.title
    return f"{title} {sheets[0].title if order.step else 'lessons'}.pdf", lessons_pdf(sheets, title)


def _slips(teacher: int, order: Order) -> File:
    from classroom.exporting.slips import slips_pdf

    everybody = roster.list_pupils(teacher, [order.group or 0])
    pupils = [pupil for pupil in everybody if pupil.code]
    if not pupils or not SITE.shared:
        raise NotFoundError
    details = namesake_details(everybody)
    slips = [
        Slip(
            student=f"{p.name} {p.student_id or details.get(p.id, '')}".strip(),
            link=student_link(p.code),
            code=p.code,
        )
        for p in pupils
    ]
    return f"{pupils[0].class_name} slips.pdf", slips_pdf(slips, pupils[0].class_name)


def _gradebook(teacher: int, order: Order) -> File:
    if teacher not in _filled or _filled[teacher][0] != order.ticket:
        raise NotFoundError
    return _filled[teacher][1].file_name, _filled[teacher][1].data


def _backup(teacher: int, _: Order) -> File:
    return f"Marginote backup {date.today()}.zip", make_backup(teacher)


def _mine(pupil: int, order: Order) -> File:
    released = student.open_desk(pupil, order.assignment).handback
    if released is None:
        raise NotFoundError
    return _one_file(released, order)


def _released(teacher: int, order: Order, *, with_care: bool) -> tuple[str, list[Handback]]:
    """The books are every class's, since a student's namesake may sit in another."""
    books = totals.open_questions(teacher, order.assignment)
    works = [w for book in books for w in book.released if order.group in (None, w.pupil.class_id)]
    if not works:
        raise RefusedError("Nothing has been released yet.")
    works = [work for work in works if with_care or not work.needs_care]
    assignment = books[0].assignment
    if assignment.quiz:
        return assignment.whole_title, quiz_handbacks(books, {work.id for work in works})
    return assignment.title, released_handbacks(books[0], works)


def _page_form(order: Order) -> Literal["html", "pdf"]:
    return "html" if order.form == "html" else "pdf"


def _one_file(shown: Handback, order: Order) -> File:
    from classroom.exporting.handback import file_name, handback_html, handback_pdf

    data = handback_html(shown).encode() if order.form == "html" else handback_pdf(shown)
    return file_name(shown, _page_form(order)), data


FOR_TEACHERS: dict[str, Callable[[int, Order], File]] = {
    "results": _results,
    "rubric": _rubric,
    "handbacks": _handbacks,
    "printout": _printout,
    "preview": _preview,
    "lessons": _lessons,
    "slips": _slips,
    "gradebook": _gradebook,
    "backup": _backup,
}


def _download(request: Request) -> Response:
    kind = request.path_params["kind"]
    who, make = (student_of, _mine) if kind == "mine" else (teacher_of, FOR_TEACHERS.get(kind))
    person = who(request.cookies)
    if person is None or make is None:
        return PlainTextResponse("Sign in first.", 403)
    try:
        name, data = make(person, Order.model_validate(dict(request.query_params)))
    except RefusedError as error:
        return PlainTextResponse(str(error), 404)
    except (ValidationError, OverflowError, DataError):
        return PlainTextResponse(str(NotFoundError()), 404)
    stem, _, suffix = name.rpartition(".")
    name = f"{safe_stem(stem, 235)}.{safe_stem(suffix, 8)}"
    headers = UNCACHED | {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    }
    return Response(data, headers=headers, media_type=mimetypes.guess_type(name)[0])


ROUTES = [Route("/files/{kind}", _download)]
