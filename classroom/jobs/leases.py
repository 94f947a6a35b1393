"""Scoring one draft under a lease, so that it is stored once however often it is tried."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from sqlalchemy import Text, func, or_, select, type_coerce, update
from sqlalchemy.orm import Session

from classroom.errors import StorageError
from classroom.marking.assignments import questions_with
from classroom.marking.release import release_instantly
from classroom.marking.work import contradicted
from classroom.storage.database import reading, writing
from classroom.storage.ownership import own_assignment
from classroom.storage.summary import Summary
from classroom.storage.tables import AssignmentRow, ClassRow, DraftRow, StudentRow, now
from scoring.care.holding import held
from scoring.downloads.part import MissingPartError
from scoring.encoders.fingerprints import model_version
from scoring.feedback import MAX_ESSAY_CHARACTERS, Assessment, Feedback, Overrides, Task
from scoring.text.words import count_words

MOST_TRIES = 3
_FAILED = "scoring_failed"
_LEASE_SECONDS, _CHARACTERS_A_SECOND = 25, 300  # each far slower than any machine scores
_log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass(frozen=True)
class _Terms:
    """What a draft is scored under. A result is stored only if they still stand."""

    task: Task
    overrides: Overrides


def score_draft(
    draft_id: int,
    score: Callable[[str, Task, Overrides], Feedback],
    wait_out: Callable[[StorageError], None],
) -> None:
    """One try. After a failure, the sweep brings the draft back.

    Trouble with the database is never the essay's fault, so it is waited out and costs no try.
    """

    def patiently(step: Callable[[], T]) -> T:
        while True:
            try:
                return step()
            except StorageError as error:
                wait_out(error)

    claimed = patiently(lambda: _claim(draft_id))
    if claimed is None:
        return
    text, terms, tries, lease = claimed
    try:
        feedback = (
            score(text, terms.task, terms.overrides) if tries <= MOST_TRIES else _failure(text)
        )
    except MissingPartError:  # nor is this, and it is tried again when the lease runs out
        patiently(lambda: _amend(draft_id, lease, tries=tries - 1))
    except Exception:
        _log.exception("Draft %s could not be scored.", draft_id)
        patiently(lambda: _amend(draft_id, lease, lease_until=None))
    else:
        patiently(lambda: _store(draft_id, terms, feedback))


def lease_for(text: str) -> timedelta:
    return timedelta(
        seconds=_LEASE_SECONDS + min(len(text), MAX_ESSAY_CHARACTERS) / _CHARACTERS_A_SECOND
    )


def unclaimed() -> list[tuple[int, bool]]:
    """Each draft that waits with no live lease, and whether a student is waiting for it."""
    free = or_(DraftRow.lease_until.is_(None), DraftRow.lease_until < now())
    query = select(DraftRow.id, DraftRow.by_student).where(DraftRow.waiting, free)
    with reading() as session:
        return [(row.id, row.by_student) for row in session.execute(query.order_by(DraftRow.id))]


def progress(teacher: int, assignment_id: int) -> tuple[int, int]:
    """How many drafts wait, and how many there are, in a whole quiz. Cheap to ask every second."""
    counts = select(func.count().filter(DraftRow.waiting), func.count(DraftRow.id))
    with reading() as session:
        questions = questions_with(session, own_assignment(session, teacher, assignment_id))
        mine = DraftRow.assignment_id.in_([row.id for row in questions])
        waiting, total = session.execute(counts.where(mine)).one()
        return waiting, total


def interrupted(teacher: int, assignment_id: int) -> int:
    """How many drafts were scored only at a later try."""
    again = select(func.count(DraftRow.id)).where(DraftRow.tries.between(2, MOST_TRIES))
    with reading() as session:
        mine = own_assignment(session, teacher, assignment_id).id
        return session.execute(again.filter_by(assignment_id=mine, waiting=False)).scalar_one()


def drop_leases() -> None:
    """For start-up, when no other worker can be alive."""
    with writing() as session:
        session.execute(update(DraftRow).where(DraftRow.waiting).values(lease_until=None))


def retry_older_failures() -> None:
    """What another version gave up on, perhaps for a damaged download, gets its tries anew."""
    has_failed = type_coerce(DraftRow.brief, Text).contains(f'"{_FAILED}"', autoescape=True)
    with writing() as session:
        for draft in session.scalars(select(DraftRow).filter_by(waiting=False).where(has_failed)):
            brief = draft.brief
            if brief and _FAILED in brief.flags and brief.model_version != model_version():
                draft.waiting, draft.tries = True, 0


def _terms(session: Session, draft: DraftRow) -> _Terms:
    task = session.get_one(AssignmentRow, draft.assignment_id).task
    word_list = select(ClassRow.word_list).join(StudentRow).where(StudentRow.id == draft.student_id)
    known = (*task.known_words, *session.execute(word_list).scalar_one().split())
    return _Terms(
        task.model_copy(update={"known_words": known}),
        Overrides(care_cleared=draft.care_cleared, scores_whole_text=draft.scores_whole_text),
    )


def _claim(draft_id: int) -> tuple[str, _Terms, int, datetime] | None:
    with writing() as session:
        draft = session.get(DraftRow, draft_id)
        if not draft or not draft.waiting or (draft.lease_until and draft.lease_until >= now()):
            return None
        # Counted now, so that an essay which takes the whole process down is given up on too.
        draft.tries += 1
        draft.lease_until = lease = now() + lease_for(draft.text)
        return draft.text, _terms(session, draft), draft.tries, lease


def _amend(draft_id: int, lease: datetime, **values: object) -> None:
    with writing() as session:
        session.execute(update(DraftRow).filter_by(id=draft_id, lease_until=lease).values(values))


def _store(draft_id: int, terms: _Terms, feedback: Feedback) -> None:
    """The first result for today's terms counts, even if a slow machine overran its lease."""
    with writing() as session:
        draft = session.get(DraftRow, draft_id)
        if draft is None or not draft.waiting or _terms(session, draft) != terms:
            return
        before = draft.brief
        if _FAILED in feedback.flags and draft.feedback and not draft.care_cleared:
            feedback = held(feedback, draft.feedback.care_passages)
        if before and not _to_look_at(feedback) <= _to_look_at(before):
            draft.checked = False
        draft.feedback, draft.brief = feedback, Summary.of(feedback)
        draft.waiting, draft.lease_until, draft.ungrouped = False, None, True
        draft.unscreened = _FAILED in feedback.flags  # given up on, so the scorer never saw it out
        if before is None:
            release_instantly(session, draft)


def _to_look_at(scores: Assessment) -> set[str]:
    """A teacher's check does not cover any of these that comes after it."""
    return {*scores.flags, *(idea.text for idea in contradicted(scores) if idea.is_to_check)}


def _failure(text: str) -> Feedback:
    return Feedback(
        text=text,
        model_version=model_version(),
        word_count=count_words(text),
        flags=(_FAILED,),
    )
