"""All that a student can read and do. Every function starts from the student's own id."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from classroom.coursework.intake import add_draft
from classroom.coursework.notebook import EarlierText, Notebook, as_typed
from classroom.errors import ChangedElsewhereError, NotFoundError, RefusedError
from classroom.exporting.contents import Handback
from classroom.jobs import queue
from classroom.marking.markbook import markbook_of
from classroom.people.matching import wording
from classroom.storage.database import reading, writing
from classroom.storage.tables import AssignedRow, AssignmentRow, DraftRow, StudentRow
from classroom.views.handbacks import released_handbacks
from classroom.views.revisions import Change, changes, improvements, to_compare
from scoring.feedback import MAX_ESSAY_CHARACTERS, MAX_ESSAY_WORDS, Value
from scoring.text.words import count_words

MOST_DRAFTS = 30
MOST_TYPED = 2 * MAX_ESSAY_CHARACTERS
_TOO_LONG = (
    f"An essay can have up to {MAX_ESSAY_WORDS:,} words or {MAX_ESSAY_CHARACTERS:,} characters."
)


class AlreadyInError(RefusedError):
    """What a second press of Hand in meets, or the same press when it is sent again."""


class Desk(Value):
    """One assignment as one student may see it."""

    title: str
    prompt: str
    reading: str
    is_question: bool  # of a quiz
    next_question: int | None
    accepts_drafts: bool
    drafts: int
    being_scored: bool
    with_teacher: bool  # the newest draft is not released
    handback: Handback | None
    earlier: tuple[Handback, ...]  # those that the teacher commented on
    improved: tuple[str, ...]
    changed: tuple[Change, ...]
    editor_text: str


class EditorState(Value):
    """What is stored, for an open editor to compare itself with."""

    text: str
    words: int
    unsent: bool
    drafts: int
    accepts_drafts: bool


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
        notebook = Notebook(session, row.id, pupil)
        seen = notebook.seen_drafts().with_only_columns(DraftRow.id, DraftRow.text)
        texts = {draft.id: draft.text for draft in session.execute(seen)}
        editor_text = notebook.text()
    drafts = book.drafts.get(pupil, [])
    released = [work for work in drafts if work.release]
    shown = released_handbacks(book, released)
    with_teacher = bool(drafts) and not drafts[-1].release
    pairs = [] if with_teacher else list(zip(released, shown, strict=False))
    compared = [texts[work.id] for work in to_compare([w for w in drafts if w.id in texts])]
    quiz = book.assignment.quiz
    later = list(quiz.questions)[book.assignment.number :] if quiz else []
    return Desk(
        title=book.assignment.title,
        prompt=book.assignment.task.prompt,
        reading=book.assignment.task.source,
        is_question=quiz is not None,
        next_question=next(iter(later), None),
        accepts_drafts=book.assignment.policy.accepts_drafts,
        drafts=len(drafts),
        being_scored=with_teacher and drafts[-1].waiting,
        with_teacher=with_teacher,
        handback=shown[-1] if shown else None,
        earlier=tuple(h for h in shown[:-1] if h.essay_comments or h.passage_comments),
        improved=tuple(improvements(*pairs[-2:])) if len(pairs) > 1 else (),
        changed=tuple(changes(*compared)) if compared else (),
        editor_text=editor_text,
    )


def is_waiting(pupil: int, assignment_id: int) -> bool:
    """For the newest draft's scores. Cheap enough for a whole class to ask many times a second."""
    newest = select(DraftRow.waiting).filter_by(assignment_id=assignment_id, student_id=pupil)
    with reading() as session:
        return bool(session.scalar(newest.order_by(-DraftRow.number).limit(1)))


def editor_state(pupil: int, assignment_id: int) -> EditorState:
    drafts = select(func.count(DraftRow.id)).filter_by(
        assignment_id=assignment_id, student_id=pupil
    )
    with reading() as session:
        row = _mine(session, pupil, assignment_id)
        notebook = Notebook(session, row.id, pupil)
        return EditorState(
            text=(text := notebook.text()),
            words=count_words(text),
            unsent=bool(notebook.unsent()),
            drafts=session.execute(drafts).scalar_one(),
            accepts_drafts=row.policy.accepts_drafts,
        )


def earlier_texts(pupil: int, assignment_id: int) -> list[EarlierText]:
    with reading() as session:
        return Notebook(session, _mine(session, pupil, assignment_id).id, pupil).earlier()


def keep_typing(pupil: int, assignment_id: int, text: str, base: str | None = None) -> None:
    """If `base` is no longer what is stored, the text is kept as a version and refused."""
    if len(text) > MOST_TYPED:
        raise RefusedError(_TOO_LONG)
    with writing() as session:
        notebook = Notebook(session, _mine(session, pupil, assignment_id).id, pupil)
        try:
            return notebook.write(text, base)
        except ChangedElsewhereError as error:
            clash = error  # raised once the version is committed
    raise clash


def shelve(pupil: int, assignment_id: int, text: str) -> None:
    """Keeps a text that the student is about to swap for another."""
    if len(text) > MOST_TYPED:
        raise RefusedError(_TOO_LONG)
    with writing() as session:
        notebook = Notebook(session, _mine(session, pupil, assignment_id).id, pupil)
        notebook.keep(as_typed(text), shelved=True)


def hand_in(pupil: int, assignment_id: int, text: str, base: str | None = None) -> None:
    """Whatever is refused stays in the editor."""
    keep_typing(pupil, assignment_id, text, base)
    if not text.strip():
        raise RefusedError("Write your essay first.")
    if len(text) > MAX_ESSAY_CHARACTERS or count_words(text) > MAX_ESSAY_WORDS:
        raise RefusedError(_TOO_LONG)
    mine = select(DraftRow).filter_by(assignment_id=assignment_id, student_id=pupil)
    with writing() as session:
        row = _mine(session, pupil, assignment_id)
        last = session.scalar(mine.order_by(-DraftRow.number).limit(1))
        if last and wording(as_typed(last.text)) == wording(as_typed(text)):
            raise AlreadyInError("To hand in another draft, change something first.")
        if not row.policy.accepts_drafts:
            raise RefusedError("Your teacher is not taking more drafts of this assignment.")
        if last and last.number >= MOST_DRAFTS:
            raise RefusedError(f"You have handed in {MOST_DRAFTS} drafts. Talk to your teacher.")
        notebook = Notebook(session, row.id, pupil)
        is_newest = notebook.text() == as_typed(text)  # another device may just have typed on
        draft = add_draft(session, assignment_id, pupil, text)
        draft.by_student = True
        if is_newest:
            notebook.close_with(draft)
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
