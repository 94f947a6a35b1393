"""Respells an Arabic word by how common its neighbours are, which LanguageTool ignores."""

import math
from collections.abc import Iterator

import regex
from wordfreq import get_frequency_dict

LETTER_FORM, NEAR_WORD = "letter_form", "near_word"
_CONFUSED = ("اأإآ", "ةه", "ىي", "ضظ", "ءؤئ")
_LETTERS = "ابتثجحخدذرزسشصضطظعغفقكلمنهوي"
_UNSPELLED = regex.compile(r"[\p{M}ـ]")
# On the Zipf scale, where 1 is ten times as common.
_CLEAR_LEAD, _FOR_ANOTHER_LETTER, _IN_USE = 0.4, 2.0, 2.0
_FAR_COMMONER = 0.9
_SHORT, _LONGEST = 3, 16  # letters


def respell(word: str) -> tuple[str, str] | None:
    """For a word that the dictionary rejects: the word meant and the kind of slip, if it is clear.

    A wrong hamza, final ha or dot is the usual slip, so any other must be far likelier to win.
    """
    word = _UNSPELLED.sub("", word)
    if len(word) > _LONGEST:
        return None
    options = {near: (_commonness(near) - _FOR_ANOTHER_LETTER, NEAR_WORD) for near in _near(word)}
    options |= {form: (_commonness(form), LETTER_FORM) for form in _forms(word)}
    options.pop(word, None)
    if (
        word.endswith("و") and len(word) > _SHORT and _commonness(word + "ا") >= _IN_USE
    ):  # the silent alef of [كانوا]
        return word + "ا", LETTER_FORM
    ranked = sorted(options, key=lambda option: (-options[option][0], option))
    if not ranked or _commonness(ranked[0]) < _IN_USE:
        return None
    (best, kind), second = options[ranked[0]], max([options[o][0] for o in ranked[1:2]], default=0)
    return (ranked[0], kind) if best - second >= _CLEAR_LEAD else None


def lacks_its_dots(before: str, word: str, after: str) -> bool:
    """A final ha in a word that is far commoner as a feminine, and that has one beside it."""
    is_feminine = before in ("هذه", "تلك") or (after.endswith("ة") and after[0] not in "بلو")
    lead = _commonness(word[:-1] + "ة") - _commonness(word)
    return word.endswith("ه") and is_feminine and lead >= _FAR_COMMONER


def doubt_about(word: str) -> float:
    """For telling which of two words the dictionary rejected: the higher, the likelier."""
    word = _UNSPELLED.sub("", word)
    own = _commonness(word)
    best = max(map(_commonness, _forms(word[:_LONGEST])), default=0)
    return max(best - own, _IN_USE - own)


def _commonness(word: str) -> float:
    return 9 + math.log10(get_frequency_dict("ar", "best").get(word, 1e-9))


def _forms(word: str) -> set[str]:
    """With one or two letters in another of their forms."""
    once = set(_one_form_away(word))
    twice = {form for first in once for form in _one_form_away(first)}
    return (once | twice) - {word}


def _one_form_away(word: str) -> Iterator[str]:
    for index, letter in enumerate(word):
        for group in _CONFUSED:
            is_final_only = group in ("ةه", "ىي")
            if letter in group and (index == len(word) - 1 or not is_final_only):
                yield from (word[:index] + other + word[index + 1 :] for other in group)


def _near(word: str) -> set[str]:
    """One letter added, dropped, changed or moved. A short word is near too many."""
    near = set()
    for cut in range(len(word) + 1) if len(word) > _SHORT else ():
        start, end = word[:cut], word[cut:]
        near |= {start + end[1:], start + end[1:2] + end[:1] + end[2:]}
        near |= {start + letter + rest for letter in _LETTERS for rest in (end, end[1:])}
    return near
