"""What a class has in common: errors to teach from, groups, and progress."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import mean

from sqlalchemy import select

from classroom.marking.assignments import questions_with
from classroom.marking.markbook import Markbook, Work, markbook_of
from classroom.people.roster import Pupil
from classroom.scales import in_points
from classroom.storage.database import reading
from classroom.storage.ownership import own_class
from classroom.storage.tables import AssignedRow, AssignmentRow
from classroom.views.excerpts import excerpts
from classroom.views.totals import total_rows
from scoring.feedback import Category, Correction, Span, Trait

_SENTENCE = re.compile(r"\S.*?(?:(?<![.!?؟])[.!?؟]++[\"'”’)]*+(?=\s)|$)", re.MULTILINE)
_CONTEXT, _EXAMPLES, _A_HABIT, _SECURE = 80, 5, 3, 4.5


@dataclass(frozen=True)
class Example:
    before: str
    fault: str
    after: str
    correction: Correction


@dataclass(frozen=True)
class ErrorKind:
    category: Category
    count: int
    students: int
    regulars: list[Pupil]  # those who made it three times or more
    examples: list[Example]


def sentences(text: str) -> list[Span]:
    """Roughly, for choosing and quoting a passage."""
    return [Span(start=found.start(), end=found.end()) for found in _SENTENCE.finditer(text)]


def quotable(book: Markbook) -> list[Work]:
    """The newest drafts that may be shown to others. A revision can repeat a disclosure."""
    return [
        work
        for work in book.latest
        if not work.unscreened and not any(d.needs_care for d in book.drafts[work.pupil.id])
    ]


def common_errors(book: Markbook) -> list[ErrorKind]:
    """The commonest first, without those dismissed. An essay that needs care is never quoted."""
    whole = excerpts([work.id for work in book.latest if work.scores and not work.needs_care])
    found: dict[Category, list[tuple[Work, Correction]]] = defaultdict(list)
    for work in book.latest:
        for correction in work.edits.keep(whole[work.id].corrections) if work.id in whole else ():
            found[correction.category].append((work, correction))
    kinds = []
    for category, errors in found.items():
        per_student = Counter(work.pupil for work, _ in errors)
        examples = [example_of(whole[work.id].text, error) for work, error in _typical(errors)]
        regulars = [pupil for pupil, count in per_student.items() if count >= _A_HABIT]
        kinds.append(ErrorKind(category, len(errors), len(per_student), regulars, examples))
    return sorted(kinds, key=lambda kind: -kind.count)


def lesson_groups(book: Markbook) -> dict[Trait, list[Pupil]]:
    """Students by their weakest trait, the largest group first."""
    groups: dict[Trait, list[Pupil]] = defaultdict(list)
    for work in book.latest:
        scores = {t: work.marks[t].score for t in work.rubric.traits if t in work.marks}
        if scores and min(scores.values()) < _SECURE:
            groups[min(scores, key=scores.__getitem__)].append(work.pupil)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def across_assignments(teacher: int, class_id: int) -> list[tuple[str, float, dict[int, float]]]:
    """Oldest first: each title, the class's mean, and each student's overall score on 1–6."""
    history = []
    with reading() as session:
        query = select(AssignmentRow).join(AssignedRow)
        query = query.filter_by(class_id=own_class(session, teacher, class_id).id)
        for row in session.scalars(query.order_by(AssignmentRow.id)).all():
            if (row.question or 1) == 1:
                books = [markbook_of(session, q, class_id) for q in questions_with(session, row)]
                if scores := _totals(books) if row.quiz else _overalls(books[0]):
                    history.append((books[0].assignment.whole_title, mean(scores.values()), scores))
    return history


def _overalls(book: Markbook) -> dict[int, float]:
    return {w.pupil.id: w.marks["overall"].score for w in book.latest if "overall" in w.marks}


def _totals(books: list[Markbook]) -> dict[int, float]:
    results = ((row.pupil.id, row.result) for row in total_rows(books))
    return {key: in_points(r.total, r.out_of).score for key, r in results if r.total is not None}


def _typical(errors: list[tuple[Work, Correction]]) -> list[tuple[Work, Correction]]:
    """One each of the commonest faults, from different students."""
    frequency = Counter(correction.message for _, correction in errors)
    chosen: list[tuple[Work, Correction]] = []
    for work, correction in sorted(errors, key=lambda error: -frequency[error[1].message]):
        if all(work is not w and correction.message != c.message for w, c in chosen):
            chosen.append((work, correction))
            if len(chosen) == _EXAMPLES:
                break
    return chosen


def example_of(text: str, error: Correction) -> Example:
    around = [s for s in sentences(text) if s.start <= error.end and error.start <= s.end] or [
        error
    ]
    before, after = text[around[0].start : error.start], text[error.end : around[-1].end]
    if len(before) > _CONTEXT:
        before = "… " + before[-_CONTEXT:].partition(" ")[2]
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT].rpartition(" ")[0] + " …"
    return Example(before, text[error.start : error.end], after, error)
