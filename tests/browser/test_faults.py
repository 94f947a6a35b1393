"""Things break in the middle of a class: nothing is lost, and the teacher is told."""

import shutil
import subprocess
from contextlib import suppress
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from classroom.coursework import intake
from classroom.importing import Submission
from classroom.importing.sample import load_sample
from classroom.jobs import leases
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from classroom.people import accounts
from lab.live.processes import App, Running, still_running, wait_until

from . import driver


class Lesson:
    def __init__(self, app, page):
        task, sample = load_sample()
        self.page, self.teacher = page, accounts.local_teacher()
        self.texts = {f"{e.name} {copy}": e.text for copy in "ABC" for e in sample.essays}
        essays = [
            Submission(name=name, text=text, origin="test") for name, text in self.texts.items()
        ]
        title = uuid4().hex
        page.goto(app.url)
        expect(page.get_by_role("heading", name="Grade essays")).to_be_visible()
        self.id = intake.bring_in(
            self.teacher, Setup(task=task, title=title), [title], essays
        ).assignment_id
        self.address = f"{app.url}/results?assignment={self.id}"

    def watch(self):
        self.page.goto(self.address)
        expect(self.page.get_by_role("table", name="Scores")).to_be_visible()

    @property
    def waiting(self):
        return leases.progress(self.teacher, self.id)[0]

    def wait_for_more(self):
        before = self.waiting
        wait_until(lambda: self.waiting < before)
        assert self.waiting

    def expect_told(self, words):
        expect(self.page.get_by_text(words)).to_be_visible(timeout=60_000)

    def expect_whole(self):
        wait_until(lambda: not self.waiting)
        driver.wait_for_scores(self.page)
        book = open_markbook(self.teacher, self.id)
        whole = book.read(book.every)
        assert len(book.every) == len(self.texts)
        assert {work.pupil.name: whole[work.id].text for work in book.every} == self.texts
        assert not any("scoring_failed" in work.flags for work in book.every)


@pytest.fixture
def lesson(on_servers, tmp_path, new_page):
    """A school's class, saved and on the teacher's screen, with no worker yet."""
    with App(tmp_path, "--no-scoring") as app:
        made = Lesson(app, new_page())
        made.watch()
        yield made


def test_languagetool_and_then_the_worker_are_killed(lesson, tmp_path):
    lesson.expect_told("No worker is running")
    with Running(tmp_path, "worker") as worker:
        lesson.wait_for_more()
        [java] = [process for process in worker.family() if process.name() == "java"]
        java.kill()
        for _ in range(6):
            lesson.wait_for_more()
        family = worker.family()
        worker.process.kill()
    assert still_running(family) == []
    lesson.expect_told("No worker is running")
    with Running(tmp_path, "worker"):
        lesson.expect_whole()
    lesson.expect_told("Scoring was interrupted")


def test_redis_and_then_postgresql_restart(lesson, servers, tmp_path):
    with Running(tmp_path, "worker"):
        for server, words in (
            (servers.redis, "(Redis) cannot be reached"),
            (servers.postgres, "cannot use its database"),
        ):
            lesson.wait_for_more()
            server.crash()
            try:
                lesson.expect_told(words)
                lesson.page.reload()
                lesson.expect_told(words)
            finally:
                server.start()
        lesson.expect_whole()


@pytest.fixture
def small_disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=40m", "tmpfs", tmp_path]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a small disk can be mounted only by root, on Linux")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_the_disk_fills_up(small_disk, monkeypatch, new_page):
    monkeypatch.setenv("MARGINOTE_HOME", str(small_disk))
    with App(small_disk) as app:
        lesson = Lesson(app, new_page())
        lesson.watch()
        lesson.wait_for_more()
        with suppress(OSError):
            (small_disk / "films").write_bytes(bytes(50 * 1024**2))
        lesson.expect_told("The disk that Marginote saves to is full")
        (small_disk / "films").unlink()
        lesson.expect_whole()
