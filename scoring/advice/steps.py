"""The next steps and the strengths, each declared once in assets/advice. Cheap to import."""

import re
import tomllib
from typing import Any, Literal, get_args

from pydantic import Field

from scoring.feedback import ElementKind, Note, Trait, Value
from scoring.locations import ASSETS

Level = Literal["task", "ideas", "stretch", "shape", "style", "slips"]  # each has a file
EXAMPLE = " Example: "
_OLDER_FROM_GRADE = 9
_FIELD = re.compile(r"\\\{(\w+)\\\}")  # once escaped


class Step(Value):
    """In its wording, {quote} is the passage, and {words} and {count} are what was found there."""

    name: str
    level: Level
    trait: Trait = "content"  # the trait, demands and elements that taking the step bears on
    demands: tuple[str, ...] = ()
    elements: tuple[ElementKind, ...] = ()
    worth: float = 0.0  # how much it matters, where it is plainly called for
    patterns: tuple[str, ...] = ()  # the corrections that call for it
    advice: str
    older: str = ""  # replaces `advice` from grade 9 up
    # These replace both, for a form of writing or for a case that a finding names.
    cases: dict[str, str] = Field(default_factory=dict)
    plain: str  # for a student who is learning English
    lesson: str  # what to teach a group that shares the step
    practice: str  # what the group then does with the class's own sentences
    examples: dict[str, tuple[str, ...]]  # by form of writing, or for "any"

    @property
    def wordings(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.advice, self.older, *self.cases.values())))

    def wording_for(self, grade: int, *cases: str) -> str:
        usual = self.older if self.older and grade >= _OLDER_FROM_GRADE else self.advice
        return next((self.cases[case] for case in cases if case in self.cases), usual)

    def examples_for(self, form: str) -> tuple[str, ...]:
        """`form` is an `Understanding`'s. An example would give some steps' answers away."""
        return self.examples.get(form, self.examples["any"])


class Strength(Value):
    praise: str
    plain: str

    @property
    def wordings(self) -> tuple[str, ...]:
        return (self.praise,)


def _entries(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "advice" / f"{name}.toml").read_text("utf-8"))


_EARLIER = _entries("earlier")  # what stored drafts may still hold
STEPS = {
    kind: Step.model_validate(entry | {"level": level}, extra="forbid")
    for level in get_args(Level)
    for kind, entry in (_entries(level) | _EARLIER.get(level, {})).items()
}
STRENGTHS = {kind: Strength(**entry) for kind, entry in _entries("strengths").items()}


def plainly(note: Note) -> str:
    """A step or a strength in plainer words. One that is not in our words is left as it is."""
    declared = STEPS.get(note.kind) or STRENGTHS.get(note.kind)
    plainer = dict.fromkeys(declared.wordings, declared.plain) if declared else {}
    for wording, plain in (plainer | _EARLIER["plain"].get(note.kind, {})).items():
        fields = _FIELD.sub(r"(?P<\1>.{0,600}?)", re.escape(wording))
        if match := re.fullmatch(rf"{fields}(?P<example>{EXAMPLE}.*)?", note.message):
            return str(plain).format(**match.groupdict()) + (match["example"] or "")
    return note.message
