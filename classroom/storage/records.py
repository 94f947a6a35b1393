"""The teacher's choices, as they are stored. `versioned` says how one may change."""

from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from typing import Literal, Self

from pydantic import Field

from classroom.scales import Mark, Scale
from classroom.schemes import MarkScheme
from classroom.storage.summary import POINT_COSTS, REQUIRED, UNMET, Summary
from scoring.feedback import (
    HIGHEST_SCORE,
    LOWEST_SCORE,
    TRAITS,
    AnyAssessment,
    Assessment,
    Category,
    Correction,
    Idea,
    Note,
    Span,
    Trait,
    Value,
)
from scoring.traits.overall import DEFAULT_WEIGHTS, add_up, combine, margin_of

Aspect = Literal["overall"] | Trait
# A few patterns with one answer each, the same with hints before any answer, or every correction.
Proofreading = Literal["few", "hints", "all"]
_HIGH = 5.0  # on 1–6


class Rubric(Value):
    """How an assignment is marked: by the five traits, or by a scheme of the teacher's own."""

    scale: Scale = Scale()
    weights: dict[Trait, float] = DEFAULT_WEIGHTS
    scheme: MarkScheme | None = None
    language_share: float = 1.0  # of its usual weight; less only as applied to one student

    @property
    def traits(self) -> list[Trait]:
        return [trait for trait in TRAITS if self.weights.get(trait, 0) > 0]

    def among(self, present: Collection[Aspect]) -> list[Trait]:
        """Those of its traits that an essay has scores or marks for."""
        return [trait for trait in self.traits if trait in present]


class Permissions(Value):
    """What students get to see and do."""

    show_scores: bool = False
    share_model_answer: bool = False
    instant_feedback: bool = False
    accepts_drafts: bool = True
    lighter_language: bool = False  # for students who are learning English
    proofreading: Proofreading | None = None  # None until the teacher chooses
    hidden_kinds: frozenset[Category] = frozenset()


class Comment(Value):
    text: str
    passage: Span | None = None


class KnownStep(Note):
    """A next step with an id, which it keeps however it is reworded or moved."""

    id: str = ""

    @classmethod
    def of(cls, note: Note) -> Self:
        own = note.id if isinstance(note, KnownStep) else ""
        known_by = own or note.kind or sha256(note.message.encode()).hexdigest()[:12]
        return cls.model_validate(dict(note) | {"id": known_by})


class Edits(Value):
    """The teacher's word on one draft. It points at the essay, never into a piece of feedback."""

    marks: dict[Aspect, Mark] = Field(default_factory=dict)
    levels: dict[str, str] = Field(default_factory=dict)  # a level's name, by its criterion's
    points: dict[str, float] = Field(default_factory=dict)  # within a level that is a range
    # Whether a demand is met or a key point made, by its text, where the model had it wrong.
    verdicts: dict[str, bool] = Field(default_factory=dict)
    dismissed: tuple[Span, ...] = ()
    hidden_kinds: frozenset[Category] = frozenset()
    comments: tuple[Comment, ...] = ()
    went_well: str | None = None  # None leaves the model's
    steps: tuple[KnownStep, ...] | None = None

    def but(self, **changes: object) -> Self:
        return self.model_validate(dict(self) | changes)

    @property
    def grading(self) -> tuple[object, ...]:
        """All that bears on the grade."""
        return self.marks, self.levels, self.points

    def with_marks(self, marks: Mapping[Aspect, Mark | None]) -> Self:
        """None gives that score back to the model."""
        return self.but(marks={key: mark for key, mark in {**self.marks, **marks}.items() if mark})

    def with_verdict(self, text: str, verdict: bool | None) -> Self:
        """On the demand or key point with this text. None gives it back to the model."""
        verdicts = {**self.verdicts, text: verdict}
        return self.but(verdicts={key: said for key, said in verdicts.items() if said is not None})

    def has_word_on_points(self, found: Assessment) -> bool:
        return any(point.text in self.verdicts for point in _points(found))

    def is_made(self, point: Idea, found: Assessment) -> bool | None:
        """By name, or by the mark on a short answer, which has nothing else to earn it.

        None where the teacher has not said.
        """
        own = self.marks.get("overall")
        if own is None or found.traits.keys() != {"content"} or self.has_word_on_points(found):
            return self.verdicts.get(point.text)
        if own.score <= LOWEST_SCORE:
            return False
        least = _HIGH if point.status == "contradicted" else HIGHEST_SCORE
        is_wanted = point.is_needed or point.status == "contradicted"
        return True if is_wanted and own.score >= least else None

    def overrule(self, found: AnyAssessment) -> AnyAssessment:
        """With the teacher's verdicts in place of the model's. No score moves."""
        if not self.verdicts and not self.marks:
            return found
        checklist = tuple(
            item.model_copy(update={"met": self.verdicts.get(item.demand, item.met)})
            for item in found.checklist
        )
        relevance = found.relevance
        if relevance:
            ideas = tuple(
                _as_called(idea, self.is_made(idea, found)) if idea.origin == "answer" else idea
                for idea in relevance.ideas
            )
            relevance = relevance.model_copy(update={"ideas": ideas})
        return found.model_copy(update={"checklist": checklist, "relevance": relevance})

    def refund(self, found: AnyAssessment) -> AnyAssessment:
        """Gives back what a kind of fault cost, once the teacher overrules each of that kind."""
        if not self.verdicts:
            return found
        faults = [(UNMET + i.kind, i.demand) for i in found.checklist if i.met is False]
        for point in _points(found):
            if point.share and (cost := POINT_COSTS.get(point.status)):
                faults += [(cost, point.text)] + [(REQUIRED, point.text)] * point.required
        owed = {cost for cost, _ in faults}
        owed -= {cost for cost, text in faults if not self.verdicts.get(text)}
        if not owed or (content := found.traits.get("content")) is None:
            return found
        kept = [reason for reason in content.reasons if reason.feature not in owed]
        traits = dict(found.traits)
        traits["content"] = add_up(content.baseline, kept, margin_of(content))
        overall = combine(traits, DEFAULT_WEIGHTS)
        return found.model_copy(update={"traits": traits, "overall": overall})

    def keep(self, corrections: Sequence[Correction]) -> list[Correction]:
        """After rescoring, a dismissed highlight may be back with other edges or another kind."""
        found = {(correction.start, correction.end) for correction in corrections}
        dismissed = {(span.start, span.end) for span in self.dismissed}
        moved = dismissed - found
        return [
            correction
            for correction in corrections
            if correction.category not in self.hidden_kinds
            and (correction.start, correction.end) not in dismissed
            and not any(_meets(correction, start, end) for start, end in moved)
        ]


class Release(Value):
    """How things stood when the teacher released a draft."""

    scores: Summary
    rubric: Rubric
    edits: Edits
    for_learner: bool = False  # the student was marked as learning English
    # False for those from before hand-backs were cut short, which go on saying what they said.
    is_brief: bool = False


def _points(found: Assessment) -> list[Idea]:
    ideas = found.relevance.ideas if found.relevance else ()
    return [idea for idea in ideas if idea.origin == "answer"]


def _as_called(point: Idea, is_made: bool | None) -> Idea:
    if is_made:
        return point.model_copy(update={"status": "made", "covered_by": point.evidence})
    if is_made is None or point.status == "contradicted":
        return point
    return point.model_copy(update={"status": "missing", "covered_by": None, "evidence": None})


def _meets(span: Span, start: int, end: int) -> bool:
    shared = min(span.end, end) - max(span.start, start)
    an_insertion = span.start == span.end or start == end
    return shared > 0 or (shared == 0 and an_insertion)
