"""Time the app in Chromium, with 150 students and 20 assignments stored."""

import time
from collections import defaultdict
from collections.abc import Iterator

from playwright.sync_api import Page

from classroom.coursework import intake
from classroom.jobs import leases
from classroom.marking.assignments import Setup
from classroom.web.downloads import Order
from lab.bench import browser
from lab.bench.essays import Supply, named, write_sheet
from lab.bench.timed_app import TimedApp, timed_app
from lab.command import corpora_parser
from lab.live.processes import wait_until
from lab.publishing import publish

Row = tuple[str, str]
_REVISIONS = 4
_CLICKS = (
    ("link", "Results"),
    ("link", "Review"),
    ("button", "Next"),
    ("button", "Organization"),
    ("link", "Class view"),
    ("tab", "Ideas"),
    ("tab", "Common errors"),
    ("tab", "Progress"),
    ("link", "Hand back"),
    ("link", "Classes"),
    ("link", "Settings"),
    ("link", "Grade essays"),
)


def _clicks(page: Page) -> Iterator[Row]:
    times = defaultdict(list)
    for _ in range(3):
        for role, name in _CLICKS:
            times[name].append(browser.click(page.get_by_role(role, name=name)))  # type: ignore[arg-type]
    for name, (first, *later) in times.items():
        yield f"Click: {name}", f"{browser.spread(later)}; the first time {first:.2f}"


def _exports(timed: TimedApp) -> Iterator[Row]:
    assignment, group = timed.assignment, timed.pupils[0].class_id
    for name, kind, order in (
        ("150 results as CSV", "results", Order(assignment=assignment, form="csv")),
        ("150 results as XLSX", "results", Order(assignment=assignment, form="xlsx")),
        ("30 HTML files", "handbacks", Order(assignment=assignment, group=group, form="html")),
        ("30 PDF files", "handbacks", Order(assignment=assignment, group=group)),
        ("A printout for 30", "printout", Order(assignment=assignment, group=group)),
        ("A backup of 3,000 drafts", "backup", Order()),
    ):
        yield f"Download: {name}", f"{timed.download(kind, order):.1f}"


def _a_class(timed: TimedApp, supply: Supply) -> Iterator[Row]:
    sheet = write_sheet(timed.app.home / "New class.csv", supply.take(30))
    button = "Score 30 essays"
    yield "Reading a CSV of 30", f"{timed.upload(sheet, button, supply.task.prompt):.1f}"
    first = browser.seek(timed.page, r"Scored [1-9]\d* of 30")
    timed.page.get_by_role("button", name=button).click()
    yield "The first result of a class", f"{first():.1f}"
    yield "All 30 results", f"{browser.seek(timed.page, 'Mark these first')():.1f}"


def _revisions(timed: TimedApp, busy: Supply) -> Iterator[Row]:
    pupils, teacher = timed.pupils[: 2 * _REVISIONS], timed.teacher
    pages = [browser.revise(browser.new_page(timed.driver), timed.app.url, p) for p in pupils]
    time.sleep(3)  # for the typing to be saved
    yield "A revised draft", browser.spread([browser.hand_in(p)() for p in pages[:_REVISIONS]])
    tally = intake.bring_in(teacher, Setup(task=busy.task), ["Busy"], named(busy.take(60)))
    wait_until(lambda: leases.progress(teacher, tally.assignment_id)[0] < 60)
    seconds = [browser.hand_in(page)() for page in pages[_REVISIONS:]]
    if not leases.progress(teacher, tally.assignment_id)[0]:
        raise SystemExit("The class was scored before the last draft was handed in.")
    yield "The same, while a class is scored", browser.spread(seconds)


def _measure(timed: TimedApp) -> Iterator[Row]:
    busy, new, *others = timed.unseen
    yield "Launch to a usable page", f"{timed.launch_seconds:.1f}"
    yield from _clicks(timed.page)
    yield from _exports(timed)
    texts = [text for supply in others[:6] for text in supply.take(500)]
    sheet = write_sheet(timed.app.home / "District.csv", texts)
    yield "Reading a CSV of 3,000", f"{timed.upload(sheet, 'Score 3,000 essays', 'Write.'):.1f}"
    yield from _a_class(timed, new)
    yield from _revisions(timed, busy)
    yield "Peak memory, GB", f"{timed.memory.gigabytes:.2f}"


def main() -> None:
    with timed_app(corpora_parser(__doc__).parse_args().corpora, tasks=20) as timed:
        publish("pages", ["Action", "Seconds"], _measure(timed))


if __name__ == "__main__":
    main()
