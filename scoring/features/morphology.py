"""The forms that words take."""

from scoring.features.feature import COUNT, Feature, count_and_rate, labelled, rate
from scoring.text.document import Word
from scoring.text.essay import Essay

_ABSTRACT_ENDINGS = ("tion", "sion", "ment", "ness", "ity", "ance", "ence", "ism", "ship")
_VERB_FORMS = ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD", "auxpass")
_FORMS = {
    "comparatives": ("JJR", "RBR"),
    "superlatives": ("JJS", "RBS"),
    "finite_verbs": ("VBD", "VBP", "VBZ", "MD"),
    "non_third_person_verbs": ("VBP",),
    "infinitives": ("VB",),
    "past_tenses": ("VBD",),
    "plurals": ("NNS",),
}


def _abstract_nouns(essay: Essay) -> list[Word]:
    nouns = (word for word in essay.content_words if word.pos == "NOUN")
    return list({w.lemma: w for w in nouns if w.lemma.endswith(_ABSTRACT_ENDINGS)}.values())


FEATURES = [
    rate("abstract_nouns", "Nouns that name ideas", _abstract_nouns, 1, ("word_choice",)),
    rate(
        "participles",
        "Verb forms ending in -ing and -ed",
        lambda e: [word for word in e.words if word.tag in ("VBG", "VBN")],
        1,
        ("word_choice", "sentence_fluency"),
    ),
    Feature(
        "verb_forms",
        "Range of verb forms",
        lambda e: sum(e.counts[form] > 0 for form in _VERB_FORMS),
        1,
        ("sentence_fluency",),
        COUNT,
    ),
    *(f for form, tags in _FORMS.items() for f in count_and_rate(form, labelled(*tags))),
]
