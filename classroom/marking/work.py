"""From the model's scores to the ones that count.

In order: the teacher's standard, their marks on the student's earlier draft, their weights, and
last their own marks on this draft. Releasing a draft freezes all but the last. A rubric's levels
are drafted from those scores, each moved by the teacher's own levels in the same way.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from classroom.marking import drafting
from classroom.marking.linking import LANGUAGE
from classroom.people.roster import Pupil
from classroom.scales import Mark
from classroom.schemes import MarkedRow
from classroom.storage.records import Aspect, Edits, Release, Rubric
from classroom.storage.summary import Summary
from scoring.feedback import TRAITS, AnyAssessment, Assessment, Idea, Reason, Score, Trait
from scoring.traits.calibration import Calibration
from scoring.traits.overall import DEFAULT_WEIGHTS, add_up, combine, margin_of

CARE = "needs_care"
_LIGHTER = 0.5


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
    rubric_today: Rubric  # as it applies to this student
    standards: Mapping[str, Calibration]  # for each criterion, and likewise:
    carried_levels: Mapping[str, float]
    in_quiz: bool
    is_unkeyed: bool  # its quiz question has no model answer, so a wrong one can score well

    def adjust(self, feedback: AnyAssessment) -> AnyAssessment:
        """Under today's standard and weights. A short answer has only some of the traits."""
        if feedback.overall is None:
            return feedback
        moved, rubric = (
            self.calibration.apply(self.edits.refund(feedback)).traits,
            self.rubric_today,
        )
        traits = {trait: self._carry(moved[trait], trait) for trait in rubric.among(moved)}
        overall = self._carry(combine(traits, rubric.weights), "overall") if traits else None
        return feedback.model_copy(update={"traits": traits, "overall": overall})

    @cached_property
    def scores_today(self) -> Summary | None:
        if self.model is None:
            return None
        scores, scheme = self.adjust(self.model), self.rubric_today.scheme
        if scheme is None:
            return scores
        found = self.edits.overrule(scores)
        levels = drafting.drafted_levels(scheme, found, self.standards, self.carried_levels)
        return scores.model_copy(update={"levels": levels})

    @property
    def scores(self) -> Summary | None:
        if self.release:
            return self.release.scores
        return None if self.waiting else self.scores_today

    @property
    def rubric(self) -> Rubric:
        return self.release.rubric if self.release else self.rubric_today

    @property
    def for_learner(self) -> bool:
        """Whether its feedback is worded for a student who is learning English."""
        return self.release.for_learner if self.release else self.pupil.learning_english

    @cached_property
    def marks(self) -> dict[Aspect, Mark]:
        return final_marks(self.scores, self.rubric, self.edits)

    @cached_property
    def marks_today(self) -> dict[Aspect, Mark]:
        return final_marks(self.scores_today, self.rubric_today, self.edits)

    @cached_property
    def rows(self) -> tuple[MarkedRow, ...]:
        return marked_rows(self.scores, self.rubric, self.edits)

    @property
    def lacks_levels(self) -> bool:
        """Whether an unmarked row holds its total back."""
        return bool(self.rows) and not self.waiting and "overall" not in self.marks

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
        return in_need_of_care(self.model, cleared=self.care_cleared)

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
        """A student is told that something may be false only after the teacher has seen it."""
        to_check = any(idea.is_to_check for idea in self.contradictions)
        is_doubted = not self.release and (to_check or self.is_unkeyed)
        is_left_blank = self.in_quiz and self.flags == ("empty",)  # which simply earns nothing
        return not self.checked and not is_left_blank and (bool(self.flags) or is_doubted)

    @property
    def contradictions(self) -> list[Idea]:
        """But for those that the teacher has called right."""
        scores = None if self.needs_care else self.scores
        return [i for i in contradicted(scores) if scores and not self.edits.is_made(i, scores)]

    @property
    def edited_since_release(self) -> bool:
        return self.release is not None and (self.release.edits != self.edits or self.words_waiting)

    @property
    def outdated(self) -> bool:
        """Whether it was released with other scores than it would get today."""
        if not self.release or self.waiting:
            return False
        today = marked_rows(self.scores_today, self.rubric_today, self.edits)
        if self.rows or today:  # which are shown in place of the traits
            totals = [_shown(marks).get("overall") for marks in (self.marks, self.marks_today)]
            return self.rows != today or totals[0] != totals[1]
        return _shown(self.marks) != _shown(self.marks_today)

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


def in_need_of_care(scores: Summary | None, *, cleared: bool) -> bool:
    return scores is not None and CARE in scores.flags and not cleared


def contradicted(scores: Assessment | None) -> list[Idea]:
    ideas = scores.relevance.ideas if scores and scores.relevance else ()
    return [idea for idea in ideas if idea.status == "contradicted"]


def worth_a_look(flags: tuple[str, ...]) -> tuple[str, ...]:
    """Every Arabic essay goes unscored, which the pages say once, and which holds none back."""
    return tuple(flag for flag in flags if flag != "language_not_scored")


def as_applied(rubric: Rubric, *, lighter_language: bool) -> Rubric:
    """A scheme is drafted from every trait, whatever weights the traits had before it."""
    weights = DEFAULT_WEIGHTS if rubric.scheme else rubric.weights
    share = _LIGHTER if lighter_language else 1.0
    weights = {t: weight * share if t in LANGUAGE else weight for t, weight in weights.items()}
    return rubric.model_copy(update={"weights": weights, "language_share": share})


def marked_rows(scores: Summary | None, rubric: Rubric, edits: Edits) -> tuple[MarkedRow, ...]:
    drafted = scores.levels if scores else {}
    return drafting.rows_of(rubric.scheme, drafted, edits) if rubric.scheme else ()


def final_marks(scores: Summary | None, rubric: Rubric, edits: Edits) -> dict[Aspect, Mark]:
    """The overall first. Where there is neither a score nor a mark, there is no entry."""
    scale = rubric.scale
    marks: dict[Aspect, Mark] = {}
    if "overall" in edits.marks:
        marks["overall"] = scale.restate(edits.marks["overall"])
    elif rubric.scheme:
        if total := drafting.total_points(rubric, marked_rows(scores, rubric, edits)):
            marks["overall"] = scale.show_total(total)
    elif (overall := _weighted(scores, rubric, edits)) is not None:
        marks["overall"] = scale.show(overall)
    for trait in rubric.traits:
        if trait in edits.marks:
            marks[trait] = scale.restate(edits.marks[trait])
        elif scores and scores.overall and trait in scores.traits:
            marks[trait] = scale.show(scores.traits[trait].score)
    return marks


def _weighted(scores: Assessment | None, rubric: Rubric, edits: Edits) -> float | None:
    """The overall score with the teacher's trait marks in place of the model's, or beside them."""
    own = {t: rubric.scale.restate(edits.marks[t]).score for t in rubric.among(edits.marks)}
    drafted = scores.traits if scores and scores.overall else {}
    counted = rubric.among({*own, *drafted}) if drafted else rubric.traits
    total = sum(rubric.weights[trait] for trait in counted)
    shares = {trait: rubric.weights[trait] / total for trait in counted}
    if len(own) == len(shares):
        return sum(shares[trait] * own[trait] for trait in own)
    if scores is None or scores.overall is None:
        return None
    overall = scores.overall.score  # which stands in for a trait that the model left out
    before = {trait: drafted[trait].score if trait in drafted else overall for trait in own}
    return add_up(overall + sum(shares[t] * (own[t] - before[t]) for t in own), [], 0).score


def carried_past(work: Work) -> Mapping[Aspect, float]:
    """A revision starts from the teacher's mark, or improving an essay could lower its grade."""
    if not work.edits.marks:
        return work.carried
    scores, rubric = work.scores_today, work.rubric_today
    if scores is None or scores.overall is None or scores.flags:
        return work.carried
    before: dict[Aspect, float | None] = {t: each.score for t, each in scores.traits.items()}
    if not rubric.scheme:
        before["overall"] = _weighted(scores, rubric, work.edits)
    return {
        aspect: work.carried.get(aspect, 0) + work.marks_today[aspect].score - score
        for aspect, score in before.items()
        if score is not None
    }


def levels_carried_past(work: Work) -> Mapping[str, float]:
    """Likewise for each criterion. A row that is marked by hand is marked afresh."""
    scheme, carried = work.rubric_today.scheme, dict(work.carried_levels)
    if not (scheme and work.edits.levels and (scores := work.scores_today)) or scores.flags:
        return carried
    for criterion in scheme.criteria:
        level = criterion.level(work.edits.levels.get(criterion.name))
        score = drafting.calibrated(criterion, work.edits.overrule(scores), work.standards)
        if level and score is not None:
            carried[criterion.name] = drafting.score_meant(criterion, level, score) - score
    return carried


def _shown(marks: Mapping[Aspect, Mark]) -> dict[Aspect, tuple[str, float]]:
    return {aspect: (mark.long, mark.percent) for aspect, mark in marks.items()}
