"""Plants errors in sentences, and words of a student's own, which are not errors."""

import random
import re
from collections.abc import Mapping
from typing import Any

from lab.corrector.tagged import END, Tagged

_TYPO, _RUN_ON, _NO_CAPITAL, _STRAY_CAPITAL, _DOUBLED, _GLUED = 0.012, 0.06, 0.03, 0.002, 8e-4, 8e-4
_BY_EAR = [
    pair.split(">")
    for pair in """ie>ei ei>ie ph>f ck>k c>s c>k s>c sc>s tion>sion sion>tion tion>shun ence>ance
    ance>ence ent>ant ant>ent able>ible ible>able ous>us ough>o ght>t wh>w kn>n wr>r ea>ee ee>ea
    ea>e ai>a ou>o er>or or>er ar>er ur>er ir>er le>el al>le ly>ley ies>ys ied>yed ing>eing ful>full
    a>e e>a e>i i>e i>a o>u o>a u>o y>i s>z g>j x>ks qu>kw""".split()
]


class Planter:
    """Takes `lab.corrector.slips.slip_table`, as it comes back from JSON."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self._slips = {
            right: (
                sum(chance for chance, _ in options),
                [chance for chance, _ in options],
                [[Tagged(*word) for word in run] for _, run in options],
            )
            for right, options in table["slips"].items()
        }
        self._nouns, self._own_words = table["nouns"], table["own_words"]
        self._scarce = table["scarce"]

    def copies_of(self, sentence: str) -> int:
        """More than one where it holds a word that is easily confused but seldom met."""
        return 1 + max(self._scarce.get(word, 0) for word in sentence.split())

    def plant(self, words: list[Tagged], rate: float, rng: random.Random) -> list[Tagged]:
        """At rate 1, about one word in ten is spoiled. No two errors touch."""
        planted: list[Tagged] = []
        index = 0
        while index < len(words) - 1:
            is_clear = not (planted and planted[-1].is_faulty)
            found = is_clear and rate and self._error_at(words, index, rate, rng)
            taken, run = found or (0, [words[index]])
            planted += run[:-1] if taken else run
            index += taken or 1
            if taken and run[-1].gap:
                words = [
                    *words[:index],
                    words[index]._replace(gap=run[-1].gap),
                    *words[index + 1 :],
                ]
        return [*planted, words[-1]] if planted else words

    def _error_at(
        self, words: list[Tagged], index: int, rate: float, rng: random.Random
    ) -> tuple[int, list[Tagged]] | None:
        """How many words give way, and the run that takes their place, closed like a sentence."""
        here, after = words[index : index + 2]
        if here.is_faulty or after.is_faulty:
            return None
        word = here.word
        for count, right in ((2, f"{word} {after.word}"), (1, word)):
            slips = self._slips.get(right.lower())
            if slips and rng.random() < min(0.5, rate * slips[0]):
                if words[index + count].is_faulty:
                    return None
                return count, _cased_like(word, rng.choices(slips[2], slips[1])[0])
        if not word.isalpha():
            return None

        def happens(chance: float) -> bool:
            return rng.random() < rate * chance

        if not word.islower():
            is_lowered = word.istitle() and happens(_NO_CAPITAL)
            return (1, [Tagged(word.lower(), case="capital"), END]) if is_lowered else None
        if happens(self._nouns.get(word, 0)) and words[index - 1].word.lower() not in ("a", "an"):
            return 1, [Tagged(rng.choice(self._own_words) + "s" * word.endswith("s")), END]
        if happens(_TYPO * min(2, (len(word) - 2) / 3)) and (typed := _misspelt(word, rng)) != word:
            return 1, [Tagged(typed, "replace", "keep", word), END]
        if happens(_STRAY_CAPITAL) and index:
            return 1, [Tagged(word.capitalize(), case="lower"), END]
        if happens(_DOUBLED) and len(word) < 5:
            return 1, [Tagged(word), Tagged(word, "delete"), END]
        if happens(_GLUED) and after.word.isalpha() and not words[index + 2].is_faulty:
            return 2, [Tagged(word + after.word, "split"), END]
        return None


def wants_run_on(first: list[Tagged], rate: float, rng: random.Random) -> bool:
    return len(first) > 5 and first[-2].word == "." and rng.random() < rate * _RUN_ON


def run_together(first: list[Tagged], second: list[Tagged], rng: random.Random) -> list[Tagged]:
    """A comma splice or a run-on; only the first sentence, if they cannot make one."""
    opener = second[0]
    is_joinable = opener.word.istitle() and opener.word not in ("And", "But", "So", "Or", "Because")
    if not is_joinable or any(word.is_faulty for word in (*first[-2:], opener)):
        return first
    if opener.word != "I":
        opener = Tagged(opener.word.lower(), case="capital")
    if rng.random() < 0.5:
        return [*first[:-2], Tagged(",", "replace", "keep", "."), opener, *second[1:]]
    return [*first[:-2], opener._replace(gap="."), *second[1:]]


def _cased_like(word: str, run: list[Tagged]) -> list[Tagged]:
    run = [part._replace(word="I") if part.word == "i" else part for part in run]
    if word[0].isupper() and word != "I" and run[0].word:
        return [run[0]._replace(word=run[0].word.capitalize()), *run[1:]]
    return run


def _misspelt(word: str, rng: random.Random) -> str:
    place = rng.randrange(1, len(word))
    start, end = word[:place], word[place:]
    by_ear = [word.replace(right, wrong, 1) for right, wrong in _BY_EAR if right in word]
    typed = rng.choice(
        [
            start + end[1:],
            start + end[0] + end,
            start[:-1] + end[0] + start[-1] + end[1:],
            re.sub(r"(.)\1", r"\1", word, count=1),
            *rng.choices(by_ear or [word], k=3),
        ]
    )
    return _misspelt(typed, rng) if len(typed) > 5 and rng.random() < 0.2 else typed
