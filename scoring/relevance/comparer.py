"""Reads an essay and an assignment into the gists that relevance compares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz import fuzz, process, utils

from scoring.analysis import Analysis
from scoring.feedback import Task, TextType
from scoring.relevance.gist import Gist, Statement, meaning_of, term_weights
from scoring.relevance.keywords import Keywords
from scoring.relevance.signs import TYPES_WITH_SIGNS
from scoring.relevance.terms import Vocabulary
from scoring.task.understanding import understand
from scoring.text.borrowing import find_borrowed, find_repeats
from scoring.text.document import Document, Sentence
from scoring.text.words import count_words
from scoring.vectors import Vectors

_CANDIDATES = 30  # each costs a run of the encoder
_MOST_CITED = 300  # words
_BRIEF = 8  # terms
_ECHO = 85  # per cent alike


@dataclass(frozen=True)
class TaskGists:
    """A text that is absent, or names no subject, has no gist."""

    prompt: Gist | None
    source: Gist | None
    answer: Gist | None
    text_type: TextType | None
    can_rule_out: bool
    fewest_words: int  # a true answer shorter than this may share nothing with its prompt

    @property
    def is_brief(self) -> bool:
        return not self.source and (not self.prompt or len(self.prompt.terms) <= _BRIEF)

    @property
    def references(self) -> dict[str, Gist]:
        named = {"prompt": self.prompt, "source": self.source, "answer": self.answer}
        return {name: gist for name, gist in named.items() if gist}


def without_corrections(document: Document, task: Task) -> Analysis:
    """As much of an analysis as relevance needs."""
    text = document.plain
    return Analysis(document, find_borrowed(text, task), find_repeats(text), (), None)


def _with_evidence(analysis: Analysis) -> Analysis:
    """Picking the right lines of the reading answers the prompt; pasting it in does not."""
    text = analysis.document.plain
    cited = (text[b.start : b.end] for b in analysis.borrowed if b.origin == "source")
    if sum(map(count_words, cited)) > _MOST_CITED:
        return analysis
    return replace(analysis, borrowed=tuple(b for b in analysis.borrowed if b.origin == "prompt"))


def _type_with_signs(task: Task) -> TextType | None:
    """An argument from historical documents has none of the signs of an opinion."""
    asked = understand(task)
    has_signs = asked.is_opinion or asked.text_type in TYPES_WITH_SIGNS - {"argument"}
    return asked.text_type if has_signs else None


class Comparer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._keywords = Keywords(self._vocabulary.encoder)
        self._read = lru_cache(16)(self._vocabulary.read)
        self.gist_of_text = lru_cache(64)(self._gist_of_text)
        self.assignment = lru_cache(16)(self._assignment)

    def gist_of_essay(self, analysis: Analysis, task: Task) -> Gist:
        """Without the prompt's sentences, even short or lightly changed ones."""
        given = [task.prompt, *(sentence.text for sentence in self._read(task.prompt).sentences)]
        essay = _with_evidence(analysis).essay()
        vectors, own = essay.vectors.copy(), []
        for index, (row, sentence) in enumerate(zip(essay.rows, essay.sentences, strict=True)):
            if process.extractOne(
                sentence.text,
                given,
                scorer=fuzz.ratio,
                processor=utils.default_process,
                score_cutoff=_ECHO,
            ):
                continue
            own.append(index)
            if sentence.tokens != essay.document.sentences[row].tokens:  # partly copied
                rest = " ".join(token.text for token in sentence.tokens)
                vectors[index] = self._vocabulary.encoder.embed([rest])[0]
        return self._gist([essay.sentences[index] for index in own], vectors[own])

    def _assignment(self, task: Task) -> TaskGists:
        document = self._read(task.prompt)
        subject = [
            row
            for row, sentence in enumerate(document.sentences)
            if {term.key for term in self._vocabulary.terms(sentence)} - self._vocabulary.procedure
        ]
        prompt = self._gist([document.sentences[row] for row in subject], document.vectors[subject])
        source, answer = self.gist_of_text(task.source), self.gist_of_text(task.model_answer)
        return TaskGists(
            prompt if prompt.statements else None,
            source if source.statements else None,
            answer if answer.statements else None,
            _type_with_signs(task),
            understand(task).can_rule_out(len(prompt.terms)),
            self._vocabulary.fewest_answer_words
            if answer.statements and understand(task).is_short
            else self._vocabulary.fewest_words,
        )

    def _gist_of_text(self, text: str) -> Gist:
        document = self._read(text)
        return self._gist(document.sentences, document.vectors)

    def _gist(self, sentences: Sequence[Sentence], vectors: Vectors) -> Gist:
        statements = tuple(
            Statement(s.start, s.end, s.paragraph, s.text, len(s.words), terms)
            for s in sentences
            for terms in [tuple(self._vocabulary.terms(s))]
        )
        meaning = meaning_of(statements, vectors)
        weights = term_weights(statements)
        terms = {term.key: term for s in reversed(statements) for term in s.terms}
        commonest = sorted(weights, key=lambda key: -weights[key])[:_CANDIDATES]
        candidates = {terms[key].word: terms[key] for key in commonest}
        scores = self._keywords.extract(list(candidates), meaning)
        kept = [row for row, statement in enumerate(statements) if statement.terms]
        return Gist(
            tuple(statements[row] for row in kept),
            vectors[kept],
            meaning,
            {candidates[word]: score for word, score in scores.items()},
            self._vocabulary.encoder.embed(list(scores)),
            self._vocabulary.text_types(sentences),
        )
