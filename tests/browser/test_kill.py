"""A killed app loses nothing, and takes LanguageTool with it."""

import signal
import sys

from playwright.sync_api import expect

from classroom.importing.sample import load_sample
from classroom.jobs import leases
from classroom.marking.assignments import list_assignments
from classroom.marking.markbook import open_markbook
from classroom.people import accounts
from lab.live.processes import App, still_running, wait_until

from . import driver


def test_killed_in_the_middle_of_a_class(tmp_path, monkeypatch, new_page):
    monkeypatch.setenv("MARGINOTE_HOME", str(tmp_path))
    task, sample = load_sample()
    texts = {f"{e.name} {copy}": e.text.strip() for copy in "ABC" for e in sample.essays}
    page = new_page()
    with App(tmp_path) as app:
        page.goto(app.url)
        driver.upload(page, task.prompt, [["Name", "Essay"], *texts.items()])
        expect(page.get_by_role("progressbar")).to_be_visible()
        teacher = accounts.local_teacher()
        [assignment] = list_assignments(teacher)
        wait_until(lambda: leases.progress(teacher, assignment)[0] < len(texts))
        family = app.family()
        app.process.kill()
    assert len(family) > 1
    assert still_running(family) == []
    waiting, total = leases.progress(teacher, assignment)
    assert 0 < waiting < total == len(texts)

    with App(tmp_path) as app:
        page.goto(f"{app.url}/results")
        driver.wait_for_scores(page)
        family = app.family()
        if sys.platform != "win32":
            app.process.send_signal(signal.SIGINT)
            assert app.process.wait(60) == 0
    assert still_running(family) == []
    book = open_markbook(teacher, assignment)
    whole = book.read(book.every)
    assert len(book.every) == len(texts)
    assert {work.pupil.name: whole[work.id].text for work in book.every} == texts
    assert not any("scoring_failed" in work.flags for work in book.every)
