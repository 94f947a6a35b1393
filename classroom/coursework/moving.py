"""Mends who is who: moves an essay, merges two students, or moves a student to another class."""

from sqlalchemy import select, union, update
from sqlalchemy.orm import Session, undefer

from classroom.errors import ChangedElsewhereError, RefusedError
from classroom.importing.uploads import Student
from classroom.marking.assignments import questions_with
from classroom.people.enrolling import new_student
from classroom.storage.database import reading, writing
from classroom.storage.ownership import own_class, own_draft, own_student
from classroom.storage.tables import (
    AssignedRow,
    AssignmentRow,
    DraftRow,
    UnsentRow,
    VersionRow,
)


def move_essay(
    teacher: int,
    draft_id: int,
    source: int,
    target: int | str,
    *,
    keep_release: bool = False,
    whole_quiz: bool = False,
) -> int:
    """To a student's id, or to a new classmate of that name. Gives the student who now has it.

    Its marks and comments go with it. Its release was meant for somebody else, so unless the
    teacher keeps it, nobody sees the essay until it is released again. With `whole_quiz`, the
    same draft of each other question goes too.
    """
    with writing() as session:
        draft = own_draft(session, teacher, draft_id)
        owner = own_student(session, teacher, draft.student_id)
        if owner.id != source and target not in (owner.id, owner.name):
            raise ChangedElsewhereError(f"This essay has since been moved to {owner.name}.")
        if owner.id != source or target == source:
            return owner.id
        if isinstance(target, int):
            student = own_student(session, teacher, target)
        elif target.strip():
            student = new_student(session, owner.class_id, Student(name=target))
        else:
            raise RefusedError("A student needs a name.")
        if not session.get(AssignedRow, (draft.assignment_id, student.class_id)):
            raise RefusedError(f"This assignment is not set for the class of {student.name}.")
        drafts = _beside(session, draft) if whole_quiz else [draft]
        for each in drafts:
            if not keep_release:
                each.release = each.released_feedback = None
            each.by_student, each.moodle_id, each.passed_on = False, "", None
        _hand_over(session, drafts, student.id)
        for each in drafts:
            _renumber(session, each.assignment_id, source)
        return student.id


def _beside(session: Session, draft: DraftRow) -> list[DraftRow]:
    """With that student's drafts of the same number on the other questions."""
    questions = questions_with(session, session.get_one(AssignmentRow, draft.assignment_id))
    query = select(DraftRow).filter_by(student_id=draft.student_id, number=draft.number)
    return list(session.scalars(query.where(DraftRow.assignment_id.in_(q.id for q in questions))))


def merge_students(teacher: int, source: int, target: int) -> None:
    """Two entries are one person: `target` gets all the work of `source`, whose entry goes."""
    if source == target:
        raise RefusedError("Choose another student to merge with.")
    with writing() as session:
        kept, gone = (own_student(session, teacher, each) for each in (target, source))
        _set_their_assignments(session, source, kept.class_id)
        drafts = session.scalars(select(DraftRow).filter_by(student_id=source)).all()
        _hand_over(session, list(drafts), target)
        session.execute(update(VersionRow).filter_by(student_id=source).values(student_id=target))
        for unsent in session.scalars(select(UnsentRow).filter_by(student_id=source)).all():
            place = {"assignment_id": unsent.assignment_id, "student_id": target}
            if session.get(UnsentRow, place):
                session.add(VersionRow(**place, text=unsent.text, shelved=True))
            else:
                unsent.student_id = target
        if not kept.named:
            kept.name, kept.named = gone.name, gone.named
        kept.school_id, kept.email = kept.school_id or gone.school_id, kept.email or gone.email
        kept.learning_english |= gone.learning_english
        kept.canvas_id, code = kept.canvas_id or gone.canvas_id, kept.code or gone.code
        session.flush()
        session.delete(gone)
        session.flush()  # no two students may hold one code, even for a moment
        kept.code = code


def move_student(teacher: int, pupil_id: int, class_id: int) -> None:
    with writing() as session:
        student = own_student(session, teacher, pupil_id)
        student.class_id = own_class(session, teacher, class_id).id
        _set_their_assignments(session, pupil_id, class_id)


def assignments_that_follow(teacher: int, pupil_id: int, class_id: int) -> list[str]:
    """The titles of those that a class would gain, if this student's work came into it."""
    with reading() as session:
        pupil, group = (
            own_student(session, teacher, pupil_id),
            own_class(session, teacher, class_id),
        )
        return [row.title for row in _not_set_for(session, pupil.id, group.id)]


def _not_set_for(session: Session, pupil_id: int, class_id: int) -> list[AssignmentRow]:
    tables = (DraftRow, UnsentRow, VersionRow)
    worked_on = union(*(select(t.assignment_id).filter_by(student_id=pupil_id) for t in tables))
    already = select(AssignedRow.assignment_id).filter_by(class_id=class_id)
    wanted = AssignmentRow.id.in_(worked_on) & AssignmentRow.id.not_in(already)
    return list(session.scalars(select(AssignmentRow).where(wanted).order_by(AssignmentRow.id)))


def _set_their_assignments(session: Session, pupil_id: int, class_id: int) -> None:
    """Work shows only in the classes that its assignment is set for."""
    for row in _not_set_for(session, pupil_id, class_id):
        session.add(AssignedRow(assignment_id=row.id, class_id=class_id))


def _hand_over(session: Session, drafts: list[DraftRow], student_id: int) -> None:
    for draft in drafts:
        draft.student_id, draft.number = student_id, -draft.id
        session.execute(
            update(VersionRow).filter_by(draft_id=draft.id).values(student_id=student_id)
        )
    for assignment_id in {draft.assignment_id for draft in drafts}:
        _renumber(session, assignment_id, student_id)


def _renumber(session: Session, assignment_id: int, student_id: int) -> None:
    """In the order handed in, but with blank drafts first, so that none hides an essay."""
    query = select(DraftRow).filter_by(assignment_id=assignment_id, student_id=student_id)
    drafts = list(session.scalars(query.options(undefer(DraftRow.text))))
    drafts.sort(key=lambda draft: (bool(draft.text.strip()), draft.id))
    for draft in drafts:  # out of the way first: two drafts may never share a number
        draft.number = -draft.id
    session.flush()
    for number, draft in enumerate(drafts, start=1):
        draft.number = number
    session.flush()
