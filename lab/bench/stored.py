"""Fills a Marginote with scored and released work, for the benchmarks to click through."""

from collections.abc import Mapping
from typing import NoReturn

from classroom.coursework import intake
from classroom.errors import StorageError
from classroom.jobs import leases, queue
from classroom.jobs.loading import load_scorer
from classroom.marking import assignments, release
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from classroom.people import roster
from lab.bench.essays import Supply, named
from scoring.feedback import Feedback

CLASS_SIZE = 30


def store_year(teacher: int, supply: Supply, classes: int, tasks: int) -> list[roster.Pupil]:
    """Every class hands in the same essays, scored in this process. Gives the first class."""
    scored: dict[str, Feedback] = {}
    with load_scorer() as scorer:
        while lacking := CLASS_SIZE - len(scored):
            results = scorer.score_all(supply.take(lacking), supply.task)
            # A flagged draft waits for the teacher, so its student could not be timed.
            scored |= {feedback.text: feedback for feedback in results if not feedback.flags}
    for number in range(1, tasks + 1):
        setup = Setup(task=supply.task, title=f"Assignment {number}")
        assignment = _store(teacher, setup, classes, scored)
    queue.huey.flush()
    assignments.change_policy(teacher, assignment, instant_feedback=True, show_scores=True)
    first_class = [next(iter(open_markbook(teacher, assignment).assignment.classes))]
    roster.issue_codes(teacher, [pupil.id for pupil in roster.list_pupils(teacher, first_class)])
    return roster.list_pupils(teacher, first_class)


def _store(teacher: int, setup: Setup, classes: int, scored: Mapping[str, Feedback]) -> int:
    essays = named(list(scored) * classes)
    for period in range(classes):
        own = essays[period * CLASS_SIZE :][:CLASS_SIZE]
        assignment = intake.bring_in(teacher, setup, [f"Period {period + 1}"], own).assignment_id
    for draft, _ in leases.unclaimed():
        leases.score_draft(draft, lambda text, *_: scored[text], _give_up)
    release.release_ready(teacher, assignment)
    return assignment


def _give_up(error: StorageError) -> NoReturn:
    raise error
