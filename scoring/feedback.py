"""The values that go into the scorer and come out of it. Offsets count code points in the essay."""

from typing import Any, Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

Trait = Literal["content", "organization", "word_choice", "sentence_fluency", "conventions"]
Category = Literal["spelling", "grammar", "punctuation", "capitalization", "word_use"]
Verdict = Literal["on_topic", "partly", "off_topic", "unsure"]
TextType = Literal[
    "narrative",
    "description",
    "dialogue",
    "argument",
    "explanation",
    "analysis",
    "comparison",
    "summary",
]
TypeChoice = TextType | Literal["any"]
LanguageCode = Literal["en", "ar"]
ElementKind = Literal[
    "lead", "position", "claim", "evidence", "counterclaim", "rebuttal", "conclusion"
]
Quality = Literal["weak", "adequate", "strong"]
IdeaStatus = Literal["made", "contradicted", "missing", "unsure"]
SetAsideKind = Literal[
    "heading", "title", "greeting", "sign_off", "references", "footnotes", "citation"
]

TRAITS: tuple[Trait, ...] = get_args(Trait)
CATEGORIES: tuple[Category, ...] = get_args(Category)
LOWEST_SCORE, HIGHEST_SCORE = 1.0, 6.0
MAX_ESSAY_WORDS = 10_000
MAX_ESSAY_CHARACTERS = 100_000


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class KeyPoint(Value):
    """One thing that a right answer says."""

    text: str
    weight: float = Field(default=1.0, gt=0, allow_inf_nan=False)
    required: bool = False
    one_of: str = ""  # of the points that share this name, any one will do


class Demand(Value):
    """One thing that the task asks for, such as two quotations."""

    text: str
    kind: str = ""  # which check judges it; empty where it must be read from the text
    count: int = Field(default=1, ge=1)


class Task(Value):
    """What the class was asked to write. A None is the teacher's leave to work it out."""

    prompt: str = Field(max_length=MAX_ESSAY_CHARACTERS)
    model_answer: str = Field(default="", max_length=MAX_ESSAY_CHARACTERS)
    source: str = Field(default="", max_length=3 * MAX_ESSAY_CHARACTERS)
    grade: int = Field(default=9, ge=6, le=12)
    language: LanguageCode = "en"
    text_type: TypeChoice | None = None  # the teacher's; None reads the prompt
    words: int | None = Field(default=None, ge=1, le=MAX_ESSAY_WORDS)  # the length expected
    key_points: tuple[KeyPoint, ...] | None = None
    demands: tuple[Demand, ...] | None = None
    known_words: tuple[str, ...] = ()  # the class's word list, which is never corrected


class Overrides(Value):
    """The teacher's word on one draft, over the scorer's own."""

    care_cleared: bool = False  # it tells of no danger, so it is not screened
    scores_whole_text: bool = False  # nothing is set aside


NO_OVERRIDES = Overrides()


class Span(Value):
    start: int
    end: int


class Reason(Value):
    feature: str
    points: float
    message: str
    label: str
    value: str = ""  # this essay's measure and the typical one, ready to show; may be empty
    typical: str = ""
    spans: tuple[Span, ...] = ()  # the passages that caused it
    is_about_errors: bool = False


class Score(Value):
    """The baseline plus every reason's points equals the score."""

    score: float
    low: float
    high: float
    baseline: float
    reasons: tuple[Reason, ...]


class Correction(Span):
    """An insertion has start == end. A replacement of None is a fault with no sure fix."""

    replacement: str | None
    operation: Literal["M", "R", "U"]
    category: Category
    message: str
    error_type: str = ""  # the finer kind, in ERRANT's terms
    pattern: str = ""  # the lesson that it calls for; scoring.wording names them


class Borrowed(Span):
    origin: Literal["prompt", "source"]
    quoted: bool


class SetAside(Span):
    """Text that is not the essay. It is neither scored nor corrected."""

    kind: SetAsideKind


class Element(Span):
    kind: ElementKind
    quality: Quality | None = None  # None in feedback from before elements were rated


class Checked(Value):
    """Whether the essay meets a demand. None is unsure."""

    demand: str
    met: bool | None
    spans: tuple[Span, ...] = ()
    kind: str = ""  # the demand's


class Note(Span):
    message: str
    kind: str = ""  # which of the model's steps or strengths it is; empty for a teacher's note


class Idea(Value):
    """A sentence of the prompt, or a key point. The latter's text is not for students."""

    origin: Literal["prompt", "answer"]
    text: str
    covered_by: Span | None = None  # the evidence, but only for a point that is made
    status: IdeaStatus
    evidence: Span | None = None  # the student's words that make, contradict or touch on it
    # Wording shows only that a thing is mentioned. Empty in feedback from before statuses.
    judged_by: Literal["meaning", "wording", ""] = "meaning"
    is_for_student: bool = True  # False for a contradiction that only the teacher should weigh
    is_needed: bool = True  # False where another point of its group, or another opinion, will do
    required: bool = False
    share: float = 1.0  # of the key points' whole weight; 0 where another of its group counts

    @model_validator(mode="before")
    @classmethod
    def _from_before_statuses(cls, stored: Any) -> Any:
        if not isinstance(stored, dict) or "status" in stored:
            return stored
        match = stored.get("covered_by")
        status = "unsure" if match else "missing"
        return stored | {"status": status, "covered_by": None, "evidence": match, "judged_by": ""}

    @property
    def is_to_check(self) -> bool:
        """Contradicted, and surely enough to ask the student to check it."""
        return self.status == "contradicted" and self.is_for_student


class Wandering(Span):
    """A paragraph with little to do with the assignment."""


class Relevance(Value):
    score: float
    verdict: Verdict
    parts: dict[str, float]  # each from 0 to 1; scoring.wording names them
    ideas: tuple[Idea, ...] = ()  # the same ones, in the same order, for every essay of a task
    wandering: tuple[Wandering, ...] = ()
    keywords: tuple[str, ...] = ()  # what the essay brings up beyond the prompt's own words


class Assessment(Value):
    """The judgements on an essay as a whole."""

    model_version: str
    word_count: int
    overall: Score | None = None
    traits: dict[Trait, Score] = {}
    relevance: Relevance | None = None
    checklist: tuple[Checked, ...] = ()
    flags: tuple[str, ...] = ()
    needs: dict[str, float] = {}  # how much each kind of step is called for, given or not


AnyAssessment = TypeVar("AnyAssessment", bound=Assessment)


class Feedback(Assessment):
    """All that the scorer says of an essay."""

    text: str
    corrections: tuple[Correction, ...] = ()
    borrowed: tuple[Borrowed, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    care_passages: tuple[Span, ...] = ()  # what raised `needs_care`; for the teacher alone
    elements: tuple[Element, ...] = ()
    strength: Note | None = None
    next_steps: tuple[Note, ...] = ()
    missing: tuple[ElementKind, ...] = ()  # only those that the model is sure of
    unsupported: tuple[Span, ...] = ()  # claims that surely have no evidence
