"""The part of a document that earns credit, in the views that the features read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from scoring.appraisal import Appraisal
from scoring.feedback import Correction, Span
from scoring.text.connectives import Connective, find_connectives
from scoring.text.document import Document, Sentence, Word, overlaps
from scoring.text.lexicon import is_ordinary
from scoring.vectors import Vectors

CONTENT_POS = frozenset(["NOUN", "VERB", "ADJ", "ADV"])
_LEAST_OWN_SHARE, _ADDS = 0.4, 0.5


@dataclass(frozen=True)
class Essay:
    document: Document
    sentences: tuple[Sentence, ...]
    rows: tuple[int, ...]  # where each sentence stands in the document
    corrections: tuple[Correction, ...]
    read: Appraisal | None = None  # only English is read whole
    makes_a_case: bool = False  # the task asks for one

    @classmethod
    def of(
        cls,
        document: Document,
        corrections: Sequence[Correction],
        uncredited: Sequence[Span],
        read: Appraisal | None = None,
        makes_a_case: bool = False,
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
        return cls(document, tuple(sentences), tuple(rows), counted, read, makes_a_case)

    @property
    def appraisal(self) -> Appraisal:
        """Of the whole document."""
        assert self.read
        return self.read

    @cached_property
    def vectors(self) -> Vectors:
        return self.document.vectors[list(self.rows)]

    @cached_property
    def roles(self) -> Vectors | None:
        """Each sentence's chances in an argument, if one was asked for."""
        return self.appraisal.roles[list(self.rows)] if self.makes_a_case else None

    @cached_property
    def empty(self) -> tuple[Sentence, ...]:
        """The sentences that add nothing."""
        adds = self.appraisal.adds[list(self.rows)]
        return tuple(s for s, chance in zip(self.sentences, adds, strict=True) if chance < _ADDS)

    @cached_property
    def worth(self) -> Vectors:
        """What each sentence does for content, word for word. A typical essay's average 1."""
        rows = list(self.rows)
        return self.appraisal.adds[rows] * np.exp(self.appraisal.worth["content"][rows])

    @cached_property
    def tokens(self) -> tuple[Word, ...]:
        return tuple(token for sentence in self.sentences for token in sentence.tokens)

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for sentence in self.sentences for word in sentence.words)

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

    def runs(self, is_so: NDArray[np.bool_]) -> list[list[Sentence]]:
        """The stretches of sentences of which something holds, given for the whole document."""
        judged = zip(self.sentences, is_so[list(self.rows)], strict=True)
        return [[s for s, _ in run] for holds, run in groupby(judged, lambda p: p[1]) if holds]

    def per_100_words(self, count: float) -> float:
        return 100 * count / max(1, len(self.words))
