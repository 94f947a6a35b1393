"""Tells a correction from a change to what the student said, or to how they chose to say it."""

import regex
from lemminflect import getAllLemmas
from rapidfuzz.distance import OSA
from spacy.lang.en.lex_attrs import like_num

from scoring.correction.confusions import sound_alikes
from scoring.correction.spelling import is_half_of
from scoring.correction.variety import swaps_variety
from scoring.text.lexicon import FUNCTION_WORDS, is_ordinary
from scoring.text.words import WORD

_CONTRACTION = regex.compile(r"(?:n't|'(?:s|m|re|ve|ll|d))\b")
_NEGATIVE = regex.compile(
    r"no|not|never|cannot"
    r"|(?:is|are|was|were?|do|does|dose|did|ca|wo|has|have?|had|[cw]ould|should)e?n'?t"
)
_FULL_FORMS = frozenset("not cannot is am are have has had will would us".split())
_AFTER_A_NEGATIVE = {"no": "any", "nothing": "anything", "nobody": "anybody", "nowhere": "anywhere",
                     "never": "ever", "none": "any"}  # fmt: skip
_SET_PHRASES = {("good", "well"), ("no", "not"), ("them", "those")}


def keeps_the_meaning(before: str, old: str, new: str) -> bool:
    """Takes lower case. `before` is the sentence up to the edit."""
    old_words, new_words = WORD.findall(old), WORD.findall(new)
    if is_double_negative(old, new):
        return _denies(WORD.findall(before))
    if {old, new} == {"no", "now"} or swaps_variety(old, new):  # [I no understand]
        return False
    if (old, new) in _SET_PHRASES or (new in sound_alikes(old) and old != "two"):
        return True
    return not (
        _changes_a_number(old_words, new_words)
        or _contracts(old, new)
        or _adds_content(old_words, new_words)
        or _loses_content(old_words, new_words)
        or _turns_it_round(old_words, new_words)
    )


def is_double_negative(old: str, new: str) -> bool:
    return _AFTER_A_NEGATIVE.get(old) == new.replace("anyone", "anybody")


def _changes_a_number(old: list[str], new: list[str]) -> bool:
    """[two -> to]"""
    if "".join(old) == "".join(new):  # "some one", "twenty five"
        return False
    return any(like_num(word) and word not in new for word in old)


def _contracts(old: str, new: str) -> bool:
    """Whether to contract is the student's choice; "its" to "it's" is still a fix."""
    if bool(_CONTRACTION.search(old)) == bool(_CONTRACTION.search(new)):
        return False
    full = new if _CONTRACTION.search(old) else old
    return not _FULL_FORMS.isdisjoint(WORD.findall(full))


def _adds_content(old: list[str], new: list[str]) -> bool:
    """[I went -> I went home]"""
    letters = "".join(old).replace("'", "")
    if letters and OSA.distance(letters, "".join(new).replace("'", "")) <= 1:
        return False
    return any(
        word.split("'")[0] not in FUNCTION_WORDS and not any(_is_form_of(word, was) for was in old)
        for word in new
    )


def _loses_content(old: list[str], new: list[str]) -> bool:
    """As in "join" to "do", or "fullof" to "full"."""
    if len(old) != 1 or len(new) != 1 or old[0].split("'")[0] in FUNCTION_WORDS:
        return False
    if is_ordinary(old[0]):
        return not _is_form_of(new[0], old[0]) and OSA.distance(old[0], new[0]) > 1
    return is_half_of(new[0], old[0])


def _turns_it_round(old: list[str], new: list[str]) -> bool:
    """[wasent -> was] [can -> cannot], but not [no where -> nowhere] or [nto -> not]."""
    if "".join(old) == "".join(new) or _denies(old) == _denies(new):
        return False
    return _denies(old) or (all(map(is_ordinary, old)) and old != ["want"] and old != ["wont"])


def _denies(words: list[str]) -> bool:
    return any(_NEGATIVE.fullmatch(word) for word in words)


def _is_form_of(word: str, original: str) -> bool:
    """A respelling, an inflection or a close relative: "becuase", "went", "quickly"."""
    if is_made_regular(original, word):
        return True
    closeness = OSA.normalized_similarity(word, original)
    return closeness >= (0.6 if is_ordinary(original) else 0.4) or bool(
        _lemmas(word) & _lemmas(original)
    )


def is_made_regular(typed: str, word: str) -> bool:
    """[goed -> went] [childs -> children]"""
    stems = {
        regex.sub(ending, "", typed) for ending in ("e?s$", "s$", "ed$", "d$", r"(?<=(.))\1ed$")
    }
    return not is_ordinary(typed) and not stems.isdisjoint(_lemmas(word))


def _lemmas(word: str) -> set[str]:
    return {lemma for lemmas in getAllLemmas(word).values() for lemma in lemmas}
