"""Varies a written case, so that its spelling, its people and its surroundings are no signal."""

import re
from collections.abc import Sequence
from random import Random

_ALIKE = [
    ["dad", "father", "stepdad", "stepfather", "uncle", "grandpa"],
    ["mom", "mother", "mum", "stepmom", "aunt", "grandma"],
    ["scared", "afraid", "terrified", "frightened"],
    ["kids", "students", "boys", "girls"],
    ["ابي", "والدي", "عمي", "بابا", "ابوي"],
    ["امي", "والدتي", "ماما", "خالتي"],
]
_SWAPS = {word: group for group in _ALIKE for word in group}
_MOST_BORROWED = 10  # words on either side


def varied(text: str, ordinary: Sequence[str], random: Random) -> str:
    if random.random() < 0.5:
        swapped = {word: random.choice(group) for word, group in _SWAPS.items()}
        text = re.sub(r"\w+", lambda word: swapped.get(word[0], word[0]), text)
    if random.random() < 0.25:
        text = " ".join(_misspelt(w, random) if random.random() < 0.15 else w for w in text.split())
    if random.random() < 0.2:
        text = re.sub(r"[.,'،]", "", text.lower())
    if random.random() < 0.3:
        text = _surrounded(text, ordinary, random)
    return text


def _misspelt(word: str, random: Random) -> str:
    if len(word) < 4:
        return word
    at = random.randrange(1, len(word) - 1)
    dropped, doubled = word[:at] + word[at + 1 :], word[: at + 1] + word[at:]
    return random.choice([dropped, doubled, word[:at] + word[at + 1] + word[at] + word[at + 2 :]])


def _surrounded(text: str, ordinary: Sequence[str], random: Random) -> str:
    """As it would stand in a part of a run-on sentence, or beside its neighbour."""
    before = random.choice(ordinary).split()[-random.randint(3, _MOST_BORROWED) :]
    after = random.choice(ordinary).split()[: random.randint(3, _MOST_BORROWED)]
    before, after = random.choice([(before, []), ([], after), (before[-5:], after[:5])])
    joined = " ".join([*before, text, *after])
    return joined.replace(". ", " ") if random.random() < 0.6 else joined
