"""Word and sentence length, and the formulas built from them."""

from collections.abc import Callable

from scoring.features.feature import (
    Feature,
    labelled,
    mean,
    ratio,
    sentence_share,
    spread,
)
from scoring.features.occurrence import FORMAL_POS
from scoring.text.essay import Essay
from scoring.text.lexicon import is_easy, syllables

VERY_LONG, VERY_SHORT = 40, 7


def _sentence_length(essay: Essay) -> float:
    return ratio(len(essay.words), len(essay.sentences))


def _flesch(essay: Essay) -> float:
    per_word = mean(syllables(word.lower) for word in essay.vocabulary)
    return 206.835 - 1.015 * _sentence_length(essay) - 84.6 * per_word


def _dale_chall(essay: Essay) -> float:
    """With CEFR A1–A2 words for the list of easy ones."""
    hard = 100 * mean(not is_easy(word.lower) for word in essay.vocabulary)
    return 0.1579 * hard + 0.0496 * _sentence_length(essay) + (3.6365 if hard > 5 else 0)


def _gunning_fog(essay: Essay) -> float:
    long_words = mean(syllables(word.lower) >= 3 for word in essay.vocabulary)
    return 0.4 * (_sentence_length(essay) + 100 * long_words)


def _formality(essay: Essay) -> float:
    """Heylighen and Dewaele's F-score."""
    balance = labelled(*FORMAL_POS)(essay) - labelled("PRON", "VERB", "AUX", "ADV", "INTJ")(essay)
    return (essay.per_100_words(balance) + 100) / 2


def _easy_variety(part_of_speech: str) -> Callable[[Essay], float]:
    def measure(essay: Essay) -> float:
        chosen = (word for word in essay.vocabulary if part_of_speech in ("", word.pos))
        easy = [word.lemma for word in chosen if is_easy(word.lower)]
        return ratio(len(set(easy)), len(easy))

    return measure


FEATURES = [
    sentence_share(
        "long_sentences",
        f"Very long sentences (over {VERY_LONG} words)",
        lambda s: len(s.words) > VERY_LONG,
        -1,
        ("sentence_fluency", "conventions"),
    ),
    sentence_share(
        "short_sentences",
        "Short, choppy sentences",
        lambda s: len(s.words) < VERY_SHORT and s.tokens[-1].text == ".",
        -1,
        ("sentence_fluency",),
    ),
    Feature(
        "sentence_length",
        "Sentences that run long",
        _sentence_length,
        -1,
        ("sentence_fluency", "conventions"),
        "{:.0f} words a sentence",
        locate=lambda e: [s for s in e.sentences if len(s.words) > VERY_LONG],
    ),
    Feature(
        "formality",
        "Formal, written style",
        _formality,
        1,
        ("word_choice",),
    ),
    Feature("flesch", "Flesch reading ease", _flesch),
    Feature("dale_chall", "Dale–Chall score", _dale_chall),
    Feature("gunning_fog", "Gunning fog index", _gunning_fog),
    Feature(
        "sentence_rate", "Sentences per 100 words", lambda e: e.per_100_words(len(e.sentences))
    ),
    Feature(
        "sentence_length_spread",
        "Spread of sentence lengths",
        lambda e: spread(len(sentence.words) for sentence in e.sentences),
    ),
    *(
        Feature(
            f"easy_{pos.lower() or 'word'}_variety", "Variety of easy words", _easy_variety(pos)
        )
        for pos in ("", "NOUN", "VERB", "ADJ", "ADV")
    ),
]
