"""What a text is about: its meaning, its subject words and its keywords."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scoring.feedback import TextType
from scoring.relevance.terms import Term
from scoring.vectors import Numbers, Vectors, unit


class Statement(NamedTuple):
    """A sentence, with what relevance reads in it."""

    start: int
    end: int
    paragraph: int
    text: str
    words: int
    terms: tuple[Term, ...]


def rarity(term: Term) -> float:
    """From 0.5 for "people" to 3 for "hibiscus"; capped, since a typo is rare too."""
    return min(3.0, max(0.5, 6.5 - term.commonness))


def _unit(sizes: dict[str, float]) -> dict[str, float]:
    length = math.hypot(*sizes.values())
    return {key: size / length for key, size in sizes.items()}


def meaning_of(statements: tuple[Statement, ...], vectors: Vectors) -> Vectors:
    """Every sentence counts, by how much it says, so no encoder's window cuts a text short."""
    return unit(np.array([len(s.terms) for s in statements], np.float32) @ vectors)


def term_weights(statements: tuple[Statement, ...]) -> dict[str, float]:
    """Tf-idf, with the language as a whole for the corpus."""
    counts = Counter(term.key for s in statements for term in s.terms)
    return {t.key: counts[t.key] * rarity(t) for s in statements for t in s.terms}


@dataclass(frozen=True, eq=False)
class Gist:
    statements: tuple[Statement, ...]  # those that have terms
    vectors: Vectors  # one row a statement
    meaning: Vectors
    keywords: dict[Term, float]  # KeyBERT's, with their scores
    keyword_vectors: Vectors
    text_types: frozenset[TextType]

    @cached_property
    def words(self) -> int:
        return sum(statement.words for statement in self.statements)

    @cached_property
    def terms(self) -> dict[str, Term]:
        return {term.key: term for s in self.statements for term in s.terms}

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(term.key for s in self.statements for term in s.terms)

    @cached_property
    def weights(self) -> dict[str, float]:
        return term_weights(self.statements)

    @cached_property
    def weight_norm(self) -> float:
        return math.hypot(*self.weights.values())

    @cached_property
    def statement_terms(self) -> list[dict[str, float]]:
        return [_unit({term.key: rarity(term) for term in s.terms}) for s in self.statements]

    @cached_property
    def _damped_weights(self) -> dict[str, float]:
        return _unit({key: rarity(t) * self.counts[key] ** 0.5 for key, t in self.terms.items()})

    def term_cosine(self, terms: dict[str, float]) -> float:
        return sum(size * self._damped_weights.get(key, 0.0) for key, size in terms.items())

    @cached_property
    def shares(self) -> Numbers:
        """How much of the text each statement is."""
        sizes = np.array([len(statement.terms) for statement in self.statements], float)
        return np.asarray(sizes / sizes.sum())

    @cached_property
    def keyword_shares(self) -> Numbers:
        sizes = np.array(
            [max(score, 0.05) * self.weights[term.key] for term, score in self.keywords.items()]
        )
        return np.asarray(sizes / sizes.sum())

    @cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(
            (first.key, second.key)
            for s in self.statements
            for first, second in zip(s.terms, s.terms[1:], strict=False)
        )

    @cached_property
    def trigrams(self) -> frozenset[str]:
        """Of letters, which survive misspelling and what stemming misses."""
        return frozenset(f" {key} "[at : at + 3] for key in self.terms for at in range(len(key)))
