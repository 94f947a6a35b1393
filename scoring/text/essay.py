"""The part of a document that earns credit, in the views that the features read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import numpy as np

from scoring.feedback import Correction, Span
from scoring.text.connectives import Connective, find_connectives
from scoring.text.document import Document, Sentence, Word, overlaps
from scoring.text.lexicon import is_ordinary
from scoring.text.words import count_words
from scoring.vectors import Vectors

CONTENT_POS = frozenset(["NOUN", "VERB", "ADJ", "ADV"])
_LEAST_OWN_SHARE = 0.4


@dataclass(frozen=True)
class Essay:
    document: Document
    sentences: tuple[Sentence, ...]
    rows: tuple[int, ...]  # where each sentence stands in the document
    corrections: tuple[Correction, ...]
    roles: Vectors | None = None  # each sentence's chances in an argument, if one was asked for

    @classmethod
    def of(
        cls,
        document: Document,
        corrections: Sequence[Correction],
        uncredited: Sequence[Span],
        roles: Vectors | None = None,
    ) -> "Essay":
        rows, sentences = [], []
        for row, sentence in enumerate(document.sentences):
            near = [s for s in uncredited if s.start < sentence.end and sentence.start < s.end]
            tokens = tuple(t for t in sentence.tokens if not overlaps(t.start, t.end, near))
            own = replace(sentence, tokens=tokens) if near else sentence
            if own.words and len(own.words) >= _LEAST_OWN_SHARE * len(sentence.words):
                rows.append(row)
                sentences.append(own)
        counted = tuple(c for c in corrections if not overlaps(c.start, c.end, uncredited))
        return cls(
            document, tuple(sentences), tuple(rows), counted, None if roles is None else roles[rows]
        )

    @cached_property
    def vectors(self) -> Vectors:
        return self.document.vectors[list(self.rows)]

    @cached_property
    def states(self) -> Vectors:
        """The tagger's encoder's view of each sentence."""
        return np.array([self.document.readings[row].state for row in self.rows], np.float32)

    @cached_property
    def state(self) -> Vectors:
        lengths = np.array([len(sentence.words) for sentence in self.sentences], np.float32)
        return (lengths @ self.states / lengths.sum()).astype(np.float32)

    @cached_property
    def tokens(self) -> tuple[Word, ...]:
        return tuple(token for sentence in self.sentences for token in sentence.tokens)

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for sentence in self.sentences for word in sentence.words)

    @cached_property
    def word_count(self) -> int:
        """The count that the pages show, less whatever earns no credit."""
        own, letters = {token.start for token in self.tokens}, list(self.document.text)
        for word in (word for sentence in self.document.sentences for word in sentence.words):
            if word.start not in own:
                letters[word.start : word.end] = " " * (word.end - word.start)
        return count_words("".join(letters))

    @cached_property
    def paragraphs(self) -> tuple[tuple[Sentence, ...], ...]:
        """Without the scraps that stray line breaks leave."""
        groups = (tuple(group) for _, group in groupby(self.sentences, lambda s: s.paragraph))
        return tuple(group for group in groups if sum(len(s.words) for s in group) >= 12)

    @cached_property
    def vocabulary(self) -> tuple[Word, ...]:
        """Dictionary words, spelled as corrected: neither a name nor a typo is a rare word."""
        respelled = {
            (fix.start, fix.end): fix.replacement.lower()
            for fix in self.corrections
            if fix.category == "spelling" and fix.replacement
        }
        words = (
            word._replace(lower=fixed, lemma=fixed)
            if (fixed := respelled.get((word.start, word.end)))
            else word
            for word in self.words
        )
        return tuple(word for word in words if not word.is_name and is_ordinary(word.lower))

    @cached_property
    def content_words(self) -> tuple[Word, ...]:
        return tuple(w for w in self.vocabulary if w.pos in CONTENT_POS and not w.is_stop)

    @cached_property
    def connectives(self) -> tuple[Connective, ...]:
        text = self.document.plain
        return tuple(
            link for s in self.sentences for link in find_connectives(text, s.start, s.end)
        )

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each part of speech, Penn tag and dependency label occurs."""
        return Counter(label for t in self.tokens for label in {t.pos, t.tag, t.dep})

    def per_100_words(self, count: float) -> float:
        return 100 * count / max(1, len(self.words))
