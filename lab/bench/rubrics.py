"""Time marking by a rubric, and the students' files, for one class and for five."""

import os
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from classroom.importing.rubrics import starter_rubrics
from classroom.marking import criteria, release
from classroom.marking.assignments import get_assignment, list_assignments
from classroom.marking.linking import with_suggested_links
from classroom.marking.markbook import open_markbook
from classroom.web.downloads import Order, address
from lab.bench import browser
from lab.bench.essays import supplies
from lab.bench.meters import seconds_for
from lab.bench.stored import store_year
from lab.command import corpora_parser
from lab.live.chromium import chromium
from lab.live.processes import App
from lab.publishing import markdown

_WARMING_SECONDS = 15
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


def _timed(page: Page, url: str, teacher: int, order: Order) -> Iterator[tuple[str, float]]:
    page.goto(f"{url}/hand_back?assignment={order.assignment}&class={order.group or 0}")
    page.get_by_role("heading", name="Hand back").wait_for()
    browser.rest(page)
    for name in ("Results", "Review"):
        yield f"Click: {name}", browser.click(page.get_by_role("link", name=name))
    yield "Setting a level", browser.click(page.locator('[data-level="Exemplary"]').first)
    yield "Click: Next", browser.click(page.get_by_role("button", name="Next").first)
    send = partial(release.release_ready, teacher, order.assignment, order.group)
    yield "Releasing them all", seconds_for(send)
    for name, (kind, form) in _FILES.items():
        link = url + address(kind, order.model_copy(update={"form": form}))
        yield (
            name,
            seconds_for(partial(page.request.get, link, fail_on_status_code=True, timeout=0)),
        )


def main() -> None:
    corpora = corpora_parser(__doc__).parse_args().corpora
    with TemporaryDirectory() as home, chromium() as driver:
        os.environ["MARGINOTE_HOME"] = home
        teacher = browser.add_teacher()
        pupils = store_year(teacher, supplies(corpora)[0], classes=5, tasks=1)
        [essays] = list_assignments(teacher)
        page = browser.as_teacher(browser.new_page(driver), "http://127.0.0.1")
        with App(Path(home), *browser.SHARED) as app:
            time.sleep(_WARMING_SECONDS)
            columns = []
            for copies, group in ((1, pupils[0].class_id), (4, None)):
                _set_rubric(teacher, essays, copies)
                order = Order(assignment=essays, group=group)
                columns.append(dict(_timed(page, app.url, teacher, order)))
    rows = [(name, *(f"{column[name]:.2f}" for column in columns)) for name in columns[0]]
    print(markdown(["Seconds for", "30 essays, 6 criteria", "150 essays, 24 criteria"], rows))


if __name__ == "__main__":
    main()
