"""Finds the phrases of `assets/care/` in a sentence. The English file explains their notation."""

import re
import tomllib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from math import inf

from scoring.feedback import LanguageCode
from scoring.locations import ASSETS
from scoring.text.folding import fold

SURE = inf
_CONTEXT = 7  # words on either side, in which a hedge counts
_VARIANTS = str.maketrans("ةؤئگڨچ“”«»", 'هويققك""""', "'")
_DOUBLED, _WORD = re.compile(r"([^\W\d])\1+"), re.compile(r'\w+|"')
_LIST, _LINE_BREAK = re.compile(r"\{([a-z_]+)\}"), re.compile(r"\n *")


@dataclass(frozen=True)
class Rule:
    example: str
    pattern: re.Pattern[str]
    weight: float


@dataclass(frozen=True)
class Cue:
    rule: Rule
    word: int  # the index of the word in the middle of the phrase
    weight: float


def _levelled(text: str) -> str:
    """Without the differences that young writers most often get wrong."""
    return _DOUBLED.sub(r"\1", fold(text).lower().translate(_VARIANTS))


class Phrasebook:
    def __init__(self, language: LanguageCode) -> None:
        book = tomllib.loads((ASSETS / "care" / f"{language}.toml").read_text("utf-8"))
        self._lists: dict[str, str] = book["lists"]
        weights: dict[str, float] = {"sure": SURE, **book["weights"]}
        self._hedged = weights["weak"]
        self._spellings = {
            _levelled(wrong): _levelled(right)
            for right, wrongs in book["spellings"].items()
            for wrong in wrongs.split()
        }
        self._denial, self._hedge = self._compiled("{denial} $"), self._compiled("{hedge} ")
        self._spelt = lru_cache(20_000)(self._spell)
        self.rules = [
            Rule(example, self._compiled(f"({pattern})(?= )"), weight)
            for strength, weight in weights.items()
            for example, pattern in book[strength].items()
        ]

    def cues(self, sentence: Sequence[str]) -> Iterator[Cue]:
        words = [self._spelt(word) for word in sentence]
        starts = list(accumulate(map(len, words), initial=0))
        line = f"{''.join(words)} "
        for rule in self.rules:
            for match in rule.pattern.finditer(line):
                first, last = (bisect_right(starts, at) - 1 for at in match.span())
                opening = starts[max(first - _CONTEXT, 0)]
                closing = starts[min(last + _CONTEXT, len(words))]
                if self._denial.search(line, opening, match.start() + 1):
                    continue
                around = f"{line[opening : match.start()]} _{line[match.end() : closing]} "
                most = self._hedged if self._hedge.search(around) else SURE
                yield Cue(rule, (first + last - 1) // 2, min(rule.weight, most))

    def _spell(self, word: str) -> str:
        parts = _WORD.findall(_levelled(word))
        return "".join(f" {self._spellings.get(part, part)}" for part in parts)

    def _compiled(self, notation: str) -> re.Pattern[str]:
        """No repeat is longer than a word or a few words, so the time is linear in the text's."""
        pattern = self._expanded(f" {{clitic}}{notation}")
        pattern = pattern.replace("*", "[^ ]*").replace("~~ ", "([^ ]++ ){0,8}?")
        pattern = pattern.replace("~ ", self._expanded("((?!{other} )[^ ]++ ){0,3}?"))
        return re.compile(re.sub(r"\((?!\?)", "(?:", _levelled(pattern)))

    def _expanded(self, notation: str) -> str:
        joined = _LINE_BREAK.sub("", notation)
        return _LIST.sub(lambda name: f"({self._expanded(self._lists[name[1]])})", joined)


phrasebook = cache(Phrasebook)
