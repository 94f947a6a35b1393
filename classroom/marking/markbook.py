"""One assignment's drafts, read together, since each mark bears on the others."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from classroom.errors import NotFoundError
from classroom.marking import passing_on
from classroom.marking.answer_kinds import AnswerKind, is_grouped, lacks_a_key
from classroom.marking.assignments import Assignment, describe
from classroom.marking.standards import Standards
from classroom.marking.work import Work, as_applied, carried_past, final_marks, levels_carried_past
from classroom.people.namesakes import namesake_details
from classroom.people.roster import Pupil, pupils_in
from classroom.scales import Mark
from classroom.storage.database import reading
from classroom.storage.ownership import own_assignment
from classroom.storage.records import Edits
from classroom.storage.tables import AssignmentRow, DraftRow
from scoring.feedback import TRAITS, Assessment, Feedback, Trait

__all__ = ["Markbook", "Work", "final_marks", "markbook_of", "open_markbook"]
_NO_EDITS = Edits()


@dataclass(frozen=True)
class Markbook:
    """One assignment's drafts, for all of its classes or for one."""

    assignment: Assignment
    pupils: list[Pupil]
    drafts: dict[int, list[Work]]  # by student, the first draft first
    marked: int  # how many of the teacher's marks set the standard

    @property
    def latest(self) -> list[Work]:
        return [self.drafts[pupil.id][-1] for pupil in self.pupils if pupil.id in self.drafts]

    @property
    def every(self) -> list[Work]:
        return [work for drafts in self.drafts.values() for work in drafts]

    @property
    def released(self) -> list[Work]:
        """Each student's newest released draft."""
        newest = {work.pupil.id: work for work in self.every if work.release}
        return [newest[pupil.id] for pupil in self.pupils if pupil.id in newest]

    @property
    def missing(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.named and pupil.id not in self.drafts]

    @property
    def in_need_of_care(self) -> list[Work]:
        """Earlier drafts too, which a newer one must not hide."""
        return [work for work in self.every if work.needs_care]

    @property
    def traits(self) -> list[Trait]:
        """Those that any draft has a mark for, or else those that carry weight today."""
        used = {trait for work in self.latest for trait in work.trait_marks}
        return [trait for trait in TRAITS if trait in used] or self.assignment.rubric.traits

    @property
    def follows_marks(self) -> bool:
        """Whether marking a few drafts moves the others."""
        return self.assignment.rubric.scheme is not None or not _by_groups(self.assignment)

    @property
    def criteria(self) -> list[str]:
        """Today's, and then any others that a draft was released with."""
        scheme = self.assignment.rubric.scheme
        names = [criterion.name for criterion in scheme.criteria] if scheme else []
        released = (row.criterion for work in self.latest if work.release for row in work.rows)
        return list(dict.fromkeys([*names, *released]))

    @property
    def middle(self) -> Mark | None:
        marks = [work.marks["overall"] for work in self.latest if "overall" in work.marks]
        if not marks:
            return None
        if self.assignment.rubric.scheme:  # whose totals no scale can make from a score
            return sorted(marks, key=lambda mark: mark.score)[len(marks) // 2]
        return self.assignment.rubric.scale.show(median(mark.score for mark in marks))

    @cached_property
    def details(self) -> dict[int, str]:
        return namesake_details(self.pupils)

    def label(self, pupil: Pupil) -> str:
        detail = self.details.get(pupil.id)
        return f"{pupil.name} ({detail})" if detail else pupil.name

    def labels(self, pupils: Iterable[Pupil]) -> list[str]:
        return list(map(self.label, pupils))

    def label_draft(self, work: Work) -> str:
        several = len(self.drafts[work.pupil.id]) > 1
        return self.label(work.pupil) + f", draft {work.number}" * several

    def first_mark(self, pupil: Pupil) -> Mark | None:
        """The overall mark that the student's newest draft is compared with."""
        earlier = self.drafts.get(pupil.id, [])[:-1]
        return next((work.marks["overall"] for work in earlier if "overall" in work.marks), None)

    def gain(self, pupil: Pupil) -> float | None:
        """On 1–6, and zero if the two marks read the same."""
        first = self.first_mark(pupil)
        last = first and self.drafts[pupil.id][-1].marks.get("overall")
        if first is None or last is None:
            return None
        if (first.kind, first.points) == (last.kind, last.points):
            return 0.0
        return round(last.score, 1) - round(first.score, 1)

    def find(self, draft_id: int) -> Work:
        for work in self.every:
            if work.id == draft_id:
                return work
        raise NotFoundError

    def read(self, works: Collection[Work]) -> dict[int, Feedback]:
        """The whole feedback behind `Work.scores`, for those that have any."""
        released = [work.id for work in works if work.release]
        others = {work.id: work for work in works if work.scores and not work.release}
        frozen = select(DraftRow.id, DraftRow.released_feedback).where(DraftRow.id.in_(released))
        live = select(DraftRow.id, DraftRow.feedback).where(DraftRow.id.in_(others))
        with reading() as session:
            whole = {key: found for key, found in session.execute(frozen) if found}
            return whole | {
                key: others[key].adjust(found) for key, found in session.execute(live) if found
            }


def open_markbook(teacher: int, assignment_id: int, class_id: int | None = None) -> Markbook:
    with reading() as session:
        return markbook_of(session, own_assignment(session, teacher, assignment_id), class_id)


def markbook_of(session: Session, row: AssignmentRow, class_id: int | None = None) -> Markbook:
    assignment = describe(session, row)
    class_ids = [key for key in assignment.classes if class_id in (None, key)]
    pupils = {pupil.id: pupil for pupil in pupils_in(session, row.teacher_id, class_ids)}
    # The marks given in every class set one standard.
    wanted = or_(DraftRow.student_id.in_(pupils), DraftRow.edits.is_not(None))
    query = (
        select(DraftRow)
        .filter_by(assignment_id=row.id)
        .where(wanted)
        .order_by(DraftRow.number, DraftRow.id)
    )
    rows = session.scalars(query).all()
    by_id = {draft.id: draft for draft in rows}
    rubric = as_applied(assignment.rubric, lighter_language=False)
    for_learners = as_applied(rubric, lighter_language=assignment.policy.lighter_language)
    by_groups = _by_groups(assignment)
    is_unkeyed = assignment.quiz is not None and lacks_a_key(assignment.task)
    standards = Standards.set_by(rows, rubric, by_groups=by_groups)
    drafts: dict[int, list[Work]] = defaultdict(list)
    for draft in rows:
        if draft.student_id not in pupils:
            continue
        edits, earlier = draft.edits or _NO_EDITS, drafts[draft.student_id]
        if hidden := assignment.policy.hidden_kinds:
            edits = edits.model_copy(update={"hidden_kinds": edits.hidden_kinds | hidden})
        goes_on = earlier and not (by_groups and _says_otherwise(earlier[-1].model, draft.brief))
        work = Work(
            id=draft.id,
            number=draft.number,
            pupil=pupils[draft.student_id],
            moodle_id=draft.moodle_id or (earlier[-1].moodle_id if earlier else ""),
            waiting=draft.waiting,
            checked=draft.checked,
            # Work from before openings were recorded shows them in other ways.
            opened=draft.opened or draft.checked or draft.edits is not None,
            care_cleared=draft.care_cleared,
            scores_whole_text=draft.scores_whole_text,
            after_unread_care=any(other.needs_care and not other.checked for other in earlier),
            unscreened=draft.unscreened or any(w.unscreened or w.model is None for w in earlier),
            words_waiting=any(passing_on.is_waiting(by_id[other.id]) for other in earlier),
            edits=edits,
            release=draft.release,
            model=draft.brief,
            calibration=standards.overall,
            carried=carried_past(earlier[-1]) if goes_on else {},
            rubric_today=for_learners if pupils[draft.student_id].learning_english else rubric,
            standards=standards.by_criterion,
            carried_levels=levels_carried_past(earlier[-1]) if earlier else {},
            in_quiz=assignment.quiz is not None,
            is_unkeyed=is_unkeyed,
        )
        earlier.append(work)
    return Markbook(assignment, list(pupils.values()), dict(drafts), standards.marked)


def _says_otherwise(earlier: Assessment | None, later: Assessment | None) -> bool:
    """A mark on a short answer corrects a verdict, so it has no bearing on another verdict."""
    return bool(earlier and later and AnswerKind.of(earlier) != AnswerKind.of(later))


def _by_groups(assignment: Assignment) -> bool:
    return is_grouped(assignment.task, in_quiz=assignment.quiz is not None)
