"""Chooses among LanguageTool's spellings by what fits the sentence."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import regex
from rapidfuzz.distance import OSA

from scoring.correction.own_words import coined_parts
from scoring.text.lexicon import commonness, is_ordinary

_SURE = 0.5  # of the candidates' combined weight
_PER_EDIT, _PER_RANK = 2.0, 0.35
_SOUNDS = (
    ("ph|(?<=u)gh$", "f"), ("gh|^k(?=n)|^w(?=r)|(?<=[wc])h|(?<=[^aeiou])e$", ""),
    ("[ts]i(?=on)", "sh"), ("[ckzq]", "s"), ("j", "g"), ("[aeiouy]", "a"), (r"(.)\1+", r"\1"),
)  # fmt: skip
# Slips to a letter: for any word that fits, and for the very word that the sentence calls for.
_NEAR, _FAR = 0.22, 0.45
_FITS, _IS_CALLED_FOR = 0.01, 0.5
_COMMON, _KNOWN = 4.2, 2.8  # on the Zipf scale
_LONG = 7  # letters; a long word is seldom near another by chance


def choose_spelling(word: str, suggestions: Sequence[str], fits: Mapping[str, float]) -> str | None:
    """`fits` is the tagger's probability of each word in this place. None: no clear winner."""
    lower = word.lower()
    ranks = {suggestion: rank for rank, suggestion in enumerate(suggestions)}
    listed = {suggestion.lower() for suggestion in suggestions}
    for fit in fits.keys() - listed:
        if is_ordinary(fit) and OSA.normalized_similarity(lower, fit) >= 0.55:
            ranks[fit] = 3

    weights = {}
    for candidate, rank in sorted(ranks.items()):
        if is_half_of(candidate.lower(), lower):
            continue
        words = candidate.lower().split()
        # The tagger knows only common single words; others fall back on how common they are.
        rarest = min((commonness(part) for part in words), default=0.0)
        chance = fits.get(candidate.lower(), 0.0) + 10 ** (0.6 * min(rarest, 5.5) - 5.2)
        weights[candidate] = chance * math.exp(
            -_PER_EDIT * _slips(lower, candidate) - _PER_RANK * rank
        )
    best = max(weights, key=weights.__getitem__, default=None)
    if best is None or weights[best] < _SURE * sum(weights.values()):
        return None
    # "pull out infont of": the dictionary offers "infant", but the sentence wants something else.
    expected = max(fits, key=fits.__getitem__, default="")
    misfits = fits.get(expected, 0) > 0.4 and fits.get(best.lower(), 0) < 0.001 and best.isalpha()
    return None if misfits and commonness(best) >= 4 and _slips(lower, expected) <= 3 else best


def is_likely_slip(typed: str, meant: str, fit: float, uses: int) -> bool:
    """`fit` is the tagger's chance of `meant` in this place; `uses`, how often `typed` is used."""
    slips = _slips(typed, meant)
    if " " in meant:  # [infact], but not [no pales]
        return slips <= 1 and min(map(commonness, meant.split())) >= _COMMON
    if meant != meant.lower() and len(typed) <= _LONG:  # [babcia] is no slip for [Garcia]
        return slips <= 1.25 and commonness(meant) >= _COMMON
    if parts := coined_parts(typed):  # [unfun] must not lose its "un"
        is_kept = meant.lower().startswith(parts[0]) and meant.endswith(parts[1][-3:])
        return (is_kept and slips <= 1) or (slips <= 1 and fit >= _IS_CALLED_FOR and not parts[0])
    is_near = slips <= max(1, _NEAR * len(typed))
    if fit >= _IS_CALLED_FOR:
        return is_near or (uses == 1 and slips <= _FAR * len(typed))
    if slips <= 1 and len(typed) >= _LONG and commonness(meant) >= _KNOWN:
        return True
    return is_near and uses == 1 and fit >= _FITS


def is_one_slip_from(typed: str, word: str) -> bool:
    return is_ordinary(word) and commonness(word) >= 4.5 and OSA.distance(typed, word) == 1


def is_half_of(half: str, joined: str) -> bool:
    """Whether `joined` is this word run into another, which a respelling must not drop."""
    rests = {joined.removeprefix(half), joined.removesuffix(half)} - {joined}
    common = any(len(rest) > 1 and is_ordinary(rest) and commonness(rest) >= 5 for rest in rests)
    return common or (half, joined) == ("lot", "alot")


def _slips(typed: str, meant: str) -> float:
    """Edits apart; a letter for one that sounds alike is half of one, and an apostrophe less."""
    letters = meant.lower().replace("'", "").replace(" ", "")
    typed = typed.replace("'", "")
    by_sound = OSA.distance(_sound(typed), _sound(letters))
    wants_capital = meant != meant.lower() and letters != typed
    return (
        (OSA.distance(typed, letters) + by_sound) / 2 + 0.25 * wants_capital + 0.75 * (" " in meant)
    )


@lru_cache(10_000)
def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = regex.sub(letters, sound, word)
    return word
