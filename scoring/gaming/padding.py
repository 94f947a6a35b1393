"""Linking words and long rare words, piled on beyond anything that honest essays show."""

from itertools import pairwise

from scoring.feedback import Span, Task
from scoring.text.document import spans_of
from scoring.text.essay import Essay
from scoring.text.lexicon import commonness
from scoring.text.words import WORD

_MOST_PER_100 = 9.0
_MOST_OPENERS = 0.7  # of the sentences
_FEWEST_SENTENCES = 8
_MOST_STACKED = 3  # "Moreover, furthermore," is one stack
_RARE, _LONG = 3.4, 9  # Zipf frequency; letters
_MOST_RARE_PER_100, _FEWEST_RARE = 3.5, 8
_CLUSTER, _CLUSTER_REACH = 5, 9  # so many rare words within so many words


def stuffed_connectives(essay: Essay) -> tuple[Span, ...]:
    spans, text = [link.span for link in essay.connectives], essay.document.plain
    stacked = sum(not text[a.end : b.start].strip(" ,;") for a, b in pairwise(spans))
    # "Because" or "While" can start any honest sentence; a stuffed opener stands apart.
    set_apart = {span.start for span in spans if text[span.end : span.end + 1] == ","}
    openers = sum(sentence.start in set_apart for sentence in essay.sentences)
    stuffed = (
        stacked > _MOST_STACKED
        or (essay.per_100_words(len(spans)) > _MOST_PER_100 and len(spans) > 15)
        or openers > _MOST_OPENERS * max(_FEWEST_SENTENCES, len(essay.sentences))
    )
    with_comma = (Span(start=s.start, end=s.end + (s.start in set_apart)) for s in spans)
    return tuple(with_comma) if stuffed else ()


def padded_rare_words(essay: Essay, task: Task) -> tuple[Span, ...]:
    given = {word[:6] for word in WORD.findall(f"{task.prompt} {task.source}".lower())}
    rare = [
        word
        for word in essay.vocabulary
        if len(word.lower) >= _LONG
        and commonness(word.lower) < _RARE
        and word.lower[:6] not in given
    ]
    distinct = len({word.lemma for word in rare})
    starts = {word.start for word in rare}
    places = [index for index, word in enumerate(essay.vocabulary) if word.start in starts]
    clustered = any(
        last - first < _CLUSTER_REACH
        for first, last in zip(places, places[_CLUSTER - 1 :], strict=False)
    )
    dense = distinct >= _FEWEST_RARE and essay.per_100_words(len(rare)) > _MOST_RARE_PER_100
    return spans_of(rare) if clustered or dense else ()
