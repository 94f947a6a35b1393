"""From the model's scores to the ones that count.

In order: the teacher's standard, their marks on the student's earlier draft, their weights, and
last their own marks on this draft. Releasing a draft freezes all but the last.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from classroom.errors import NotFoundError
from classroom.marking import passing_on
from classroom.marking.assignments import Assignment, describe
from classroom.people.roster import Pupil, pupils_in
from classroom.scales import Mark
from classroom.storage.database import reading
from classroom.storage.ownership import own_assignment
from classroom.storage.records import Aspect, Edits, Release, Rubric
from classroom.storage.summary import Summary
from classroom.storage.tables import AssignmentRow, DraftRow
from scoring.feedback import TRAITS, AnyAssessment, Assessment, Feedback, Reason, Score, Trait
from scoring.traits.calibration import Calibration, marked_pairs
from scoring.traits.overall import add_up, combine, margin_of

CARE = "needs_care"
_NO_EDITS = Edits()


@dataclass(frozen=True)
class Work:
    """One draft as its teacher sees it. `Markbook.read` has the feedback behind its summary."""

    id: int
    number: int
    pupil: Pupil
    moodle_id: str
    waiting: bool
    checked: bool
    opened: bool
    care_cleared: bool
    scores_whole_text: bool
    unscreened: bool  # it, or an earlier draft, has yet to be read for signs of danger
    after_unread_care: bool  # an earlier draft needs care, and has not been checked
    words_waiting: bool  # the teacher's, on an earlier draft, for this one's release to pass on
    edits: Edits
    release: Release | None
    model: Summary | None  # as the scorer gave it
    calibration: Calibration
    carried: Mapping[Aspect, float]  # how far the teacher moved the earlier draft
    rubric_today: Rubric

    def adjust(self, feedback: AnyAssessment) -> AnyAssessment:
        """Under today's standard and weights."""
        if feedback.overall is None:
            return feedback
        moved, rubric = self.calibration.apply(feedback).traits, self.rubric_today
        traits = {trait: self._carry(moved[trait], trait) for trait in rubric.traits}
        overall = self._carry(combine(traits, rubric.weights), "overall")
        return feedback.model_copy(update={"traits": traits, "overall": overall})

    @cached_property
    def scores_today(self) -> Summary | None:
        return self.adjust(self.model) if self.model else None

    @property
    def scores(self) -> Summary | None:
        if self.release:
            return self.release.scores
        return None if self.waiting else self.scores_today

    @property
    def rubric(self) -> Rubric:
        return self.release.rubric if self.release else self.rubric_today

    @cached_property
    def marks(self) -> dict[Aspect, Mark]:
        return final_marks(self.scores, self.rubric, self.edits)

    @cached_property
    def marks_today(self) -> dict[Aspect, Mark]:
        return final_marks(self.scores_today, self.rubric_today, self.edits)

    def suggested(self, aspect: Aspect) -> Score | None:
        if self.scores is None:
            return None
        return self.scores.overall if aspect == "overall" else self.scores.traits.get(aspect)

    @cached_property
    def trait_marks(self) -> dict[Trait, Mark]:
        """For tables. A trait that was given weight only after release is as it scores today."""
        marks = dict(self.marks)
        if self.release and set(self.rubric_today.traits) - set(self.rubric.traits):
            marks = {k: self.rubric.scale.restate(m) for k, m in self.marks_today.items()} | marks
        return {trait: marks[trait] for trait in TRAITS if trait in marks}

    @property
    def needs_care(self) -> bool:
        """By the latest screening, even while it is released or being scored again."""
        return self.model is not None and CARE in self.model.flags and not self.care_cleared

    @property
    def flags(self) -> tuple[str, ...]:
        others = worth_a_look(self.scores.flags) if self.scores else ()
        return (CARE,) * self.needs_care + tuple(flag for flag in others if flag != CARE)

    @property
    def uncertain(self) -> bool:
        relevance = self.scores.relevance if self.scores else None
        return relevance is not None and relevance.verdict in ("partly", "unsure")

    @property
    def needs_eye(self) -> bool:
        return bool(self.flags) and not self.checked

    @property
    def edited_since_release(self) -> bool:
        return self.release is not None and (self.release.edits != self.edits or self.words_waiting)

    @property
    def outdated(self) -> bool:
        """Whether it was released with other scores than it would get today."""
        return (
            bool(self.release)
            and not self.waiting
            and _shown(self.marks) != _shown(self.marks_today)
        )

    def _carry(self, score: Score, aspect: Aspect) -> Score:
        if not self.carried.get(aspect):
            return score
        reason = Reason(
            feature="earlier_mark",
            points=self.carried[aspect],
            label="Your mark on the earlier draft",
            message="Moved by as much as you moved this student's earlier draft.",
        )
        return add_up(score.baseline, [*score.reasons, reason], margin_of(score))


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
        """Today's, and any that a draft was released with."""
        used = {trait for work in self.latest if work.release for trait in work.rubric.traits}
        return [trait for trait in TRAITS if trait in {*used, *self.assignment.rubric.traits}]

    @cached_property
    def details(self) -> dict[int, str]:
        """By id, what tells each student from the others of that name. Most have no entry."""
        namesakes: dict[str, list[Pupil]] = defaultdict(list)
        for pupil in sorted(self.pupils, key=lambda pupil: pupil.id):
            namesakes[pupil.name.casefold()].append(pupil)
        details = {}
        for group in (group for group in namesakes.values() if len(group) > 1):
            uses = Counter(text for pupil in group for text in {pupil.detail, pupil.class_name})
            for number, pupil in enumerate(group, 1):
                own = (text for text in (pupil.detail, pupil.class_name) if uses[text] == 1)
                details[pupil.id] = next(filter(None, own), f"no. {number}")
        return details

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


def worth_a_look(flags: tuple[str, ...]) -> tuple[str, ...]:
    """Every Arabic essay goes unscored, which the pages say once, and which holds none back."""
    return tuple(flag for flag in flags if flag != "language_not_scored")


def open_markbook(teacher: int, assignment_id: int, class_id: int | None = None) -> Markbook:
    with reading() as session:
        return markbook_of(session, own_assignment(session, teacher, assignment_id), class_id)


def markbook_of(session: Session, row: AssignmentRow, class_id: int | None = None) -> Markbook:
    assignment = describe(session, row)
    class_ids = [key for key in assignment.classes if class_id in (None, key)]
    pupils = {pupil.id: pupil for pupil in pupils_in(session, row.teacher_id, class_ids)}
    # The marks given in every class set one standard.
    wanted = or_(DraftRow.student_id.in_(pupils), DraftRow.edits.is_not(None))
    query = select(DraftRow).filter_by(assignment_id=row.id).where(wanted).order_by(DraftRow.number)
    rows = session.scalars(query).all()
    by_id = {draft.id: draft for draft in rows}
    pairs = _marked_pairs(rows, assignment.rubric)
    calibration = Calibration.fit(pairs)
    drafts: dict[int, list[Work]] = defaultdict(list)
    for draft in rows:
        if draft.student_id not in pupils:
            continue
        edits, earlier = draft.edits or _NO_EDITS, drafts[draft.student_id]
        if hidden := assignment.policy.hidden_kinds:
            edits = edits.model_copy(update={"hidden_kinds": edits.hidden_kinds | hidden})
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
            calibration=calibration,
            carried=_carried_past(earlier[-1]) if earlier else {},
            rubric_today=assignment.rubric,
        )
        earlier.append(work)
    return Markbook(assignment, list(pupils.values()), dict(drafts), len(pairs))


def final_marks(scores: Assessment | None, rubric: Rubric, edits: Edits) -> dict[Aspect, Mark]:
    """The overall first. Where there is neither a score nor a mark, there is no entry."""
    scale = rubric.scale
    marks: dict[Aspect, Mark] = {}
    if "overall" in edits.marks:
        marks["overall"] = scale.restate(edits.marks["overall"])
    elif (overall := _weighted(scores, rubric, edits)) is not None:
        marks["overall"] = scale.show(overall)
    for trait in rubric.traits:
        if trait in edits.marks:
            marks[trait] = scale.restate(edits.marks[trait])
        elif scores and scores.overall:
            marks[trait] = scale.show(scores.traits[trait].score)
    return marks


def _weighted(scores: Assessment | None, rubric: Rubric, edits: Edits) -> float | None:
    """The overall score with the teacher's trait marks in place of the model's."""
    total = sum(rubric.weights[trait] for trait in rubric.traits)
    shares = {trait: rubric.weights[trait] / total for trait in rubric.traits}
    own = {t: rubric.scale.restate(edits.marks[t]).score for t in shares if t in edits.marks}
    if len(own) == len(shares):
        return sum(shares[trait] * own[trait] for trait in own)
    if scores is None or scores.overall is None:
        return None
    moved = sum(shares[trait] * (own[trait] - scores.traits[trait].score) for trait in own)
    return add_up(scores.overall.score + moved, [], 0).score


def _marked_pairs(rows: Collection[DraftRow], rubric: Rubric) -> list[tuple[Score, float]]:
    marked = (
        (row.brief, rubric.scale.restate(row.edits.marks["overall"]).score)
        for row in rows
        if row.brief and row.edits and "overall" in row.edits.marks
    )
    return marked_pairs(marked, rubric.weights)


def _carried_past(work: Work) -> Mapping[Aspect, float]:
    """A revision starts from the teacher's mark, or improving an essay could lower its grade."""
    if not work.edits.marks:
        return work.carried
    scores, rubric = work.scores_today, work.rubric_today
    if scores is None or scores.overall is None or scores.flags:
        return work.carried
    before: dict[Aspect, float | None] = {t: scores.traits[t].score for t in rubric.traits}
    before["overall"] = _weighted(scores, rubric, work.edits)
    return {
        aspect: work.carried.get(aspect, 0) + work.marks_today[aspect].score - score
        for aspect, score in before.items()
        if score is not None
    }


def _shown(marks: Mapping[Aspect, Mark]) -> dict[Aspect, tuple[str, float]]:
    return {aspect: (mark.long, mark.percent) for aspect, mark in marks.items()}
