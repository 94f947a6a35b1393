"""How varied the words are."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from scoring.features.feature import Feature, mean, ratio
from scoring.features.occurrence import DEICTIC
from scoring.text.document import Word
from scoring.text.essay import CONTENT_POS, Essay

_WINDOW = 40
_KINDS: dict[str, Callable[[Word], bool]] = {
    "word": lambda word: True,
    "noun": lambda word: word.pos == "NOUN",
    "verb": lambda word: word.pos == "VERB",
    "adjective": lambda word: word.pos == "ADJ",
    "conjunction": lambda word: word.pos in ("CCONJ", "SCONJ"),
    "lexical": lambda word: word.pos in CONTENT_POS,
    "function": lambda word: word.pos not in CONTENT_POS,
    "deictic": lambda word: word.lower in DEICTIC,
    "wh_adverb": lambda word: word.tag == "WRB",
    "infinitive": lambda word: word.tag == "VB",
}


def _type_token_ratio(words: Sequence[Word]) -> float:
    return ratio(len({word.lower for word in words}), len(words))


def _ratio_for(kind: str) -> Callable[[Essay], float]:
    return lambda essay: _type_token_ratio(list(filter(_KINDS[kind], essay.vocabulary)))


def _moving_variety(words: Sequence[Word]) -> float:
    """MATTR, which unlike the plain ratio does not fall as an essay grows."""
    starts = range(0, max(1, len(words) - _WINDOW + 1), 4)
    return mean(_type_token_ratio(words[start : start + _WINDOW]) for start in starts)


def most_repeated(essay: Essay) -> list[Word]:
    counts = Counter(word.lemma for word in essay.content_words)
    commonest = {lemma for lemma, count in counts.most_common(3) if count >= 4}
    return [word for word in essay.content_words if word.lemma in commonest]


def _reused_phrases(essay: Essay) -> list[Word]:
    words, seen, reused = essay.words, set(), {}
    for start in range(len(words) - 3):
        phrase = tuple(word.lower for word in words[start : start + 4])
        if phrase in seen:
            reused.update({word.start: word for word in words[start : start + 4]})
        seen.add(phrase)
    return list(reused.values())


def _edit_distance(essay: Essay) -> float:
    lemmas = [[word.lemma for word in sentence.words] for sentence in essay.sentences]
    return mean(Levenshtein.normalized_distance(*pair) for pair in pairwise(lemmas))


FEATURES = [
    Feature(
        "word_variety",
        "Variety of words",
        lambda e: _moving_variety(e.vocabulary),
        1,
        ("word_choice", "sentence_fluency"),
        "{:.0%} different",
        locate=most_repeated,
    ),
    Feature(
        "content_variety",
        "Variety of content words",
        lambda e: _moving_variety(e.content_words),
    ),
    Feature(
        "reused_phrases",
        "Phrases used again and again",
        lambda e: ratio(len(_reused_phrases(e)), len(e.words)),
        -1,
        ("word_choice", "sentence_fluency"),
        "{:.0%} of the words",
        locate=_reused_phrases,
    ),
    Feature("edit_distance", "Difference from the sentence before", _edit_distance),
    *(Feature(f"{kind}_type_token_ratio", "Type–token ratio", _ratio_for(kind)) for kind in _KINDS),
]
