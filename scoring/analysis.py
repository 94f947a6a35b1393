"""Runs the stages over one essay. Training and serving both come through here."""

from dataclasses import dataclass

from scoring.borrowing import find_borrowed, find_repeats
from scoring.correction.corrector import correct
from scoring.document import Document, read_sentences
from scoring.essay import Essay
from scoring.feedback import Borrowed, Correction, Span, Task
from scoring.stages import Stages
from scoring.words import plain


@dataclass(frozen=True)
class Analysis:
    document: Document
    borrowed: tuple[Borrowed, ...]
    repeats: tuple[Span, ...]
    corrections: tuple[Correction, ...]

    def essay(self) -> Essay:
        return Essay.of(self.document, self.corrections, (*self.borrowed, *self.repeats))


def read(stages: Stages, text: str) -> Document:
    plain_text = plain(text)
    doc = stages.parse(plain_text)
    sentences = read_sentences(doc)
    return Document(text, plain_text, doc, sentences, stages.embed([s.text for s in sentences]))


def analyse(stages: Stages, text: str, task: Task) -> Analysis:
    document = read(stages, text)
    borrowed = find_borrowed(document.plain, task)
    corrections = correct(document, stages.check(document.plain), borrowed)
    return Analysis(document, borrowed, find_repeats(document.plain), corrections)
