"""An essay as an answer to its task: what the checks and the advice look at."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from scoring.analysis import Analysis
from scoring.argument.outline import Outline, outline
from scoring.checklist.quotations import find_quotations
from scoring.feedback import Element, ElementKind, Idea, Span, Task
from scoring.task.understanding import Understanding, understand
from scoring.text.document import Sentence, Word, overlaps
from scoring.text.essay import CONTENT_POS, Essay
from scoring.text.proper import EssayProper
from scoring.text.words import WORD, plain
from scoring.vectors import Vectors

Passage = Span | Sentence | Word
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|s|e|y)$")
_ROOT = 6  # letters


class Result(NamedTuple):
    met: bool | None
    passages: Sequence[Passage] = ()


def cue(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


@lru_cache(50_000)
def root_of(word: str) -> str:
    """Loose, so that [Sparta] is found in [Spartans] and [volcanoes] in [volcano]."""
    return _ENDING.sub("", word.lower().removesuffix("'s"))[:_ROOT]


@lru_cache(256)
def roots_in(text: str) -> frozenset[str]:
    return frozenset(map(root_of, WORD.findall(plain(text))))


@dataclass(frozen=True)
class Response:
    analysis: Analysis
    essay: Essay  # what earned credit
    task: Task
    ideas: Sequence[Idea]

    @cached_property
    def asked(self) -> Understanding:
        return understand(self.task)

    @property
    def text(self) -> str:
        return self.analysis.document.plain

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """All of them, with or without credit."""
        return tuple(sentence for sentence in self.analysis.document.sentences if sentence.words)

    @cached_property
    def outline(self) -> Outline | None:
        return outline(self.essay)

    @cached_property
    def quotations(self) -> tuple[Span, ...]:
        """In a story, these are its speech."""
        return find_quotations(self.text, self.task.prompt)

    @cached_property
    def prompt_roots(self) -> frozenset[str]:
        return roots_in(self.task.prompt)

    def text_of(self, passage: Passage) -> str:
        return self.text[passage.start : passage.end]

    @cached_property
    def _borrowed_at(self) -> frozenset[int]:
        quoted = () if self.asked.is_story else self.quotations
        spans = (*self.analysis.borrowed, *quoted)
        return frozenset(place for span in spans for place in range(span.start, span.end))

    def own_words(self, sentence: Sentence) -> list[Word]:
        """Neither quoted nor copied."""
        return [word for word in sentence.words if word.start not in self._borrowed_at]

    def own_text(self, sentence: Sentence) -> str:
        return " ".join(word.text for word in self.own_words(sentence))

    def new_words(self, sentence: Sentence) -> list[Word]:
        """Its own words of substance, less those that the prompt supplied."""
        return [
            word
            for word in self.own_words(sentence)
            if (word.pos in CONTENT_POS or word.pos in ("PROPN", "NUM"))
            and not word.is_stop
            and root_of(word.lower) not in self.prompt_roots
        ]

    def saying(self, sign: re.Pattern[str]) -> list[Sentence]:
        """The credited sentences that hold a sign."""
        return [sentence for sentence in self.essay.sentences if sign.search(sentence.text)]

    def elements(self, *kinds: ElementKind) -> list[Element]:
        return [e for e in self.outline.elements if e.kind in kinds] if self.outline else []

    def chance_of(self, kind: ElementKind) -> float | None:
        """None where the essay has no argument map."""
        return self.outline.strongest[kind] if self.outline else None

    def sentences_in(self, passages: Iterable[Passage]) -> list[Sentence]:
        spans = [Span(start=passage.start, end=passage.end) for passage in passages]
        return [s for s in self.sentences if overlaps(s.start, s.end, spans)]


@dataclass(frozen=True)
class Submission(Response):
    """With what only the checks need: its citations and title, and an encoder for the demands."""

    proper: EssayProper
    embed: Callable[[Sequence[str]], Vectors]
