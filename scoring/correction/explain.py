"""Names the lesson behind an edit, and says it in the student's own words."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from scoring.correction.confusions import sound_alikes
from scoring.correction.meaning import is_double_negative
from scoring.correction.proposal import Proposal
from scoring.correction.splice import END_MARKS
from scoring.feedback import Correction
from scoring.text.document import Document
from scoring.text.lexicon import ARTICLES, is_ordinary
from scoring.text.words import WORD
from scoring.wording import PATTERNS, WORD_MEANINGS

_JOINERS = ("and", "but", "so", "or", "yet")
_NEVER_OWN = ("it", "that", "there", "what", "he", "she", "let", "who", "here")
_OPENING_WORDS = frozenset(
    "if when while although though because since after before as in on for with by even".split()
)
_MISHEARD = ({"want", "won't"}, {"of", "have"})
_BY_ERROR_TYPE = {
    "SPELL": "spelling",
    "VERB:SVA": "agreement",
    "VERB:TENSE": "tense",
    "VERB:FORM": "verb_form",
    "VERB:INFL": "verb_form",
    "NOUN:NUM": "number",
    "NOUN:INFL": "word_form",
    "ADJ:FORM": "word_form",
    "MORPH": "word_form",
    "DET": "determiner",
    "PRON": "pronoun",
    "PREP": "preposition",
    "PART": "preposition",
    "WO": "word_order",
}


@dataclass(frozen=True)
class _Place:
    """An edit, and its sentence on either side."""

    left: str
    old: str
    new: str
    right: str


def explain(document: Document, edit: Proposal, error_type: str) -> Correction:
    sentence = next((s for s in document.sentences if s.end >= edit.end), document.sentences[-1])
    text = document.plain
    place = _Place(
        text[sentence.start : edit.start],
        text[edit.start : edit.end],
        edit.replacement or "",
        text[edit.end : sentence.end],
    )
    added, _, kept = place.new.partition(" ")
    if place.old and kept.lower() == place.old.lower():  # "Last" to "The last" only adds a word
        place = _Place(place.left, "", f"{added} ", kept + place.right)
    if edit.replacement is None:
        pattern = "unknown_word" if error_type == "SPELL" else "unclear"
    else:
        pattern = edit.pattern or _mechanics(place) or _grammar(place, error_type)

    before = "".join(re.findall(r"\S+\s*", place.left)[-2:])
    after = "".join(re.findall(r"\s*\S+", place.right)[:2])
    message = PATTERNS[pattern]["message"].format(
        old=place.old.strip(),
        new=place.new.strip(),
        before=before.strip(),
        after=after.strip(),
        fixed=before + place.new + after,
    )
    if pattern in ("sound_alike", "contraction"):
        message += " " + WORD_MEANINGS.get(place.new.lower(), "")
    replacement = edit.replacement
    if replacement and "’" in document.text:
        replacement = replacement.replace("'", "’")
    return Correction.model_validate(
        {
            "start": edit.start,
            "end": edit.end,
            "replacement": replacement,
            "operation": "M" if not place.old else "U" if edit.replacement == "" else "R",
            "category": PATTERNS[pattern]["category"],
            "message": " ".join(message.split()).replace("“ ", "“").replace(" ”", "”"),
            "error_type": error_type,
            "pattern": pattern,
        }
    )


def _mechanics(place: _Place) -> str | None:
    """The pattern of an edit that changes no letter, only marks, spaces or capitals."""
    old, new = place.old, place.new
    if new.lower() in sound_alikes(old.lower()) or {old.lower(), new.lower()} in _MISHEARD:
        return "sound_alike"
    if [c for c in old.lower() if c.isalnum()] != [c for c in new.lower() if c.isalnum()]:
        return None
    if old.lower() == new.lower():  # "monday"
        if sum(map(str.isupper, new)) < sum(map(str.isupper, old)):
            return "extra_capital"
        if new.split("'")[0] == "I":
            return "capital_i"
        return "capital_name" if WORD.search(place.left) else "capital_start"
    if new.count("'") < old.count("'"):
        return "extra_apostrophe"
    if new.count("'") > old.count("'"):  # "dont", "the teachers desk"
        owns = new.endswith("'") or (new.endswith("'s") and new.lower()[:-2] not in _NEVER_OWN)
        return "possessive" if owns else "contraction"
    if new.count("-") > old.count("-"):
        return "hyphen"
    if old.replace(" ", "").lower() == new.replace(" ", "").lower():  # "alot", "word ,"
        change = len(WORD.findall(new)) - len(WORD.findall(old))
        return "two_words" if change > 0 else "one_word" if change < 0 else "spacing"
    return _punctuation(place)


def _punctuation(place: _Place) -> str:
    old, new = place.old, place.new
    if any(mark in new and mark not in old for mark in (*END_MARKS, ";")):
        if WORD.search(place.right) or WORD.search(old):
            return "punctuation" if ";" in new else "comma_splice" if "," in old else "run_on"
        return "question_mark" if "?" in new else "end_mark"
    if old.replace(",", "") == new.replace(",", ""):
        if new.count(",") < old.count(","):
            return "extra_comma"
        if "".join(WORD.findall(place.right)[:1]).lower() in _JOINERS:
            return "comma_before_joiner"
        opening = WORD.findall(place.left.lower())
        is_opener = len(opening) <= 2 or opening[0] in _OPENING_WORDS
        return "comma_after_opener" if is_opener and "," not in place.left else "missing_comma"
    return "punctuation"


def _grammar(place: _Place, error_type: str) -> str:
    old, new = place.old.strip().lower(), place.new.strip().lower()
    old_words, new_words = WORD.findall(old), WORD.findall(new)
    if {old, new} == {"a", "an"}:
        return "a_or_an"
    if is_double_negative(old, new):
        return "double_negative"
    if not old:
        return "missing_article" if new in ARTICLES else "missing_word"
    if not new:
        return "extra_word"
    if error_type == "NOUN:POSS":  # "countries" to "country's"
        return "possessive" if "'" in new else "extra_apostrophe"
    is_no_word = len(old_words) == 1 and not is_ordinary(old) and "'" not in old
    if is_no_word and ("INFL" not in error_type or OSA.distance(old, new) == 1):
        return "spelling"  # "puting", but not "goed"
    pattern = _BY_ERROR_TYPE.get(error_type, "wording")
    # These lessons quote one word for another, which a longer rewrite is not.
    swaps_a_word = len(old_words) == len(new_words) == 1
    return pattern if swaps_a_word or pattern in ("tense", "verb_form", "word_order") else "wording"
