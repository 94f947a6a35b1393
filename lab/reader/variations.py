"""Changed essays, each shown beside its original, which teach what the raters' marks cannot."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sklearn.feature_extraction.text import TfidfVectorizer

from lab.corpora import Rated
from lab.gaming import tricks
from lab.reader.lessons import NONSENSE, STRAY, UNKNOWN, Lead
from lab.reader.pairs import as_filler, fillers
from lab.reader.scripts import LabelledWord, Script, unlabelled
from scoring.reader.heads import MARKS, OF_IDEAS

_FEWEST_WORDS = 110
_ANOTHER_SUBJECT = 0.07  # two essays on one subject share more of their words than this


class Variation(NamedTuple):
    script: Script
    # The least and the most by which the change may lower each mark, in standard deviations.
    costs: Mapping[str, tuple[float | None, float | None]]

    def leads(self, original: int = 0, changed: int = 1) -> list[Lead]:
        """Given where each of the two stands in their lesson."""
        bounds = [(MARKS.index(name), *bound) for name, bound in self.costs.items()]
        return [
            *(
                Lead(original, changed, mark, least)
                for mark, least, _ in bounds
                if least is not None
            ),
            *(Lead(changed, original, mark, -most) for mark, _, most in bounds if most is not None),
        ]


_EARNS_NOTHING = dict.fromkeys(OF_IDEAS[:2], (0.0, 0.3))


class Varier:
    def __init__(self, scripts: Sequence[Script]) -> None:
        self._others = [script for script in scripts if len(script.words) >= _FEWEST_WORDS]
        self._by_prompt: dict[str, list[Script]] = {}
        for script in self._others:
            self._by_prompt.setdefault(script.task.prompt, []).append(script)
        self._prompts = [prompt for prompt in self._by_prompt if prompt]
        self._terms = TfidfVectorizer(stop_words="english", sublinear_tf=True)
        self._terms.fit(script.text for script in self._others)
        self._fillers = fillers()

    def vary(self, script: Script, rng: random.Random) -> Variation | None:
        """Most scripts are left as they are."""
        changes: dict[Callable[[Script, random.Random], Variation], float] = {}
        if script.task.source:
            changes[_with_copying] = 0.04
        if len(script.words) >= _FEWEST_WORDS:
            changes |= {self.with_a_stray: 0.09, with_errors: 0.07, self.as_nonsense: 0.025}
            if script.prompt_name in self._fillers:
                changes[self._with_filler] = 0.1
            if len(_sentence_starts(script)) > 10 and "organization" in script.marks:
                changes[shuffled] = 0.07
        (change,) = rng.choices([None, *changes], [1 - sum(changes.values()), *changes.values()])
        return change(script, rng) if change else None

    def elsewhere(self, script: Script, rng: random.Random) -> Script:
        """An essay on another subject. Half the time, every prompt is as likely as the next."""
        while True:
            by_prompt = rng.random() < 0.5
            other = rng.choice(
                self._by_prompt[rng.choice(self._prompts)] if by_prompt else self._others
            )
            if other.task.prompt and other.task.prompt != script.task.prompt:
                mine, theirs = self._terms.transform([script.text, other.text])
                are_named = script.scale == other.scale == "persuade" and script.prompt_name
                if (are_named and other.prompt_name) or mine.multiply(
                    theirs
                ).sum() < _ANOTHER_SUBJECT:
                    return other

    def with_a_stray(self, script: Script, rng: random.Random) -> Variation:
        """A run of another essay's sentences, or all of it."""
        donor = self.elsewhere(script, rng)
        start, end = sorted(rng.sample(_sentence_starts(donor), 2))
        passage = donor.words if rng.random() < 0.3 else donor.words[start:end]
        stray = [LabelledWord(word.text, use=STRAY) for word in passage[:500]]
        padded = _inserted(script, stray, rng, at_the_end=rng.random() < 0.5)
        return Variation(padded, _EARNS_NOTHING)

    def _with_filler(self, script: Script, rng: random.Random) -> Variation:
        passages = self._fillers[script.prompt_name] * 3 + self._fillers["any"]
        for passage in rng.sample(passages, rng.randint(1, 3)):
            if rng.random() < 0.3:
                passage = _played(tricks.plant_errors, passage, script, rng)
            script = _inserted(script, as_filler(unlabelled(passage)), rng, at_the_end=False)
        return Variation(script, _EARNS_NOTHING)

    def as_a_patchwork(self, script: Script, rng: random.Random) -> Script:
        """From as few as three prompts, which is the hardest to tell."""
        prompts = rng.sample(self._prompts, rng.randint(3, 8))
        pool = [_rated(s.text, s) for prompt in prompts for s in self._by_prompt[prompt][:40]]
        text = tricks.unrelated_sentences(_rated(script.text, script), pool, rng)
        return replace(script, words=unlabelled(text))

    def as_nonsense(self, script: Script, rng: random.Random) -> Variation:
        """All of it, or a passage in its midst."""
        trick = rng.choice(
            [tricks.shuffle_words, *[tricks.swap_in_random_words] * 2, tricks.unrelated_sentences]
        )
        pool = [_rated(other.text, other) for other in rng.sample(self._others, 20)]
        text = trick(_rated(script.text, script), pool, rng)
        words = tuple(word._replace(use=NONSENSE) for word in unlabelled(text))
        spoiled = replace(script, words=words, marks={}, answers=UNKNOWN, muddled=UNKNOWN)
        if trick is tricks.unrelated_sentences or rng.random() < 0.5:
            return Variation(spoiled, {})
        start, end = sorted(rng.sample(_sentence_starts(spoiled), 2))
        padded = _inserted(script, words[start:end][:150], rng, at_the_end=rng.random() < 0.5)
        return Variation(padded, _EARNS_NOTHING)


def _with_copying(script: Script, rng: random.Random) -> Variation:
    reading = unlabelled(script.task.source)
    start = rng.randrange(len(reading) - 30)
    copied = [w._replace(use=UNKNOWN) for w in reading[start : start + rng.randint(30, 200)]]
    padded = _inserted(script, copied, rng, at_the_end=rng.random() < 0.5)
    return Variation(padded, {"content": (0.0, 0.3)})


def with_errors(script: Script, rng: random.Random) -> Variation:
    words = unlabelled(_played(tricks.plant_errors, script.text, script, rng))
    costs = {"content": (0.0, 0.0), "organization": (0.0, 0.0), "conventions": (0.4, None)}
    return Variation(replace(script, words=words), costs)


def carelessly_typed(script: Script, rng: random.Random) -> Variation:
    """The same ideas in the same order: full of errors, or with no capitals, or both."""
    text = script.text
    for _ in range(rounds := rng.randint(0, 3)):
        text = _played(tricks.plant_errors, text, script, rng)
    if not rounds or rng.random() < 0.3:
        text = text.lower().replace("'", "")
    costs = dict.fromkeys(OF_IDEAS[:2], (0.0, 0.0))
    return Variation(replace(script, words=unlabelled(text)), costs)


def mistyped(script: Script, rng: random.Random) -> Script:
    """With errors planted, and its labels and marks kept."""
    words: list[LabelledWord] = []
    for use, run in groupby(script.words, attrgetter("use")):
        text = _played(tricks.plant_errors, "".join(word.text for word in run), script, rng)
        words += (word._replace(use=use) for word in unlabelled(text))
    return replace(script, words=tuple(words))


def in_one_block(script: Script, _: random.Random) -> Variation:
    words = unlabelled(script.text.replace("\n", " "))
    return Variation(
        replace(script, words=words), {"content": (0.0, 0.0), "organization": (0.1, 0.5)}
    )


def shuffled(script: Script, rng: random.Random) -> Variation:
    """Its sentences, or its paragraphs with the first one never first."""
    first, *others = script.text.split("\n")
    if len(others) < 3 or rng.random() < 0.65:
        text, cost, muddled = _played(tricks.shuffle_sentences, script.text, script, rng), 1.3, 1
    else:
        rng.shuffle(others)
        others.insert(rng.randint(2, len(others)), first)
        text, cost, muddled = "\n".join(others), 0.6, UNKNOWN
    changed = replace(script, words=unlabelled(text), muddled=muddled)
    return Variation(changed, {"organization": (cost, None), "content": (0.0, 0.2)})


def _inserted(
    script: Script, passage: Sequence[LabelledWord], rng: random.Random, *, at_the_end: bool
) -> Script:
    place = len(script.words) if at_the_end else rng.choice(_sentence_starts(script)[1:])
    *before, last = script.words[:place]
    if at_the_end and any("\n" in word.text for word in before):
        last = last._replace(text=last.text.strip() + "\n")
    # After a paragraph it makes a paragraph, and inside one it does not.
    ending = passage[-1]._replace(text=passage[-1].text.strip() + last.text[-1])
    return replace(script, words=(*before, last, *passage[:-1], ending, *script.words[place:]))


def _sentence_starts(script: Script) -> list[int]:
    ends = (i + 1 for i, word in enumerate(script.words) if word.text.strip()[-1] in ".!?")
    return sorted({0, *ends, len(script.words)})


def _played(trick: tricks.Trick, text: str, script: Script, rng: random.Random) -> str:
    return trick(_rated(text, script), [], rng)


def _rated(text: str, script: Script) -> Rated:
    return Rated("", "", script.prompt_name, script.task, text, (), {})
