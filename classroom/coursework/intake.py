"""Saves essays and rosters. Essays are stored first and scored afterwards."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from classroom.errors import RefusedError
from classroom.importing.uploads import Student, Submission
from classroom.jobs import queue
from classroom.marking.assignments import Setup, assign, create, same_as
from classroom.people.matching import (
    RosterMatch,
    could_be,
    has_real_name,
    identifiers,
    match,
    wording,
)
from classroom.people.roster import class_named, pupils_in
from classroom.scales import Scale
from classroom.storage.database import reading, writing
from classroom.storage.ownership import own_assignment, own_student
from classroom.storage.records import Edits
from classroom.storage.tables import ClassRow, DraftRow, StudentRow

# For each position in an upload: a student's id, or the name of the class that a new one joins.
Choices = Mapping[int, int | str]
SAMPLE_CLASS = "Sample class"


@dataclass
class Tally:
    assignment_id: int
    new: int = 0
    revised: int = 0
    unchanged: int = 0
    only_draft: int | None = None  # if the upload was one new essay


def preview(
    teacher: int, class_names: Sequence[str], people: Sequence[Student], assignment_id: int | None
) -> list[RosterMatch]:
    classes = (
        select(ClassRow.id).filter_by(teacher_id=teacher).where(ClassRow.name.in_(class_names))
    )
    with reading() as session:
        essays = {}
        if assignment_id is not None:
            essays = _wordings(session, own_assignment(session, teacher, assignment_id).id)
        return match(people, pupils_in(session, teacher, session.scalars(classes).all()), essays)


def bring_in(
    teacher: int,
    assignment: int | Setup,
    class_names: Sequence[str],
    essays: Sequence[Submission],
    choices: Choices | None = None,
) -> Tally:
    with writing() as session:
        if isinstance(assignment, Setup):
            row = same_as(session, teacher, assignment) or create(session, teacher, assignment)
        else:
            row = own_assignment(session, teacher, assignment)
        known = _wordings(session, row.id)
        pupils = pupils_in(session, teacher, assign(session, row, class_names))
        matches = match(essays, pupils, known)
        students = _enrol(session, teacher, class_names[0], essays, matches, choices or {})
        tally, drafts = Tally(row.id), []
        for essay, student in zip(essays, students, strict=True):
            earlier = known[student.id]
            if wording(essay.text) in earlier:
                tally.unchanged += 1
                continue
            tally.revised += bool(earlier)
            tally.new += not earlier
            earlier.append(wording(essay.text))
            draft = add_draft(session, row.id, student.id, essay.text)
            draft.moodle_id, draft.edits = essay.moodle_id, _own_mark(essay, row.rubric.scale)
            drafts.append(draft)
    if len(essays) == len(drafts) == 1:
        tally.only_draft = drafts[0].id
    queue.enqueue([draft.id for draft in drafts], urgent=tally.only_draft is not None)
    return tally


def bring_in_sample(teacher: int) -> Tally:
    from classroom.importing.sample import SAMPLE_TITLE, load_sample

    task, sample = load_sample()
    setup = Setup(task=task, title=SAMPLE_TITLE, is_sample=True)
    as_new = dict.fromkeys(range(len(sample.essays)), SAMPLE_CLASS)
    return bring_in(teacher, setup, [SAMPLE_CLASS], sample.essays, as_new)


def add_students(
    teacher: int, class_name: str, people: Sequence[Student], choices: Choices | None = None
) -> None:
    with writing() as session:
        pupils = pupils_in(session, teacher, [class_named(session, teacher, class_name).id])
        _enrol(session, teacher, class_name, people, match(people, pupils, {}), choices or {})


def add_draft(session: Session, assignment_id: int, student_id: int, text: str) -> DraftRow:
    whose = {"assignment_id": assignment_id, "student_id": student_id}
    last = session.scalar(select(func.max(DraftRow.number)).filter_by(**whose)) or 0
    draft = DraftRow(**whose, number=last + 1, text=text)
    session.add(draft)
    session.flush()
    return draft


def _enrol(
    session: Session,
    teacher: int,
    class_name: str,
    people: Sequence[Student],
    matches: Sequence[RosterMatch],
    choices: Choices,
) -> list[StudentRow]:
    rows = []
    newcomers: dict[tuple[tuple[str, str], str], tuple[Student, StudentRow]] = {}
    for index, (person, found) in enumerate(zip(people, matches, strict=True)):
        if found.candidates and index not in choices:
            raise RefusedError(f"Say who {person.name} is first.")
        choice = found.pupil.id if found.pupil else choices.get(index, class_name)
        keys = [(identifier, person.name) for identifier in identifiers(person)]
        seen = [newcomers[key] for key in keys if key in newcomers]
        if isinstance(choice, int):
            row = own_student(session, teacher, choice)
        elif seen and could_be(person, seen[0][0]):
            row = seen[0][1]
        else:
            row = _new_student(session, class_named(session, teacher, choice).id, person)
            newcomers |= dict.fromkeys(keys, (person, row))
        _learn(row, person)
        rows.append(row)
    return rows


def _new_student(session: Session, class_id: int, person: Student) -> StudentRow:
    named = person.named if isinstance(person, Submission) else True
    row = StudentRow(class_id=class_id, name=person.name.strip(), named=named)
    if not row.name:
        nameless = select(func.count(StudentRow.id)).filter_by(class_id=class_id, named=False)
        row.name = f"Essay {session.execute(nameless).scalar_one() + 1}"
    session.add(row)
    session.flush()
    return row


def _learn(row: StudentRow, person: Student) -> None:
    """Fills the roster's blanks, and swaps a name such as "riveramaya" for a proper one."""
    makeshift = row.name in (row.email, row.school_id) or (
        row.name.islower() and " " not in row.name
    )
    if (
        makeshift
        and has_real_name(person)
        and " " in person.name
        and getattr(person, "named", True)
    ):
        row.name = person.name
    row.school_id = row.school_id or person.student_id
    row.email = row.email or person.email
    row.canvas_id = row.canvas_id or person.canvas_id


def _own_mark(essay: Submission, scale: Scale) -> Edits | None:
    try:
        return Edits(marks={"overall": scale.read(essay.mark)}) if essay.mark.strip() else None
    except RefusedError as error:
        raise RefusedError(f"{essay.name}: {error} Nothing was saved.") from None


def _wordings(session: Session, assignment_id: int) -> dict[int, list[str]]:
    wordings = defaultdict(list)
    query = select(DraftRow.student_id, DraftRow.text).filter_by(assignment_id=assignment_id)
    for student_id, text in session.execute(query):
        wordings[student_id].append(wording(text))
    return wordings
