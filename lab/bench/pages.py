"""Time the app in Chromium, with 150 students and 20 assignments stored."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from classroom.coursework import intake
from classroom.jobs import leases
from classroom.marking.assignments import Setup, list_assignments
from classroom.people.roster import Pupil
from classroom.web.downloads import Order, address
from lab.bench import browser
from lab.bench.essays import Supply, arabic_supply, named, supplies, write_sheet
from lab.bench.meters import PeakMemory, seconds_for
from lab.bench.stored import store_year
from lab.command import corpora_parser
from lab.live.chromium import chromium
from lab.live.processes import App, wait_until
from lab.publishing import publish

Row = tuple[str, str]
_WARMING_SECONDS = 15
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
    for _ in range(4):
        for role, name in _CLICKS:
            times[name].append(browser.click(page.get_by_role(role, name=name)))  # type: ignore[arg-type]
    for name, (first, *later) in times.items():
        yield f"Click: {name}", f"{browser.spread(later)}; the first time {first:.2f}"


def _exports(page: Page, url: str, assignment: int, group: int) -> Iterator[Row]:
    for name, kind, order in (
        ("150 results as CSV", "results", Order(assignment=assignment, form="csv")),
        ("150 results as XLSX", "results", Order(assignment=assignment, form="xlsx")),
        ("30 HTML files", "handbacks", Order(assignment=assignment, group=group, form="html")),
        ("30 PDF files", "handbacks", Order(assignment=assignment, group=group)),
        ("A printout for 30", "printout", Order(assignment=assignment, group=group)),
        ("A backup of 3,000 drafts", "backup", Order()),
    ):
        fetch = partial(page.request.get, url + address(kind, order), fail_on_status_code=True)
        yield f"Download: {name}", f"{seconds_for(partial(fetch, timeout=0)):.1f}"


def _upload(page: Page, url: str, task: str, sheet: Path, count: int) -> float:
    """Leaves the page ready to score, and says how long the file took to read."""
    page.goto(url)
    page.get_by_role("textbox", name="Prompt", exact=True).fill(task)
    page.get_by_role("combobox", name="Class").fill(sheet.stem)
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    browser.rest(page)
    read = browser.seek(page, f"Score {count:,} essays")
    page.locator("[class*=st-key-files] input[type=file]").set_input_files(sheet)
    seconds = read()
    browser.rest(page)
    return seconds


def _a_class(page: Page, app: App, supply: Supply) -> Iterator[Row]:
    sheet = write_sheet(app.home / "New class.csv", supply.take(30))
    yield "Reading a CSV of 30", f"{_upload(page, app.url, supply.task.prompt, sheet, 30):.1f}"
    first = browser.seek(page, r"Scored [1-9]\d* of 30")
    page.get_by_role("button", name="Score 30 essays").click()
    yield "The first result of a class", f"{first():.1f}"
    yield "All 30 results", f"{browser.seek(page, 'Mark these first')():.1f}"


def _revisions(
    driver: Browser, app: App, teacher: int, pupils: list[Pupil], busy: Supply
) -> Iterator[Row]:
    pages = [browser.revise(browser.new_page(driver), app.url, pupil) for pupil in pupils]
    time.sleep(3)  # for the typing to be saved
    yield "A revised draft", browser.spread([browser.hand_in(page)() for page in pages[:4]])
    tally = intake.bring_in(teacher, Setup(task=busy.task), ["Busy"], named(busy.take(60)))
    wait_until(lambda: leases.progress(teacher, tally.assignment_id)[0] < 60)
    seconds = [browser.hand_in(page)() for page in pages[4:]]
    yield "The same, while a class is scored", browser.spread(seconds)
    wait_until(lambda: not leases.progress(teacher, tally.assignment_id)[0])
    for page in pages:
        page.close()


def _in_arabic(teacher: int, supply: Supply) -> Row:
    def score() -> None:
        tally = intake.bring_in(
            teacher, Setup(task=supply.task), ["Arabic"], named(supply.take(30))
        )
        wait_until(lambda: not leases.progress(teacher, tally.assignment_id)[0])

    return "30 Arabic essays, with loading their models", f"{seconds_for(score):.1f}"


def _measure(driver: Browser, home: Path, corpora: Path) -> Iterator[Row]:
    usual, second, third, *others = supplies(corpora)
    teacher = browser.add_teacher()
    pupils = store_year(teacher, usual, classes=5, tasks=20)
    page = browser.as_teacher(browser.new_page(driver), "http://127.0.0.1")
    started = time.perf_counter()
    with App(home, *browser.SHARED) as app:
        memory = PeakMemory(app.process.pid)
        page.goto(app.url)
        page.get_by_role("textbox", name="Prompt", exact=True).wait_for()
        yield "Launch to a usable page", f"{time.perf_counter() - started:.1f}"
        time.sleep(_WARMING_SECONDS)
        yield from _clicks(page)
        yield from _exports(page, app.url, max(list_assignments(teacher)), pupils[0].class_id)
        yield from _a_class(page, app, third)
        yield from _revisions(driver, app, teacher, pupils[:8], second)
        yield "Peak memory so far, GB", f"{memory.gigabytes:.2f}"
        yield _in_arabic(teacher, arabic_supply(corpora))
        texts = [text for supply in others[:6] for text in supply.take(500)]
        sheet = write_sheet(home / "District.csv", texts)
        yield "Reading a CSV of 3,000", f"{_upload(page, app.url, 'Write.', sheet, 3000):.1f}"
        yield "Peak memory in all, GB", f"{memory.gigabytes:.2f}"


def main() -> None:
    corpora = corpora_parser(__doc__).parse_args().corpora
    with TemporaryDirectory() as home, chromium() as driver:
        os.environ["MARGINOTE_HOME"] = home
        publish("pages", ["Action", "Seconds"], _measure(driver, Path(home), corpora))


if __name__ == "__main__":
    main()
