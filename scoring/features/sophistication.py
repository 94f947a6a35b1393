"""How advanced the words are, by wordfreq's frequencies and the CEFR word list."""

from collections.abc import Callable, Iterable

from scoring.features.feature import Feature, mean, rate, spread
from scoring.text.document import Word
from scoring.text.essay import Essay
from scoring.text.lexicon import commonness, is_easy, learner_level

_PRECISE = 4.3  # Zipf: rarer than about 20 in a million words
_RAREST = 3.0  # a word rarer than this earns nothing more
_GROUPS: dict[str, Callable[[Essay], Iterable[Word]]] = {
    "token": lambda essay: essay.vocabulary,
    "type": lambda essay: {word.lower: word for word in essay.vocabulary}.values(),
    "lexical": lambda essay: essay.content_words,
    "function": lambda essay: (word for word in essay.vocabulary if word.is_stop),
    "noun": lambda essay: (word for word in essay.vocabulary if word.pos == "NOUN"),
    "verb": lambda essay: (word for word in essay.vocabulary if word.pos == "VERB"),
}


def _distinct(essay: Essay) -> list[Word]:
    """Each content word once, so that repeating the topic's own term earns nothing."""
    return list({word.lemma: word for word in reversed(essay.content_words)}.values())[::-1]


def _group_features(name: str, group: Callable[[Essay], Iterable[Word]]) -> list[Feature]:
    def frequencies(essay: Essay) -> list[float]:
        return [commonness(word.lower) for word in group(essay)]

    return [
        Feature(f"{name}_frequency", "Word frequency", lambda e: mean(frequencies(e))),
        Feature(f"{name}_frequency_spread", "Word frequency", lambda e: spread(frequencies(e))),
        Feature(f"{name}_common", "Common words", lambda e: mean(f >= 5 for f in frequencies(e))),
        Feature(f"{name}_easy", "Easy words", lambda e: mean(is_easy(w.lower) for w in group(e))),
    ]


FEATURES = [
    rate(
        "precise_words",
        "Precise, less common words",
        lambda e: [word for word in _distinct(e) if commonness(word.lower) < _PRECISE],
        1,
        ("word_choice",),
    ),
    Feature(
        "word_rarity",
        "Rarity of words",
        lambda e: mean(7 - max(_RAREST, commonness(word.lower)) for word in _distinct(e)),
    ),
    Feature(
        "word_level",
        "Advanced vocabulary",
        lambda e: mean(filter(None, (learner_level(word.lower) for word in _distinct(e)))),
        1,
        ("word_choice",),
    ),
    Feature(
        "word_length",
        "Length of words",
        lambda e: mean(min(10, len(word.lower)) for word in _distinct(e)),
    ),
    *(feature for name, group in _GROUPS.items() for feature in _group_features(name, group)),
]
