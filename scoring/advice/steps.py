"""Puts a finding into the words of advice.toml."""

import tomllib

from scoring.feedback import Value
from scoring.locations import ASSETS

_OLDER_FROM_GRADE = 9


class Step(Value):
    name: str
    advice: str
    older: str = ""
    example: str
    topic: str
    patterns: tuple[str, ...] = ()

    def template(self, grade: int, prompt: str) -> str:
        advice = self.older if self.older and grade >= _OLDER_FROM_GRADE else self.advice
        # An example on the assignment's own topic would write the essay for the student.
        on_topic = any(
            word.rstrip("s.,?!") == self.topic.rstrip("s") for word in prompt.lower().split()
        )
        return advice if on_topic else f"{advice} Example: {self.example}"


_WORDING = tomllib.loads((ASSETS / "advice.toml").read_text("utf-8"))
STEPS = {kind: Step.model_validate(entry) for kind, entry in _WORDING["steps"].items()}
STRENGTHS: dict[str, str] = _WORDING["strengths"]
