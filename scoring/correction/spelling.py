"""Chooses among LanguageTool's spellings by what fits the sentence."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import regex
from rapidfuzz.distance import OSA

from scoring.text.lexicon import FUNCTION_WORDS, commonness, is_ordinary

_SURE = 0.5  # of the candidates' combined weight
_PER_EDIT, _PER_RANK = 2.0, 0.35
_SOUNDS = (
    ("ph|(?<=u)gh$", "f"), ("gh|^k(?=n)|^w(?=r)|(?<=[wc])h|(?<=[^aeiou])e$", ""),
    ("[ts]i(?=on)", "sh"), ("[ckzq]", "s"), ("j", "g"), ("[aeiouy]", "a"), (r"(.)\1+", r"\1"),
)  # fmt: skip
_PREFIXES = ("un", "non", "re", "anti", "mis", "over", "under", "pre", "semi", "super", "mega")
_SUFFIXES = ("less", "ish", "ness", "like", "able")
# Slips to a letter: for any word that fits, and for the very word that the sentence calls for.
_NEAR, _FAR = 0.22, 0.37
_FITS, _FITS_WELL, _IS_CALLED_FOR = 0.01, 0.05, 0.5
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

    # [practicly] keeps its ending, whatever [practice] might do for the sentence.
    ending = next((end for end in ("ly", "ing") if lower.endswith(end)), "")
    ranks = {word: rank for word, rank in ranks.items() if word.endswith(ending)} or ranks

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
    """`fit` is the tagger's chance of `meant` in this place.

    `uses` counts `typed` in the essay: a word that is used again needs better grounds.
    """
    slips, is_called_for = _slips(typed, meant), fit >= _IS_CALLED_FOR
    if " " in meant:  # [infact], but not [no pales]
        first, second = meant.lower().split()[0], meant.split()[-1]
        is_a_phrase = min(commonness(first), commonness(second)) >= _COMMON and len(second) > 2
        return slips <= 1 and (is_a_phrase or {first, second} <= FUNCTION_WORDS)
    if meant != meant.lower() and len(typed) <= _LONG:  # [babcia] is no slip for [Garcia]
        return slips <= 1.25 and commonness(meant) >= _COMMON and len(typed) > 4
    if parts := _coined_parts(typed):  # [unfun] must not lose its "un"
        is_kept = meant.lower().startswith(parts[0]) and meant.endswith(parts[1][-3:])
        is_usual = commonness(meant) >= _KNOWN
        return slips <= 1 and is_usual and (is_kept or (is_called_for and not parts[0]))
    is_near = slips <= max(1, _NEAR * len(typed))
    if is_called_for:
        return is_near or (uses == 1 and slips <= _FAR * (len(typed) - 1))
    if slips <= 1 and len(typed) >= _LONG and commonness(meant) >= _KNOWN:
        return True
    if _is_a_plain_typo(typed, meant):
        return True
    return is_near and uses == 1 and fit >= (_FITS if len(typed) > 4 else _FITS_WELL)


def _coined_parts(word: str) -> tuple[str, str] | None:
    """The prefix and suffix that make a new word of a common one: [unfun] [phoneless]."""
    for prefix in ("", *_PREFIXES):
        for suffix in ("", *_SUFFIXES):
            stem = word.removeprefix(prefix).removesuffix(suffix)
            is_built = len(prefix + stem + suffix) == len(word) > len(stem) > 2
            stems = (stem, stem + "e") if suffix in ("able", "ish") else (stem,)
            if is_built and any(is_ordinary(s) and commonness(s) >= 3 for s in stems):
                return prefix, suffix
    return None


def _is_a_plain_typo(typed: str, meant: str) -> bool:
    """[wierd] [giraff] [libary]. A borrowed word more often has another letter, as [mochi] has."""
    if len(typed) < 5 or not set(typed) <= set(meant) or OSA.distance(typed, meant) > 1:
        return False
    if regex.search("aa|ii|uu", typed):  # [chaat]
        return False
    if _sound(typed) == _sound(meant):
        return commonness(meant) >= _KNOWN
    return len(typed) > 5 and commonness(meant) >= _COMMON


def halves_of(joined: str) -> tuple[str, str] | None:
    """The two common words that were run together: [apart -> a part]."""
    cuts = [(joined[:cut], joined[cut:]) for cut in range(1, len(joined) - 1)]
    words = [
        (first, second)
        for first, second in cuts
        if is_ordinary(second) and (first in "aAI" or (first[1:] and is_ordinary(first.lower())))
    ]
    return max(words, key=lambda halves: min(map(commonness, halves)), default=None)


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
