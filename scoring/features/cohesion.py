"""How sentences and paragraphs hang together, after Coh-Metrix."""

from collections.abc import Callable
from itertools import pairwise

from scoring.features.feature import (
    ORDER,
    Feature,
    count_and_rate,
    mean,
    ratio,
    sentence_share,
    spread,
)
from scoring.feedback import Span
from scoring.text.connectives import CONNECTIVES
from scoring.text.document import Sentence
from scoring.text.essay import CONTENT_POS, Essay
from scoring.vectors import Vectors, unit

_POINTS_BACK = frozenset(
    "this that these those other last final reason but and now too then even more lastly".split()
)
_ABRUPT = 0.15  # cosine with the two sentences before


def _distinct_connectives(essay: Essay) -> list[Span]:
    return list({link.phrase: link.span for link in essay.connectives}.values())


def _count_of(kind: str) -> Callable[[Essay], float]:
    return lambda essay: sum(link.kind == kind for link in essay.connectives)


def _overlaps(essay: Essay, parts_of_speech: frozenset[str]) -> list[float]:
    lemmas = [{w.lemma for w in s.words if w.pos in parts_of_speech} for s in essay.sentences]
    return [ratio(len(before & after), len(after)) for before, after in pairwise(lemmas)]


def _overlap_features(name: str, parts_of_speech: frozenset[str]) -> list[Feature]:
    label = f"{name.capitalize()} overlap with the sentence before"
    return [
        Feature(f"{name}_overlap", label, lambda e: mean(_overlaps(e, parts_of_speech))),
        Feature(f"{name}_overlap_spread", label, lambda e: spread(_overlaps(e, parts_of_speech))),
    ]


def neighbour_similarity(vectors: Vectors) -> float:
    return mean((vectors[:-1] * vectors[1:]).sum(axis=1).tolist())


def _pair_similarity(vectors: Vectors) -> float:
    count, total = len(vectors), vectors.sum(axis=0)
    return ratio(float(total @ total) - count, count * (count - 1))


def flow(essay: Essay) -> float:
    """How much closer neighbours are than any two sentences: about zero in a random order."""
    return neighbour_similarity(essay.vectors) - _pair_similarity(essay.vectors)


def _abrupt_turns(essay: Essay) -> list[Sentence]:
    return [
        sentence
        for index, sentence in enumerate(essay.sentences[1:], 1)
        if len(sentence.words) >= 8
        and (essay.vectors[max(0, index - 2) : index] @ essay.vectors[index]).max() < _ABRUPT
    ]


def unlinked_paragraphs(essay: Essay) -> list[Sentence]:
    """Openers of body paragraphs that neither signal a link nor echo the paragraph before."""
    signals = [link.span.start for link in essay.connectives]
    found = []
    for before, after in list(pairwise(essay.paragraphs))[1:-1]:
        opener = after[0]
        earlier = {w.lemma for s in before[-2:] for w in s.words if not w.is_stop}
        echoes = any(word.lemma in earlier or word.lower in _POINTS_BACK for word in opener.words)
        if not echoes and not any(opener.start <= start < opener.end for start in signals):
            found.append(opener)
    return found


def _return_to_opening(essay: Essay) -> float:
    reach = max(1, min(4, len(essay.sentences) // 4))
    return float(unit(essay.vectors[:reach].sum(0)) @ unit(essay.vectors[-reach:].sum(0)))


FEATURES = [
    Feature(
        "linking_words",
        "Different linking words",
        lambda e: len(_distinct_connectives(e)),
    ),
    Feature(
        "linking_kinds",
        "Kinds of link: cause, contrast, example and so on",
        lambda e: len({link.kind for link in e.connectives}),
    ),
    Feature(
        "flow",
        "Each sentence follows from the last",
        flow,
        1,
        ORDER,
        locate=lambda e: sorted(
            {*_abrupt_turns(e), *unlinked_paragraphs(e)}, key=lambda s: s.start
        ),
    ),
    Feature("focus", "Stays with one subject", lambda e: _pair_similarity(e.vectors)),
    Feature("closure", "The ending returns to the opening idea", _return_to_opening, 1, ORDER),
    sentence_share(
        "loose_openers",
        "Sentences opening with And, But, So or Because",
        lambda s: s.words[0].lower in ("and", "but", "so", "because", "or"),
        -1,
        ("sentence_fluency",),
    ),
    Feature(
        "neighbour_similarity", "Likeness of neighbours", lambda e: neighbour_similarity(e.vectors)
    ),
    *count_and_rate("connectors", lambda e: len(e.connectives)),
    *count_and_rate("unique_connectors", lambda e: len(_distinct_connectives(e))),
    *(f for kind in CONNECTIVES for f in count_and_rate(f"{kind}_connectors", _count_of(kind))),
    *_overlap_features("noun", frozenset(["NOUN"])),
    *_overlap_features("verb", frozenset(["VERB"])),
    *_overlap_features("argument", frozenset(["NOUN", "PRON"])),
    *_overlap_features("content", CONTENT_POS),
]
