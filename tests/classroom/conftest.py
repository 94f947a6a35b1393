from functools import cache

import pytest

from classroom.coursework import intake
from classroom.coursework.options import save_options
from classroom.importing import Submission
from classroom.importing.sample import load_sample
from classroom.jobs import leases, queue
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from classroom.people import accounts
from scoring.feedback import TRAITS


@pytest.fixture(params=["laptop", "school"])
def teacher(request, tmp_path, monkeypatch):
    """The local teacher of an empty Marginote, on SQLite and then on PostgreSQL and Redis."""
    if request.param == "school":
        request.getfixturevalue("on_servers")
    monkeypatch.setenv("MARGINOTE_HOME", str(tmp_path / "home"))
    queue.huey.flush()
    queue.express.flush()
    return accounts.local_teacher()


@pytest.fixture(scope="session")
def score_once(scorer):
    return cache(scorer.score)


class Lesson:
    """The first essays of the sample class, and one that is too short, stored and scored."""

    def __init__(self, teacher, score):
        self.teacher, self.score = teacher, score
        self.task, sample = load_sample()
        sound = (essay for essay in sample.essays if not score(essay.text, self.task).flags)
        self.essays = [next(sound) for _ in range(4)]
        self.essays.append(Submission(name="Zed Brief", text="I agree.", origin="test"))
        tally = intake.bring_in(teacher, Setup(task=self.task), ["Period 1"], self.essays)
        self.id = tally.assignment_id
        self.finish()

    def mark_by(self, rubric):
        """As the Settings page would save it."""
        weights = {trait: round(100 * rubric.weights.get(trait, 0)) for trait in TRAITS}
        save_options(self.teacher, self.id, {"scale": rubric.scale.kind, **weights}, None)

    def finish(self):
        for draft_id, _ in leases.unclaimed():
            self.attempt(draft_id, self.score)

    def attempt(self, draft_id, score):
        leases.score_draft(draft_id, score, pytest.fail)

    @property
    def book(self):
        return open_markbook(self.teacher, self.id)

    def work(self, index):
        return next(w for w in self.book.latest if w.pupil.name == self.essays[index].name)


@pytest.fixture
def lesson(teacher, score_once):
    return Lesson(teacher, score_once)
