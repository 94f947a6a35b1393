"""Time quizzes, answer groups, lessons and shared passages, for a small class and for five."""

import csv
import time
from itertools import cycle, islice
from pathlib import Path

from classroom.jobs import leases
from classroom.marking import release
from classroom.marking.assignments import get_assignment, list_assignments
from classroom.views.like_answers import still_sorting
from classroom.web.downloads import Order
from lab.bench import browser
from lab.bench.essays import short_answers
from lab.bench.timed_app import Timed, TimedApp, in_columns, timed_app
from lab.command import corpora_parser
from lab.live.processes import wait_until
from lab.publishing import publish

_QUESTIONS, _SIZES = 3, (8, 150)


def _write_quiz(corpora: Path, path: Path, students: int, skipped: int) -> Path:
    """SemEval's most answered questions, with a row of model answers."""
    supplies = short_answers(corpora)[skipped : skipped + _QUESTIONS]
    asked, key = zip(*((s.task.prompt, s.task.model_answer) for s in supplies), strict=True)
    given = islice(zip(*(cycle(s.take(students)) for s in supplies), strict=True), students)
    rows = ([f"Student {students}-{n}", f"q{students}-{n}", *own] for n, own in enumerate(given))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Name", "ID", *asked], ["Answer key", "", *key], *rows])
    return path


def _quiz(timed: TimedApp, sheet: Path, students: int) -> Timed:
    page, teacher, label = timed.page, timed.teacher, f"Score {students * _QUESTIONS} answers"
    yield "Reading a quiz of three questions", timed.upload(sheet, label)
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
    yield "The totals as XLSX", timed.download("results", Order(assignment=first, form="xlsx"))
    yield "The quiz's printout", timed.download("printout", Order(assignment=first))


def _essays(timed: TimedApp, group: int | None) -> Timed:
    page, order = timed.page, Order(assignment=timed.assignment, group=group)
    page.goto(f"{timed.app.url}/class_view?assignment={order.assignment}&class={group or 0}")
    page.get_by_role("tab", name="Traits").wait_for()
    browser.rest(page)
    for tab in ("Groups", "Shared passages", "Common errors"):
        yield f"Click: {tab}", browser.click(page.get_by_role("tab", name=tab))
    yield "Every lesson as a PDF", timed.download("lessons", order)


def main() -> None:
    corpora = corpora_parser(__doc__).parse_args().corpora
    with timed_app(corpora) as timed:
        rows = in_columns(_essays(timed, timed.pupils[0].class_id), _essays(timed, None))
        publish("class-view", ["Seconds for", "30 essays", "150 essays"], rows)
        quizzes = []
        for place, size in enumerate(_SIZES):
            sheet = timed.app.home / f"Quiz {size}.csv"
            quizzes.append(
                _quiz(timed, _write_quiz(corpora, sheet, size, place * _QUESTIONS), size)
            )
        publish(
            "quizzes", ["Seconds for", *(f"{n} students" for n in _SIZES)], in_columns(*quizzes)
        )


if __name__ == "__main__":
    main()
