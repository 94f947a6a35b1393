"""Saves essays and rosters. Essays are stored first and scored afterwards."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import func, select
from sqlalchemy.orm import Session, undefer

from classroom.errors import RefusedError
from classroom.importing.names import share_a_name
from classroom.importing.uploads import Student, Submission
from classroom.jobs import queue
from classroom.marking.assignments import Setup, assign, create, describe, questions_with, same_as
from classroom.marking.quizzes import QuizSetup, rows_for
from classroom.people.enrolling import Choices, destinations, enrol
from classroom.people.matching import RosterMatch, match, wording
from classroom.people.roster import class_named, list_classes, pupils_in
from classroom.scales import Mark, Scale
from classroom.storage.database import reading, writing
from classroom.storage.ownership import own_assignment, own_class
from classroom.storage.records import Edits
from classroom.storage.tables import AssignedRow, AssignmentRow, ClassRow, DraftRow, StudentRow

# What becomes of an essay. A blank one is passed over if its student has any other.
Effect = Literal["new", "revised", "unchanged", "blank"]
SAMPLE_CLASS, _FIRST_CLASS = "Sample class", "My class"
# What a teacher puts in the cell of a student who has nothing new.
_NOTHING_WRITTEN = re.compile(
    r"(?i)[-–—?.]*|\(?(#?n/?a|none|absent|missing|excused|no (essay|submission|response|answer)"
    r"|(not|already) (yet )?(submitted|handed in|turned in|marked|graded))\)?\.?"
)


@dataclass
class Tally:
    assignment_id: int
    new: int = 0
    revised: int = 0
    unchanged: int = 0
    blank: int = 0
    marked: int = 0  # essays that were there already, and now have the sheet's mark
    only_draft: int | None = None  # if the upload was one new essay


@dataclass(frozen=True)
class Preview:
    people: Sequence[Student]
    matches: list[RosterMatch]
    stored: Mapping[int, Sequence[str]]  # the wording of each student's drafts
    first_class: str

    def effects(self, choices: Choices) -> list[Effect]:
        """What `bring_in` would do with each essay."""
        owners = destinations(self.people, self.matches, choices, self.first_class)
        texts = [person.text if isinstance(person, Submission) else "" for person in self.people]
        return _effects(texts, owners, self.stored)


def preview(
    teacher: int, class_names: Sequence[str], people: Sequence[Student], assignment_id: int | None
) -> Preview:
    classes = (
        select(ClassRow.id).filter_by(teacher_id=teacher).where(ClassRow.name.in_(class_names))
    )
    with reading() as session:
        stored = {}
        if assignment_id is not None:
            stored = _whole_wordings(session, _rows(session, teacher, assignment_id, people))
        pupils = pupils_in(session, teacher, session.scalars(classes).all())
    return Preview(people, match(people, pupils, stored), stored, class_names[0])


def usual_classes(teacher: int) -> list[str]:
    """For a new assignment. With several classes there is no safe guess, so it gives none."""
    set_for = select(AssignedRow.class_id, AssignmentRow.is_sample).join(AssignmentRow)
    with reading() as session:
        rows = session.execute(set_for.filter_by(teacher_id=teacher)).all()
    invented = {row.class_id for row in rows if row.is_sample}
    names = [
        name
        for class_id, name in list_classes(teacher).items()
        if class_id not in invented and name != SAMPLE_CLASS
    ]
    return names if len(names) == 1 else [] if names else [_FIRST_CLASS]


def bring_in(
    teacher: int,
    assignment: int | Setup | QuizSetup,
    class_names: Sequence[str],
    essays: Sequence[Submission],
    choices: Choices | None = None,
) -> Tally:
    with writing() as session:
        rows = _rows(session, teacher, assignment, essays)
        for row in questions_with(session, rows[0]):
            class_ids = assign(session, row, class_names)
        pupils = pupils_in(session, teacher, class_ids)
        matches = match(essays, pupils, _whole_wordings(session, rows))
        students = enrol(session, teacher, class_names[0], essays, matches, choices or {})
        tally, drafts = Tally(rows[0].id), []
        for index, row in enumerate(rows):
            answers = [
                essay.model_copy(update={"text": essay.answers[index]}) if essay.answers else essay
                for essay in essays
            ]
            drafts += _file(session, row, answers, students, tally)
    if len(essays) == len(drafts) == len(rows) == 1:
        tally.only_draft = drafts[0].id
    queue.enqueue([draft.id for draft in drafts], urgent=tally.only_draft is not None)
    return tally


def bring_in_sample(teacher: int) -> Tally:
    """A second time, it adds only what was deleted, whatever has been renamed since."""
    from classroom.importing.sample import SAMPLE_TITLE, load_sample

    task, sample = load_sample()
    with reading() as session:
        row = session.scalar(select(AssignmentRow).filter_by(teacher_id=teacher, is_sample=True))
        known = describe(session, row) if row else None
        there = set().union(*_wordings(session, row.id).values()) if row else set()
    essays = [essay for essay in sample.essays if wording(essay.text) not in there]
    names = list(known.classes.values() if known else ()) or [SAMPLE_CLASS]
    target = known.id if known else Setup(task=task, title=SAMPLE_TITLE, is_sample=True)
    matches = preview(teacher, names, essays, None).matches
    as_new = {index: names[0] for index, found in enumerate(matches) if found.is_unsure}
    tally = bring_in(teacher, target, names, essays, as_new)
    tally.unchanged, tally.only_draft = len(sample.essays) - len(essays), None
    return tally


def add_students(
    teacher: int, group: int | str, people: Sequence[Student], choices: Choices | None = None
) -> None:
    """`group` is a class's id, or the name of one that may be new."""
    with writing() as session:
        if isinstance(group, int):
            row = own_class(session, teacher, group)
        else:
            row = class_named(session, teacher, group)
        matches = match(people, pupils_in(session, teacher, [row.id]), {})
        # The class may have been renamed since the choices were made.
        given = {i: row.name if isinstance(c, str) else c for i, c in (choices or {}).items()}
        enrol(session, teacher, row.name, people, matches, given)


def add_draft(session: Session, assignment_id: int, student_id: int, text: str) -> DraftRow:
    whose = {"assignment_id": assignment_id, "student_id": student_id}
    last = session.scalar(select(func.max(DraftRow.number)).filter_by(**whose)) or 0
    draft = DraftRow(**whose, number=last + 1, text=text)
    session.add(draft)
    session.flush()
    return draft


def _rows(
    session: Session, teacher: int, assignment: int | Setup | QuizSetup, people: Sequence[Student]
) -> list[AssignmentRow]:
    """One for each answer that a student gives."""
    if isinstance(assignment, Setup):
        return [same_as(session, teacher, assignment) or create(session, teacher, assignment)]
    counts = {len(person.answers) for person in people if isinstance(person, Submission)}
    if isinstance(assignment, QuizSetup):
        rows = rows_for(session, teacher, assignment)
    else:
        row = own_assignment(session, teacher, assignment)
        if not any(counts):
            return [row]
        rows = questions_with(session, row)
    if counts - {len(rows)}:
        raise RefusedError(f"Choose a column for each of the {len(rows)} questions.")
    return rows


def _file(
    session: Session,
    row: AssignmentRow,
    essays: Sequence[Submission],
    students: Sequence[StudentRow],
    tally: Tally,
) -> list[DraftRow]:
    """Gives the new drafts."""
    texts, owners = [essay.text for essay in essays], [student.id for student in students]
    effects, drafts = _effects(texts, owners, _wordings(session, row.id)), []
    for essay, student, effect in zip(essays, students, effects, strict=True):
        setattr(tally, effect, getattr(tally, effect) + 1)
        mark = _own_mark(essay, row.rubric.scale)
        if effect in ("new", "revised"):
            drafts.append(draft := add_draft(session, row.id, student.id, essay.text))
            draft.moodle_id = _participant(essay, student.name)
            _give(draft, mark)
        elif mark and (there := _stored_draft(session, row.id, student.id, essay.text)):
            tally.marked += _give(there, mark)
    return drafts


def _effects(
    texts: Sequence[str], owners: Sequence[Hashable], stored: Mapping[int, Sequence[str]]
) -> list[Effect]:
    drafts: dict[Hashable, set[str]] = defaultdict(set, {k: set(v) for k, v in stored.items()})
    writers = {owner for owner, text in zip(owners, texts, strict=True) if not _is_blank(text)}
    effects: list[Effect] = []
    for words, owner in zip(map(wording, texts), owners, strict=True):
        if _is_blank(words) and (any(drafts[owner] - {words}) or owner in writers):
            effects.append("blank")
        elif words in drafts[owner]:
            effects.append("unchanged")
        else:
            effects.append("revised" if drafts[owner] else "new")
            drafts[owner].add(words)
    return effects


def _is_blank(text: str) -> bool:
    return bool(_NOTHING_WRITTEN.fullmatch(text.strip()))


def _stored_draft(
    session: Session, assignment_id: int, student_id: int, text: str
) -> DraftRow | None:
    """The one with this text. A mark beside a blank cell is for the newest."""
    query = select(DraftRow).filter_by(assignment_id=assignment_id, student_id=student_id)
    drafts = session.scalars(query.options(undefer(DraftRow.text)).order_by(-DraftRow.number))
    return next((d for d in drafts if _is_blank(text) or wording(text) == wording(d.text)), None)


def _participant(essay: Submission, filed_under: str) -> str:
    """Filed under another name, it may be a group's work, which has the group's number."""
    is_anonymous = essay.name == f"Participant {essay.moodle_id}"
    return essay.moodle_id if is_anonymous or share_a_name(essay.name, filed_under) else ""


def _own_mark(essay: Submission, scale: Scale) -> Mark | None:
    try:
        return scale.read(essay.mark) if essay.mark.strip("-–— ") else None
    except RefusedError as error:
        raise RefusedError(f"{essay.name}: {error} Nothing was saved.") from None


def _give(draft: DraftRow, mark: Mark | None) -> bool:
    """Whether that changed its overall mark."""
    edits = draft.edits or Edits()
    if mark is None or edits.marks.get("overall") == mark:
        return False
    draft.edits = edits.model_copy(update={"marks": {**edits.marks, "overall": mark}})
    return True


def _wordings(session: Session, assignment_id: int) -> dict[int, list[str]]:
    wordings = defaultdict(list)
    query = select(DraftRow.student_id, DraftRow.text).filter_by(assignment_id=assignment_id)
    for student_id, text in session.execute(query.order_by(DraftRow.number)):
        wordings[student_id].append(wording(text))
    return wordings


def _whole_wordings(session: Session, rows: Sequence[AssignmentRow]) -> dict[int, list[str]]:
    """A student's answers to a quiz are joined as an upload joins them, to know it again."""
    answers = defaultdict(list)
    for row in rows:
        for student_id, drafts in _wordings(session, row.id).items():
            answers[student_id].append(drafts)
    return {
        student_id: [
            "\n".join(filter(None, (drafts[min(number, len(drafts) - 1)] for drafts in given)))
            for number in range(max(map(len, given)))
        ]
        for student_id, given in answers.items()
    }
