"""Time marking by a rubric, and the students' files, for one class and for five."""

from functools import partial

from classroom.importing.rubrics import starter_rubrics
from classroom.marking import criteria, release
from classroom.marking.assignments import get_assignment
from classroom.marking.linking import with_suggested_links
from classroom.marking.markbook import open_markbook
from classroom.web.downloads import Order
from lab.bench import browser
from lab.bench.meters import seconds_for
from lab.bench.timed_app import Timed, TimedApp, in_columns, timed_app
from lab.command import corpora_parser
from lab.publishing import publish

_FILES = {
    "The class printout": ("printout", "pdf"),
    "A PDF for each student": ("handbacks", "pdf"),
    "An HTML file for each student": ("handbacks", "html"),
    "The results as XLSX": ("results", "xlsx"),
}


def _set_rubric(teacher: int, assignment_id: int, copies: int) -> None:
    """The starter for arguments, so many times over, with every row of every essay marked."""
    starter = next(each for each in starter_rubrics() if each.title == "Argument")
    linked = with_suggested_links(starter, get_assignment(teacher, assignment_id).task)
    rows = tuple(
        row.model_copy(update={"name": f"{row.name} {copy + 1}"})
        for copy in range(copies)
        for row in linked.criteria
    )
    criteria.set_scheme(teacher, assignment_id, linked.model_copy(update={"criteria": rows}))
    works = open_markbook(teacher, assignment_id).latest
    release.take_back(teacher, [work.id for work in works])
    for work in works:
        criteria.set_levels(teacher, work.id, {row.name: "Proficient" for row in rows})


def _marking(timed: TimedApp, copies: int, group: int | None) -> Timed:
    page, teacher, order = (
        timed.page,
        timed.teacher,
        Order(assignment=timed.assignment, group=group),
    )
    _set_rubric(teacher, order.assignment, copies)
    page.goto(f"{timed.app.url}/hand_back?assignment={order.assignment}&class={group or 0}")
    page.get_by_role("heading", name="Hand back").wait_for()
    browser.rest(page)
    for name in ("Results", "Review"):
        yield f"Click: {name}", browser.click(page.get_by_role("link", name=name))
    yield "Setting a level", browser.click(page.locator('[data-level="Exemplary"]').first)
    yield "Click: Next", browser.click(page.get_by_role("button", name="Next").first)
    send = partial(release.release_ready, teacher, order.assignment, order.group)
    yield "Releasing them all", seconds_for(send)
    for name, (kind, form) in _FILES.items():
        yield name, timed.download(kind, order.model_copy(update={"form": form}))


def main() -> None:
    with timed_app(corpora_parser(__doc__).parse_args().corpora) as timed:
        rows = in_columns(_marking(timed, 1, timed.pupils[0].class_id), _marking(timed, 4, None))
    publish("rubrics", ["Seconds for", "30 essays, 6 criteria", "150 essays, 24 criteria"], rows)


if __name__ == "__main__":
    main()
