"""How sentences are built, from the dependency parse."""

from collections import Counter

from scoring.features.feature import (
    Feature,
    count_and_rate,
    labelled,
    mean,
    ratio,
    sentence_share,
    spread,
)
from scoring.text.document import Sentence
from scoring.text.essay import Essay

_SUBORDINATE = ("advcl", "relcl", "acl", "ccomp", "csubj")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_AFTER_NOUN = ("prep", "relcl", "acl", "appos")


def _is_fragment(sentence: Sentence) -> bool:
    has_verb = any(word.pos in ("VERB", "AUX") for word in sentence.words)
    return not has_verb and sentence.tokens[-1].text == "."


def _words_before_verb(essay: Essay) -> list[int]:
    return [
        min(25, next((i for i, word in enumerate(sentence.words) if word.dep == "ROOT"), 0))
        for sentence in essay.sentences
    ]


def _modifiers(essay: Essay, labels: tuple[str, ...]) -> Counter[int]:
    """For each noun that has any, how many such modifiers it has."""
    nouns = {word.index_in_doc for word in essay.words if word.pos == "NOUN"}
    return Counter(w.head_index for w in essay.words if w.dep in labels and w.head_index in nouns)


def _complex_noun_phrases(essay: Essay) -> float:
    return len(_modifiers(essay, ("amod", *_AFTER_NOUN)))


def repeated_openers(essay: Essay) -> list[Sentence]:
    """Sentences that start with the same word as one of the three before."""
    openers = [sentence.words[0].lower for sentence in essay.sentences]
    return [s for i, s in enumerate(essay.sentences) if openers[i] in openers[max(0, i - 3) : i]]


FEATURES = [
    Feature(
        "repeated_openers",
        "Sentences that start the same way",
        lambda e: ratio(len(repeated_openers(e)), len(e.sentences)),
        -1,
        ("sentence_fluency",),
        "{:.0%} of sentences",
        locate=lambda e: [sentence.words[0] for sentence in repeated_openers(e)],
    ),
    sentence_share(
        "fragments", "Sentences with no verb", _is_fragment, -1, ("sentence_fluency", "conventions")
    ),
    sentence_share(
        "complex_sentences",
        "Well-built complex sentences",
        lambda s: len(s.words) <= 35 and any(w.dep in ("advcl", "relcl") for w in s.words),
        1,
        ("sentence_fluency",),
    ),
    sentence_share(
        "strung_clauses",
        "Many clauses strung together",
        lambda s: sum(word.dep in _SUBJECTS for word in s.words) >= 5,
        -1,
        ("sentence_fluency", "conventions"),
    ),
    Feature(
        "detailed_nouns",
        "Nouns filled out with detail",
        lambda e: e.per_100_words(_complex_noun_phrases(e)),
        1,
        ("word_choice", "sentence_fluency"),
        "{:.1f} per 100 words",
    ),
    Feature(
        "lead_ins",
        "Sentences that lead in to their main verb",
        lambda e: mean(_words_before_verb(e)),
        1,
        ("sentence_fluency",),
        "{:.1f} words before it",
    ),
    Feature("lead_in_spread", "Spread of lead-ins", lambda e: spread(_words_before_verb(e))),
    Feature(
        "integration_cost",
        "Distance from a word to its head",
        lambda e: mean(abs(word.index_in_doc - word.head_index) for word in e.words),
    ),
    Feature(
        "modifiers_after_noun",
        "Modifiers after the noun, per complex noun phrase",
        lambda e: ratio(_modifiers(e, _AFTER_NOUN).total(), _complex_noun_phrases(e)),
    ),
    *count_and_rate("subordinate_clauses", labelled(*_SUBORDINATE)),
    *count_and_rate("fragment", lambda e: sum(map(_is_fragment, e.sentences))),
    *count_and_rate("noun_phrases", labelled(*_SUBJECTS, "dobj", "pobj", "attr", "dative")),
    *count_and_rate("complex_noun_phrases", _complex_noun_phrases),
    *count_and_rate("unknown_constituents", labelled("dep")),
    *count_and_rate("passives", labelled("auxpass")),
    *count_and_rate("negations", labelled("neg")),
]
