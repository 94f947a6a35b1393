"""All that a student can read and do. Every function starts from the student's own id."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from classroom.coursework.intake import add_draft
from classroom.errors import NotFoundError, RefusedError
from classroom.exporting.contents import Handback
from classroom.jobs import queue
from classroom.marking.markbook import markbook_of
from classroom.people.matching import wording
from classroom.storage.database import reading, writing
from classroom.storage.tables import AssignedRow, AssignmentRow, DraftRow, StudentRow, UnsentRow
from classroom.views.handbacks import released_handbacks
from classroom.views.revisions import Change, changes, improvements
from scoring.feedback import MAX_ESSAY_CHARACTERS, MAX_ESSAY_WORDS, Value
from scoring.text.words import count_words

MOST_DRAFTS = 30
_TOO_LONG = (
    f"An essay can have up to {MAX_ESSAY_WORDS:,} words or {MAX_ESSAY_CHARACTERS:,} characters."
)


class Desk(Value):
    """One assignment as one student may see it."""

    title: str
    prompt: str
    reading: str
    accepts_drafts: bool
    drafts: int
    being_scored: bool
    with_teacher: bool  # the newest draft is not released
    handback: Handback | None
    earlier: tuple[Handback, ...]  # those that the teacher commented on
    improved: tuple[str, ...]
    changed: tuple[Change, ...]
    editor_text: str
    unsent: bool


def my_name(pupil: int) -> str:
    with reading() as session:
        return session.get_one(StudentRow, pupil).name


def my_assignments(pupil: int) -> dict[int, str]:
    with reading() as session:
        return {row.id: row.title for row in _set_for(session, pupil)}


def open_desk(pupil: int, assignment_id: int) -> Desk:
    with reading() as session:
        row = _mine(session, pupil, assignment_id)
        book = markbook_of(session, row, session.get_one(StudentRow, pupil).class_id)
        # An upload stays hidden until it is released: it may be filed under the wrong name.
        seen = select(DraftRow.text).filter_by(assignment_id=row.id, student_id=pupil)
        seen = seen.where(DraftRow.by_student | DraftRow.release.is_not(None))
        texts = session.scalars(seen.order_by(-DraftRow.number).limit(2)).all()
        unsent = session.scalar(
            select(UnsentRow.text).filter_by(assignment_id=row.id, student_id=pupil)
        )
    drafts = book.drafts.get(pupil, [])
    released = [work for work in drafts if work.release]
    pairs = list(zip(released, released_handbacks(book, released), strict=True))
    with_teacher = bool(drafts) and not drafts[-1].release
    return Desk(
        title=book.assignment.title,
        prompt=book.assignment.task.prompt,
        reading=book.assignment.task.source,
        accepts_drafts=book.assignment.policy.accepts_drafts,
        drafts=len(drafts),
        being_scored=with_teacher and drafts[-1].waiting,
        with_teacher=with_teacher,
        handback=pairs[-1][1] if pairs else None,
        earlier=tuple(h for _, h in pairs[:-1] if h.essay_comments or h.passage_comments),
        improved=tuple(improvements(*pairs[-2:])) if len(pairs) > 1 and not with_teacher else (),
        changed=tuple(changes(texts[1], texts[0])) if len(texts) == 2 else (),
        editor_text=unsent if unsent is not None else next(iter(texts), ""),
        unsent=unsent is not None,
    )


def is_waiting(pupil: int, assignment_id: int) -> bool:
    """For the newest draft's scores. Cheap enough for a whole class to ask many times a second."""
    newest = select(DraftRow.waiting).filter_by(assignment_id=assignment_id, student_id=pupil)
    with reading() as session:
        return bool(session.scalar(newest.order_by(-DraftRow.number).limit(1)))


def keep_typing(pupil: int, assignment_id: int, text: str) -> None:
    if len(text) > 2 * MAX_ESSAY_CHARACTERS:
        raise RefusedError(_TOO_LONG)
    with writing() as session:
        row = _mine(session, pupil, assignment_id)
        session.merge(UnsentRow(assignment_id=row.id, student_id=pupil, text=text))


def hand_in(pupil: int, assignment_id: int, text: str) -> None:
    keep_typing(pupil, assignment_id, text)
    if not text.strip():
        raise RefusedError("Write your essay first.")
    if len(text) > MAX_ESSAY_CHARACTERS or count_words(text) > MAX_ESSAY_WORDS:
        raise RefusedError(_TOO_LONG)
    whose = {"assignment_id": assignment_id, "student_id": pupil}
    with writing() as session:
        if not _mine(session, pupil, assignment_id).policy.accepts_drafts:
            raise RefusedError("Your teacher is not taking more drafts of this assignment.")
        last = session.scalar(
            select(DraftRow).filter_by(**whose).order_by(-DraftRow.number).limit(1)
        )
        if last and wording(last.text) == wording(text):
            raise RefusedError("This is the same as your last draft. Change something first.")
        if last and last.number >= MOST_DRAFTS:
            raise RefusedError(f"You have handed in {MOST_DRAFTS} drafts. Talk to your teacher.")
        draft = add_draft(session, assignment_id, pupil, text)
        draft.by_student = True
        session.execute(delete(UnsentRow).filter_by(**whose))
    queue.enqueue([draft.id], urgent=True)


def _set_for(session: Session, pupil: int) -> list[AssignmentRow]:
    query = select(AssignmentRow).join(AssignedRow)
    query = query.join(StudentRow, StudentRow.class_id == AssignedRow.class_id)
    return list(session.scalars(query.where(StudentRow.id == pupil).order_by(-AssignmentRow.id)))


def _mine(session: Session, pupil: int, assignment_id: int) -> AssignmentRow:
    for row in _set_for(session, pupil):
        if row.id == assignment_id:
            return row
    raise NotFoundError
