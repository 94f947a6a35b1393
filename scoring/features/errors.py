"""The corrections, counted. None of these may move content or organization."""

from collections.abc import Callable

from scoring.features.feature import LANGUAGE, PER_100, Feature, rate, ratio
from scoring.feedback import CATEGORIES, Category, Correction
from scoring.text.document import Word
from scoring.text.essay import Essay


def _of(*categories: Category) -> Callable[[Essay], list[Correction]]:
    return lambda essay: [fix for fix in essay.corrections if fix.category in categories]


def _count(*categories: Category) -> Callable[[Essay], float]:
    return lambda essay: len(_of(*categories)(essay))


def _clean_share(essay: Essay) -> float:
    """Weighted by length, so that chopping sentences short gains nothing."""
    starts = [fix.start for fix in essay.corrections]
    clean = (s for s in essay.sentences if not any(s.start <= start <= s.end for start in starts))
    return ratio(sum(len(sentence.words) for sentence in clean), len(essay.words))


def _doubts(essay: Essay) -> list[tuple[Word, float]]:
    """Each unmarked word, with the tagger's chance that it or the gap before it needs a change."""
    counted, doubts = set(essay.tokens), []
    # An insertion stands at the end of one word, and the tagger's doubt is on the next.
    marked = {place for fix in essay.corrections for place in range(fix.start, fix.end + 1)}
    marked |= {fix.end + 1 for fix in essay.corrections if fix.start == fix.end}
    for row in essay.rows:
        reading = essay.document.readings[row]
        for index, keep in enumerate(reading.actions[:, 0].tolist()):
            token = essay.document.sentences[row].tokens[index]
            if token in counted and token.start not in marked:
                doubts.append((token, 1 - keep + reading.insertions.get(index, ("", 0.0))[1]))
    return doubts


FEATURES = [
    Feature(
        "awkward_wording",
        "Unmarked places that read awkwardly",
        lambda e: e.per_100_words(sum(doubt for _, doubt in _doubts(e))),
        -1,
        LANGUAGE,
        PER_100,
        locate=lambda e: [word for word, doubt in _doubts(e) if doubt > 0.35],
    ),
    rate("spelling_errors", "Spelling errors", _of("spelling"), -1, ("word_choice", "conventions")),
    rate("grammar_errors", "Grammar errors", _of("grammar"), -1, LANGUAGE),
    rate(
        "punctuation_errors",
        "Punctuation errors",
        _of("punctuation"),
        -1,
        ("sentence_fluency", "conventions"),
    ),
    rate("capital_errors", "Errors with capitals", _of("capitalization"), -1, ("conventions",)),
    rate("word_errors", "Wrong or confused words", _of("word_use"), -1, LANGUAGE),
    Feature(
        "clean_sentences",
        "Writing in sentences with no marked error",
        _clean_share,
        1,
        ("sentence_fluency", "conventions"),
        "{:.0%} of the essay",
    ),
    Feature("error_count", "Errors", _count(*CATEGORIES)),
    Feature("error_rate", "Errors", lambda e: e.per_100_words(len(e.corrections))),
    *(Feature(f"{kind}_error_count", f"Errors of {kind}", _count(kind)) for kind in CATEGORIES),
]
