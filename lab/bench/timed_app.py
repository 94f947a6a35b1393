"""The set-up that the pages are timed in: the app, five classes' work, and a teacher's browser."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from classroom.marking.assignments import list_assignments
from classroom.people.roster import Pupil
from classroom.web.downloads import Order, address
from lab.bench import browser
from lab.bench.essays import Supply, supplies
from lab.bench.meters import PeakMemory, seconds_for, wait_until_idle
from lab.bench.stored import store_year
from lab.live.chromium import chromium
from lab.live.processes import App

Timed = Iterator[tuple[str, float]]


@dataclass(frozen=True)
class TimedApp:
    app: App
    driver: Browser
    page: Page  # the teacher's
    teacher: int
    pupils: list[Pupil]  # the first class
    assignment: int  # the latest
    unseen: list[Supply]
    launch_seconds: float
    memory: PeakMemory

    def download(self, kind: str, order: Order) -> float:
        link = self.app.url + address(kind, order)
        return seconds_for(
            partial(self.page.request.get, link, fail_on_status_code=True, timeout=0)
        )

    def upload(self, sheet: Path, button: str, prompt: str = "") -> float:
        """Seconds until the file is read and the button offers to score it, for a new class."""
        self.page.goto(self.app.url)
        self.page.get_by_role("textbox", name="Prompt", exact=True).fill(prompt)
        self.page.get_by_role("combobox", name="Class").fill(sheet.stem)
        self.page.keyboard.press("Enter")
        self.page.keyboard.press("Escape")
        browser.rest(self.page)
        read = browser.seek(self.page, button)
        self.page.locator("[class*=st-key-files] input[type=file]").set_input_files(sheet)
        seconds = read()
        browser.rest(self.page)
        return seconds


@contextmanager
def timed_app(corpora: Path, tasks: int = 1) -> Iterator[TimedApp]:
    """Yields once the models have loaded."""
    usual, *unseen = supplies(corpora)
    with TemporaryDirectory() as home, chromium() as driver:
        os.environ["MARGINOTE_HOME"] = home
        teacher = browser.add_teacher()
        pupils = store_year(teacher, usual, classes=5, tasks=tasks)
        latest = max(list_assignments(teacher))
        page = browser.as_teacher(browser.new_page(driver), "http://127.0.0.1")
        started = time.perf_counter()
        with App(Path(home), *browser.SHARED) as app:
            memory = PeakMemory(app.process.pid)
            page.goto(app.url)
            page.get_by_role("textbox", name="Prompt", exact=True).wait_for()
            launch = time.perf_counter() - started
            wait_until_idle(app.process.pid)
            yield TimedApp(app, driver, page, teacher, pupils, latest, unseen, launch, memory)


def in_columns(*columns: Timed) -> list[list[str]]:
    """The same actions at several sizes, each timed in turn."""
    seconds = [dict(column) for column in columns]
    return [[name, *(f"{each[name]:.2f}" for each in seconds)] for name in seconds[0]]
