"""What a detector looks at, and what it reports."""

from dataclasses import dataclass

from scoring.advice.steps import STEPS, STRENGTHS
from scoring.argument.outline import Outline
from scoring.feedback import Feedback, Span, Task
from scoring.task.understanding import Understanding
from scoring.text.document import Sentence, Word
from scoring.text.essay import Essay

Passage = Span | Sentence | Word


@dataclass(frozen=True)
class Context:
    essay: Essay
    task: Task
    feedback: Feedback
    outline: Outline | None  # only where an argument was asked for
    asked: Understanding

    def text_of(self, passage: Passage) -> str:
        return self.essay.document.plain[passage.start : passage.end]


@dataclass(frozen=True)
class Finding:
    kind: str  # its entry in assets/advice
    passage: Passage
    need: float = 1.0  # how many places call for it, or how likely it is that something is missing
    is_sure: bool = True  # an unsure finding is never given; it only tells if a step was met
    words: str = ""
    count: int = 0
    case: str = ""  # picks one of its step's wordings
    urgency: float = 1.0  # multiplies its step's worth

    def __post_init__(self) -> None:
        if self.kind not in STEPS and self.kind not in STRENGTHS:
            raise LookupError(f"assets/advice declares no “{self.kind}”.")


def stretch(first: Passage, last: Passage) -> Span:
    return Span(start=first.start, end=last.end)


def listed(words: list[str]) -> str:
    quoted = [f"“{word}”" for word in list(dict.fromkeys(words))[:3]]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), quoted[-1]]))
