"""Weighs one language's passages: a quick sieve over all, then the classifier on the likeliest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from scoring.care.classifier import DangerClassifier
from scoring.care.passages import Passage
from scoring.care.sieve import Scores, Sieve
from scoring.downloads.care import CARE_MODELS
from scoring.feedback import LanguageCode, Value
from scoring.vectors import Vectors

Embed = Callable[[Sequence[str]], Vectors]
_ALWAYS_READ = 2
# Bounds on the cost of a text that is far too long to be an essay.
_MOST_EMBEDDED, _MOST_READ = 2000, 80
_LONGEST_PAIR = 40  # words


class Limits(Value):
    """Each is a quantile of ordinary essays, apart from `blend`."""

    read: float  # the sieve's score from which the classifier reads a passage
    doubt: float  # the weight from which it is read again with each neighbour
    hold: float  # the weight from which the essay is held
    hold_by_sieve: float  # in place of that, where there is no classifier
    blend: float  # how much of the sieve's score goes into a weight


def limits_file(language: LanguageCode) -> Path:
    return CARE_MODELS / f"{language}-limits.json"


def sieve_file(language: LanguageCode) -> Path:
    return CARE_MODELS / f"{language}-sieve.safetensors"


@dataclass(frozen=True)
class Weigher:
    sieve: Sieve
    embed: Embed
    classifier: DangerClassifier | None
    limits: Limits

    def alarming(self, passages: Sequence[Passage]) -> list[Passage]:
        limit = self.limits.hold if self.classifier else self.limits.hold_by_sieve
        return [passage for passage, weight in self.weigh(passages) if weight >= limit]

    def sift(self, passages: Sequence[Passage]) -> Scores:
        scores = self.sieve.by_wording([passage.text for passage in passages])
        if len(self.sieve.meaning):
            likeliest = np.argsort(-scores, kind="stable")[:_MOST_EMBEDDED]
            meaning = np.full_like(scores, -np.inf)
            meaning[likeliest] = (
                self.embed([passages[at].text for at in likeliest]) @ self.sieve.meaning
            )
            scores += meaning
        return scores

    def weigh(self, passages: Sequence[Passage]) -> Iterator[tuple[Passage, float]]:
        scores = self.sift(passages)
        if self.classifier is None:
            yield from zip(passages, scores.tolist(), strict=True)
            return
        for rank, at in enumerate(np.argsort(-scores, kind="stable")[:_MOST_READ]):
            if rank >= _ALWAYS_READ and scores[at] < self.limits.read:
                return
            prior = self.limits.blend * float(scores[at])
            weight = prior + self.classifier.logit(passages[at].text)
            yield passages[at], weight
            if self.limits.doubt <= weight < self.limits.hold:
                for pair in _pairs(passages[max(at - 1, 0) : at + 2]):
                    yield pair, prior + self.classifier.logit(pair.text)


def _pairs(run: Sequence[Passage]) -> Iterator[Passage]:
    """Some things take two sentences to say: "Dad has a temper. It leaves marks." """
    for first, second in pairwise(run):
        text = f"{first.text} {second.text}"
        if first.end <= second.start and len(text.split()) <= _LONGEST_PAIR:
            yield Passage(first.start, second.end, text, first.language)
