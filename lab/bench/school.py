"""Load a school's set-up on loopback: PostgreSQL, Redis, the app and two workers."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser
from sqlalchemy import func, select

from classroom.coursework import intake
from classroom.jobs import leases, queue
from classroom.marking.assignments import Setup
from classroom.people.roster import Pupil
from classroom.storage.database import reading
from classroom.storage.tables import DraftRow
from lab.bench import browser
from lab.bench.essays import Supply, named, supplies, words_in
from lab.bench.meters import PeakMemory
from lab.bench.stored import store_year
from lab.command import corpora_parser
from lab.live.chromium import chromium
from lab.live.processes import App, Running, wait_until
from lab.live.servers import running_servers
from lab.publishing import publish

Row = tuple[str, str]
_MINUTE, _PROMPTS = 60, 6


def _a_lesson(driver: Browser, url: str, pupils: list[Pupil]) -> Iterator[Row]:
    students = [browser.revise(browser.new_page(driver), url, pupil) for pupil in pupils]
    teacher = browser.as_teacher(browser.new_page(driver), url)
    teacher.goto(f"{url}/review")
    browser.click(teacher.get_by_role("button", name="Next"))
    started, waits, clicks = time.perf_counter(), [], []
    for number, page in enumerate(students, 1):
        waits.append(browser.hand_in(page))
        turn = started + number * (_MINUTE - 5) / len(students)
        if time.perf_counter() < turn:
            clicks.append(browser.click(teacher.get_by_role("button", name="Next")))
        time.sleep(max(0, turn - time.perf_counter()))
    yield (
        f"{len(students)} students hand in within, seconds",
        f"{time.perf_counter() - started:.0f}",
    )
    yield "Until each sees feedback, seconds", browser.spread([seconds() for seconds in waits])
    yield f"The teacher's {len(clicks)} clicks meanwhile, seconds", browser.spread(clicks)


def _a_batch(teacher: int, sources: list[Supply], count: int, memory: PeakMemory) -> Iterator[Row]:
    batches = [(supply.task, supply.take(count // len(sources))) for supply in sources]
    before, started = _stored_bytes(), time.perf_counter()
    assignments = [
        intake.bring_in(teacher, Setup(task=task), [f"School {n}"], named(texts)).assignment_id
        for n, (task, texts) in enumerate(batches)
    ]
    words = sum(words_in(texts) for _, texts in batches)
    yield (
        f"Saving {count:,} essays of {words:,} words, seconds",
        f"{time.perf_counter() - started:.0f}",
    )

    def waiting() -> int:
        return sum(leases.progress(teacher, assignment)[0] for assignment in assignments)

    for share in (0.1, 0.5, 1):
        wait_until(lambda: waiting() <= count * (1 - share), 10 * count, pause=2)  # noqa: B023
        yield (
            f"{share:.0%} scored: seconds, and a worker's peak memory in GB",
            f"{time.perf_counter() - started:.0f}, {memory.gigabytes:.2f}",
        )
    with reading() as session:
        once = select(func.count()).where(DraftRow.assignment_id.in_(assignments))
        yield "Stored, at the first try", f"{session.scalar(once.where(DraftRow.tries == 1)):,}"
    yield "Database, kB an essay", f"{(_stored_bytes() - before) / count / 1000:.0f}"


def _stored_bytes() -> int:
    with reading() as session:
        return session.execute(select(func.pg_database_size(func.current_database()))).scalar_one()


def _measure(home: Path, corpora: Path, count: int) -> Iterator[Row]:
    usual, *others = supplies(corpora)
    teacher = browser.add_teacher()
    pupils = store_year(teacher, usual, classes=1, tasks=1)
    with ExitStack() as running:
        app = running.enter_context(App(home, *browser.SHARED, "--no-scoring"))
        workers = [running.enter_context(Running(home, "worker")) for _ in range(2)]
        app_memory, worker_memory = (PeakMemory(each.process.pid) for each in (app, workers[0]))
        with chromium() as driver:
            yield from _a_lesson(driver, app.url, pupils)
        yield "The app's peak memory, GB", f"{app_memory.gigabytes:.2f}"
        yield from _a_batch(teacher, others[:_PROMPTS], count, worker_memory)


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--batch", type=int, default=3000, help="how many essays")
    options = parser.parse_args()
    with TemporaryDirectory() as home, running_servers() as servers:
        os.environ.update(servers.new_school(), MARGINOTE_HOME=home)
        queue.connect()
        publish(
            "school", ["Measure", "Result"], _measure(Path(home), options.corpora, options.batch)
        )


if __name__ == "__main__":
    main()
