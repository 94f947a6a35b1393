"""Chooses among LanguageTool's spellings by what fits the sentence."""

import math
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import OSA

from scoring.text.lexicon import commonness, is_ordinary

_SURE = 0.5  # of the candidates' combined weight
_PER_EDIT, _PER_RANK = 2.0, 0.35
_FOLD_SOUNDS = str.maketrans("eiouyckz", "aaaaasss")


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


def is_one_slip_from(typed: str, word: str) -> bool:
    return is_ordinary(word) and commonness(word) >= 4.5 and OSA.distance(typed, word) == 1


def is_half_of(half: str, joined: str) -> bool:
    """Whether `joined` is this word run into another, which a respelling must not drop."""
    rests = {joined.removeprefix(half), joined.removesuffix(half)} - {joined}
    common = any(len(rest) > 1 and is_ordinary(rest) and commonness(rest) >= 5 for rest in rests)
    return common or (half, joined) == ("lot", "alot")


def _slips(typed: str, meant: str) -> float:
    """Edits apart; a letter for one that sounds alike is half of one, and an apostrophe less."""
    letters = meant.lower().replace("'", "")
    typed = typed.replace("'", "")
    by_sound = OSA.distance(typed.translate(_FOLD_SOUNDS), letters.translate(_FOLD_SOUNDS))
    wants_capital = meant != meant.lower() and letters != typed
    return (OSA.distance(typed, letters) + by_sound) / 2 + 0.25 * wants_capital
