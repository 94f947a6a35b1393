"""How often each kind of word occurs."""

import re
from collections.abc import Callable

from scoring.features.feature import COUNT, Feature, count_and_rate, labelled, rate
from scoring.feedback import Span
from scoring.text.document import Word
from scoring.text.essay import CONTENT_POS, Essay

DEICTIC = frozenset("i me my we us our you your this that these those here there now then".split())
FORMAL_POS = ("NOUN", "ADJ", "ADP", "DET")
_VAGUE = frozenset(
    """thing things stuff lot lots good bad nice really very get gets got getting kinda
    gonna""".split()
)
_MARKS = frozenset(',;:?("-—')
_QUOTATION = re.compile(r'"\w[^"\n]{12,}"')
_KINDS = {
    "nouns": ("NOUN",),
    "verbs": ("VERB",),
    "adjectives": ("ADJ",),
    "adverbs": ("ADV",),
    "conjunctions": ("CCONJ", "SCONJ"),
    "possessive_pronouns": ("PRP$",),
    "wh_adverbs": ("WRB",),
    "determiners": ("DET",),
    "prepositions": ("ADP",),
    "pronouns": ("PRON",),
    "modals": ("MD",),
    "lexical_words": tuple(CONTENT_POS),
    "formal_words": FORMAL_POS,
    "foreign_words": ("FW",),
    "symbols": ("SYM",),
    "punctuation": ("PUNCT",),
}


def _distinct(*parts_of_speech: str) -> Callable[[Essay], float]:
    return lambda essay: len({w.lemma for w in essay.vocabulary if w.pos in parts_of_speech})


def _quotations(essay: Essay) -> list[Span]:
    found = {match[0]: match for match in _QUOTATION.finditer(essay.document.plain)}
    return [Span(start=match.start(), end=match.end()) for match in found.values()]


def _commas(essay: Essay) -> list[Word]:
    return [token for token in essay.tokens if token.text == ","]


FEATURES = [
    Feature(
        "ideas",
        "Range of things and actions discussed",
        lambda e: len({word.lemma for word in e.content_words}),
    ),
    Feature(
        "quotations",
        "Quotations",
        lambda e: min(3, len(_quotations(e))),
    ),
    rate(
        "vague_words",
        "Vague words such as “things” and “good”",
        lambda e: [word for word in e.words if word.lower in _VAGUE],
        -1,
        ("word_choice",),
    ),
    rate(
        "describing_words",
        "Describing words",
        lambda e: [word for word in e.content_words if word.pos in ("ADJ", "ADV")],
        1,
        ("word_choice",),
    ),
    rate("commas", "Commas that guide the reader", _commas, 1, ("sentence_fluency", "conventions")),
    Feature(
        "punctuation_range",
        "Kinds of punctuation used",
        lambda e: len(_MARKS & {token.text for token in e.tokens}),
        1,
        ("sentence_fluency",),
        COUNT,
    ),
    *(f for kind, labels in _KINDS.items() for f in count_and_rate(kind, labelled(*labels))),
    *(
        feature
        for kind in ("nouns", "verbs", "adjectives", "adverbs", "lexical_words")
        for feature in count_and_rate(f"unique_{kind}", _distinct(*_KINDS[kind]))
    ),
    *count_and_rate("stop_words", lambda e: sum(word.is_stop for word in e.words)),
    *count_and_rate("deictic_words", lambda e: sum(word.lower in DEICTIC for word in e.words)),
]
