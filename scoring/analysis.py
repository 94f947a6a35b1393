"""Runs the stages over one essay. Training and serving both come through here."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from scoring.appraisal import Appraisal
from scoring.correction.languagetool import RuleMatch
from scoring.correction.own_words import find_known_words
from scoring.correction.seams import clear_of_seams
from scoring.correction.tagger_edits import tagger_words
from scoring.feedback import Borrowed, Correction, Span, Task
from scoring.reader.appraising import appraise
from scoring.reader.limits import limits
from scoring.reader.names import find_names
from scoring.reader.runtime import Perusal
from scoring.reader.shouting import unshouted
from scoring.stages import Stages
from scoring.task.understanding import understand
from scoring.text.borrowing import find_borrowed, find_given_terms, find_repeats
from scoring.text.document import Document, read_sentences
from scoring.text.essay import Essay
from scoring.text.words import plain


@dataclass(frozen=True)
class Analysis:
    document: Document
    borrowed: tuple[Borrowed, ...]
    repeats: tuple[Span, ...]
    corrections: tuple[Correction, ...]
    appraisal: Appraisal | None = None  # only English is read whole
    makes_a_case: bool = False

    def essay(self, dropped: Sequence[Span] = ()) -> Essay:
        uncredited = (*self.borrowed, *self.repeats, *dropped)
        return Essay.of(
            self.document, self.corrections, uncredited, self.appraisal, self.makes_a_case
        )


def read(stages: Stages, text: str, *, tagged: bool = True) -> Document:
    plain_text = plain(text)
    doc = stages.parse(plain_text)
    sentences = read_sentences(doc)
    vectors = stages.embed([sentence.text for sentence in sentences])
    readings = stages.tag([tagger_words(sentence) for sentence in sentences]) if tagged else []
    return Document(text, plain_text, doc, sentences, vectors, tuple(readings))


def _check_aside(stages: Stages, text: str) -> Future[list[RuleMatch]]:
    """LanguageTool works in its own process while the encoders work in this one."""
    aside = ThreadPoolExecutor(1)
    matches = aside.submit(stages.check, plain(text))
    aside.shutdown(wait=False)
    return matches


def read_and_check(stages: Stages, text: str) -> tuple[Document, list[RuleMatch]]:
    matches = _check_aside(stages, text)
    return read(stages, text), matches.result()


def analyse(stages: Stages, text: str, task: Task, seams: Sequence[int] = ()) -> Analysis:
    """`text` and `seams` are an `EssayProper`'s."""
    matches = _check_aside(stages, text)
    document = read(stages, text)
    borrowed = find_borrowed(document.plain, task)
    repeats = find_repeats(document.plain)
    appraisal = read_whole(stages, document, task, (*borrowed, *repeats))
    given = (*borrowed, *find_given_terms(document.plain, task), *find_known_words(text, task))
    found = stages.corrector.correct(document, matches.result(), given)
    corrections = clear_of_seams(found, text, seams)
    makes_a_case = understand(task).makes_a_case
    return Analysis(document, borrowed, repeats, corrections, appraisal, makes_a_case)


def read_whole(
    stages: Stages, document: Document, task: Task, not_own: Sequence[Span]
) -> Appraisal:
    perusal = peruse(stages, document, task, not_own)
    return appraise(document, perusal, understand(task).expected_words, limits())


def peruse(stages: Stages, document: Document, task: Task, not_own: Sequence[Span]) -> Perusal:
    names = find_names(document, task)
    return stages.peruse(unshouted(document), plain(task.prompt), not_own, names)
