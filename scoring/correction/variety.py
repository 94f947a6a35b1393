"""British and American spelling are both right, and a fix never takes sides."""

from functools import lru_cache

import regex
from rapidfuzz.distance import OSA

from scoring.text.lexicon import is_ordinary

_BRITISH_FORMS = [{"learnt", "learned"}, {"spelt", "spelled"}, {"burnt", "burned"},
                  {"dreamt", "dreamed"}, {"smelt", "smelled"}, {"spoilt", "spoiled"},
                  {"toward", "towards"}, {"among", "amongst"}, {"while", "whilst"},
                  {"got", "gotten"}, {"math", "maths"}, {"practice", "practise"},
                  {"license", "licence"}, {"program", "programme"}]  # fmt: skip
_DIFFERENCE = regex.compile(r"(?<=o)u(?=r)|(?<=[iy])[sz](?=[eia])|(?<=l)l(?=ed|ing|er)")
_IN_AMERICAN = [(r"(?<=\w{3})our", "or"), (r"(?<=\w{3}[iy])s(?=e|ing|ation)", "z"), ("tre$", "ter"),
                (r"(?<=\w{3}e)ll(?=ed|ing|er)", "l"), ("^practis", "practic")]  # fmt: skip


def swaps_variety(old: str, new: str) -> bool:
    """[colour -> color] [learnt -> learned]"""
    same_word = len(old) > 4 and _DIFFERENCE.sub("", old) == _DIFFERENCE.sub("", new)
    same_word = same_word or regex.sub("tre(?=[sd]?$)", "ter", old) in (new, new[:-2] + "d")
    return old != new and is_ordinary(old) and (same_word or {old, new} in _BRITISH_FORMS)


def in_the_variety_of(typed: str, word: str) -> str:
    """The tagger learned from British annotators, but [favrite] is nearer to [favorite]."""
    return min(_spellings(word), key=lambda spelling: OSA.distance(typed, spelling))


@lru_cache(20_000)
def _spellings(word: str) -> tuple[str, ...]:
    others = [regex.sub(british, american, word) for british, american in _IN_AMERICAN]
    return (*(other for other in others if other != word and is_ordinary(other)), word)
