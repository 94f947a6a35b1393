"""What a detector looks at, and what it reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scoring.advice.steps import STEPS, STRENGTHS
from scoring.checklist.coverage import mentions
from scoring.checklist.response import Passage, Response
from scoring.feedback import Checked, Feedback, Idea, Span
from scoring.task.demands import subject_in
from scoring.text.document import Sentence


@dataclass(frozen=True)
class Context(Response):
    """A response that has been scored and checked. Some of it earned credit."""

    feedback: Feedback

    @property
    def content(self) -> float:
        return self.feedback.traits["content"].score

    @property
    def length(self) -> float:
        """As a share of what the task expects."""
        return self.feedback.word_count / self.asked.expected_words

    @property
    def last_paragraph(self) -> list[Sentence]:
        return [s for s in self.sentences if s.paragraph == self.sentences[-1].paragraph]

    @cached_property
    def empty_at(self) -> set[int]:
        """Where the sentences end that add nothing."""
        return {sentence.end for sentence in self.essay.empty}

    @cached_property
    def about_every_subject(self) -> set[int]:
        """Where the sentences end that mention all the subjects of a comparison."""
        names = [subject_in(d.text) for d in self.asked.demands if d.kind == "subject"]
        about = [mentions(self, name, [n for n in names if n != name]) for name in names]
        return set.intersection(*({s.end for s in found} for found in about)) if about else set()

    @property
    def key_points(self) -> list[Idea]:
        """Those that a full answer needs."""
        return [idea for idea in self.ideas if idea.origin == "answer" and idea.is_needed]

    @property
    def has_key_points_made(self) -> bool:
        return bool(self.key_points) and all(p.status == "made" for p in self.key_points)

    def unmet(self, *kinds: str) -> list[Checked]:
        return [
            item for item in self.feedback.checklist if item.kind in kinds and item.met is False
        ]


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
    is_urgent: bool = False  # a fault of language that makes the ideas hard to follow

    def __post_init__(self) -> None:
        if self.kind not in STEPS and self.kind not in STRENGTHS:
            raise LookupError(f"assets/advice declares no “{self.kind}”.")


def stretch(first: Passage, last: Passage) -> Span:
    return Span(start=first.start, end=last.end)


def listed(words: list[str]) -> str:
    quoted = [f"“{word}”" for word in list(dict.fromkeys(words))[:3]]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), quoted[-1]]))


def words_in(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.words) for sentence in sentences)
