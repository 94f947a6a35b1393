"""Weighs one language's passages: phrases and a sieve on all, the classifier on the likeliest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from scoring.care.classifier import DangerClassifier
from scoring.care.passages import Passage
from scoring.care.phrases import SURE
from scoring.care.sieve import Scores, Sieve
from scoring.downloads.care import CARE_MODELS
from scoring.feedback import LanguageCode, Value
from scoring.vectors import Vectors

Embed = Callable[[Sequence[str]], Vectors]
_ALWAYS_READ = 2
# Bounds on the cost of a text that is far too long to be an essay.
_MOST_EMBEDDED, _MOST_READ = 2000, 80
_NOT_EMBEDDED = -1000  # below any score, but finite, so that a sure phrase outweighs it
_LONGEST_PAIR = 40  # words


class CareLimits(Value):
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
    limits: CareLimits

    def alarming(self, passages: Sequence[Passage]) -> list[Passage]:
        limit = self.limits.hold if self.classifier else self.limits.hold_by_sieve
        return [passage for passage, weight in self.weigh(passages) if weight >= limit]

    def sift(self, passages: Sequence[Passage]) -> Scores:
        scores = self.sieve.by_wording([passage.text for passage in passages])
        if len(self.sieve.meaning):
            likeliest = np.argsort(-scores, kind="stable")[:_MOST_EMBEDDED]
            meaning = np.full_like(scores, _NOT_EMBEDDED)
            meaning[likeliest] = (
                self.embed([passages[at].text for at in likeliest]) @ self.sieve.meaning
            )
            scores += meaning
        return scores

    def weigh(self, passages: Sequence[Passage]) -> Iterator[tuple[Passage, float]]:
        scores = self.sift(passages)
        cues = np.array([passage.cue for passage in passages])
        if self.classifier is None:
            yield from zip(passages, (scores + cues).tolist(), strict=True)
            return
        yield from ((passage, SURE) for passage in passages if passage.cue == SURE)
        chosen = self._worth_reading(scores, cues)
        logits = self.classifier.logits([passages[at].text for at in chosen])
        for at, logit in zip(chosen, logits, strict=True):
            prior = self.limits.blend * float(scores[at]) + passages[at].cue
            yield passages[at], prior + logit
            if self.limits.doubt <= prior + logit < self.limits.hold:
                pairs = list(_pairs(passages[max(at - 1, 0) : at + 2]))
                together = self.classifier.logits([pair.text for pair in pairs])
                yield from zip(pairs, [prior + each for each in together], strict=True)

    def _worth_reading(self, scores: Scores, cues: Scores) -> list[int]:
        ranking = np.argsort(-scores, kind="stable")
        chosen = [
            at
            for rank, at in enumerate(ranking.tolist())
            if cues[at] < SURE
            and (cues[at] or rank < _ALWAYS_READ or scores[at] >= self.limits.read)
        ]
        return sorted(chosen, key=lambda at: -cues[at])[:_MOST_READ]


def _pairs(run: Sequence[Passage]) -> Iterator[Passage]:
    """Some things take two sentences to say: "Dad has a temper. It leaves marks." """
    for first, second in pairwise(run):
        text = f"{first.text} {second.text}"
        if first.end <= second.start and len(text.split()) <= _LONGEST_PAIR:
            yield Passage(first.start, second.end, text, first.language)
