"""The next steps and the strengths, each declared once in advice.toml."""

import tomllib
from typing import Literal

from scoring.feedback import Value
from scoring.locations import ASSETS

Level = Literal["ideas", "shape", "style", "slips"]  # the most important first
_OLDER_FROM_GRADE = 9


class Step(Value):
    name: str
    level: Level
    improves: tuple[str, ...] = ()  # the reasons in the score that taking the step would raise
    reach: float = 0.0  # the share of their lost points that one sitting can win back
    worth: float = 0.0  # what it does for a reader, in points, whether or not the model sees it
    is_fallback: bool = False  # given only when no other idea needs work
    advice: str
    older: str = ""
    example: str
    topic: str
    patterns: tuple[str, ...] = ()  # the corrections that call for it

    def template(self, grade: int, prompt: str) -> str:
        advice = self.older if self.older and grade >= _OLDER_FROM_GRADE else self.advice
        # An example on the assignment's own topic would write the essay for the student.
        on_topic = any(
            word.rstrip("s.,?!") == self.topic.rstrip("s") for word in prompt.lower().split()
        )
        return advice if on_topic else f"{advice} Example: {self.example}"


_WORDING = tomllib.loads((ASSETS / "advice.toml").read_text("utf-8"))
STEPS = {
    kind: Step.model_validate(entry, extra="forbid") for kind, entry in _WORDING["steps"].items()
}
STRENGTHS: dict[str, str] = _WORDING["strengths"]
