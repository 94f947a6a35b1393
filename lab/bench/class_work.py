"""Time quizzes, answer groups, lessons and shared passages, for a small class and for five."""

import csv
import os
import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from playwright.sync_api import Page

from classroom.jobs import leases
from classroom.marking import release
from classroom.marking.assignments import get_assignment, list_assignments
from classroom.views.like_answers import still_sorting
from classroom.web.downloads import Order, address
from lab.bench import browser
from lab.bench.essays import supplies
from lab.bench.meters import seconds_for
from lab.bench.stored import store_year
from lab.command import corpora_parser
from lab.live.chromium import chromium
from lab.live.processes import App, wait_until
from lab.publishing import publish

Timed = Iterator[tuple[str, float]]
_QUESTIONS, _SIZES, _WARMING_SECONDS = 3, (8, 150), 15


def _write_quiz(corpora: Path, path: Path, students: int, skipped: int) -> Path:
    """SemEval's most answered questions, with a row of model answers."""
    answers = pd.read_csv(corpora / "semeval/answers.csv.gz", keep_default_na=False)
    answers = answers.merge(pd.read_csv(corpora / "semeval/questions.csv"))
    asked = answers["question"].value_counts().index[skipped : skipped + _QUESTIONS]
    columns = [answers[answers["question"] == question] for question in asked]
    key = [column[column["label"] == "correct"]["answer"].iloc[0] for column in columns]
    given = islice(zip(*(cycle(column["answer"]) for column in columns), strict=False), students)
    rows = ([f"Student {students}-{n}", f"q{students}-{n}", *own] for n, own in enumerate(given))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Name", "ID", *asked], ["Answer key", "", *key], *rows])
    return path


def _download(page: Page, url: str, kind: str, order: Order) -> float:
    fetch = partial(page.request.get, url + address(kind, order), fail_on_status_code=True)
    return seconds_for(partial(fetch, timeout=0))


def _quiz(page: Page, url: str, teacher: int, sheet: Path, students: int) -> Timed:
    page.goto(url)
    page.get_by_role("combobox", name="Class").fill(sheet.stem)
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    browser.rest(page)
    read = browser.seek(page, label := f"Score {students * _QUESTIONS} answers")
    page.locator("[class*=st-key-files] input[type=file]").set_input_files(sheet)
    yield "Reading a quiz of three questions", read()
    browser.rest(page)
    started = time.perf_counter()
    page.get_by_role("button", name=label).click()
    page.get_by_role("heading", name="Results").wait_for()
    first = max(list_assignments(teacher))
    quiz = get_assignment(teacher, first).quiz
    questions = list(quiz.questions if quiz else ())
    wait_until(lambda: not leases.progress(teacher, first)[0], 900, 0.5)
    wait_until(lambda: not any(still_sorting(teacher, key) for key in questions), pause=0.5)
    yield "Scoring and sorting its answers", time.perf_counter() - started
    browser.rest(page)
    yield (
        "Click: Class view, on Answers",
        browser.click(page.get_by_role("link", name="Class view")),
    )
    yield "Marking a group", browser.click(page.get_by_role("button", name="1.5", exact=True))
    yield "Click: Results, with totals", browser.click(page.get_by_role("link", name="Results"))
    yield "Click: Hand back", browser.click(page.get_by_role("link", name="Hand back"))
    for key in questions:
        release.release_ready(teacher, key)
    yield (
        "The totals as XLSX",
        _download(page, url, "results", Order(assignment=first, form="xlsx")),
    )
    yield "The quiz's printout", _download(page, url, "printout", Order(assignment=first))


def _essays(page: Page, url: str, order: Order) -> Timed:
    page.goto(f"{url}/class_view?assignment={order.assignment}&class={order.group or 0}")
    page.get_by_role("tab", name="Traits").wait_for()
    browser.rest(page)
    for tab in ("Groups", "Shared passages", "Common errors"):
        yield f"Click: {tab}", browser.click(page.get_by_role("tab", name=tab))
    yield "Every lesson as a PDF", _download(page, url, "lessons", order)


def _rows(small: Timed, large: Timed) -> list[tuple[str, str, str]]:
    pairs = zip(list(small), list(large), strict=True)
    return [(name, f"{few:.2f}", f"{many:.2f}") for (name, few), (_, many) in pairs]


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
            orders = Order(assignment=essays, group=pupils[0].class_id), Order(assignment=essays)
            rows = _rows(*(_essays(page, app.url, order) for order in orders))
            publish("class-view", ["Seconds for", "30 essays", "150 essays"], rows)
            quizzes = []
            for place, size in enumerate(_SIZES):
                sheet = _write_quiz(
                    corpora, Path(home, f"Quiz {size}.csv"), size, place * _QUESTIONS
                )
                quizzes.append(_quiz(page, app.url, teacher, sheet, size))
            publish("quizzes", ["Seconds for", *(f"{n} students" for n in _SIZES)], _rows(*quizzes))


if __name__ == "__main__":
    main()
