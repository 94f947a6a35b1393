"""How much the student wrote in their own words, and how it is divided."""

from scoring.features.feature import ORDER, SHARE, Feature, mean, ratio
from scoring.text.essay import Essay
from scoring.text.lexicon import syllables

_DEVELOPED = 40  # words in a paragraph


def _paragraph_lengths(essay: Essay) -> list[int]:
    return [sum(len(sentence.words) for sentence in group) for group in essay.paragraphs]


FEATURES = [
    Feature("words", "Own words", lambda e: len(e.words), 1),
    Feature("sentences", "Sentences", lambda e: len(e.sentences)),
    Feature(
        "paragraphs",
        "Developed paragraphs",
        lambda e: sum(length >= _DEVELOPED for length in _paragraph_lengths(e)),
    ),
    Feature(
        "largest_paragraph",
        "Share of the essay in one paragraph",
        lambda e: ratio(max(_paragraph_lengths(e), default=len(e.words)), len(e.words)),
        -1,
        ORDER,
        SHARE,
    ),
    Feature("paragraph_length", "Words a paragraph", lambda e: mean(_paragraph_lengths(e))),
    Feature("unique_tokens", "Different words", lambda e: len({w.lower for w in e.words})),
    Feature("letters", "Letters", lambda e: sum(len(w.text) for w in e.words)),
    Feature("syllables", "Syllables", lambda e: sum(syllables(w.lower) for w in e.words)),
]
