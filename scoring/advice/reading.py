"""How an essay uses its reading: how much it takes, and what it leaves unexplained."""

from functools import lru_cache

from scoring.advice.finding import Context, words_in
from scoring.checklist import interpreting
from scoring.checklist.response import cue, root_of, roots_in
from scoring.text.document import Sentence, Word, overlaps
from scoring.text.lexicon import commonness
from scoring.text.words import WORD, plain

_FROM_THE_READING = 0.72  # of a sentence's words of substance
_RARE = 4.3  # on the Zipf scale
_DRAWS_ON_IT = cue(r"caus\w+|which|so|mak(?:es?|ing)|made|would|could|this|that is|therefore")


def is_telling(word: Word) -> bool:
    """A name, a figure or a rarer word."""
    return word.pos == "NUM" or word.is_name or commonness(word.lower) < _RARE


def details_taken(context: Context, *sentences: Sentence) -> int:
    """How many of the reading's telling words they use."""
    words = (w for sentence in sentences for w in sentence.words if not w.is_stop and is_telling(w))
    roots = {root_of(word.lower) for word in words} - context.prompt_roots
    return len(roots & roots_in(context.task.source))


def reported(context: Context) -> list[Sentence]:
    """The sentences that are quoted, copied or closely retold."""
    return [sentence for sentence in context.sentences if _is_reported(context, sentence)]


def unexplained(context: Context) -> list[Sentence]:
    """Those that hold a detail, where neither they nor the next draw anything from it."""
    taken, sentences = reported(context), context.sentences

    def explains(sentence: Sentence) -> bool:
        own = context.own_text(sentence)
        return any(
            s.search(own) for s in (interpreting.MEANING, interpreting.REASONS, _DRAWS_ON_IT)
        )

    return [
        sentence
        for sentence, after in zip(sentences, (*sentences[1:], None), strict=True)
        if sentence in taken
        and sentence != sentences[0]
        and (after or overlaps(sentence.start, sentence.end, context.quotations))
        and (details_taken(context, sentence) or not context.task.source)
        and not explains(sentence)
        and not (after and after.paragraph == sentence.paragraph and explains(after))
    ]


def quoted_share(context: Context) -> float:
    words = (word for sentence in context.sentences for word in sentence.words)
    spans = [*context.quotations, *(span for span in context.analysis.borrowed if span.quoted)]
    return sum(overlaps(w.start, w.end, spans) for w in words) / words_in(context.sentences)


def follows_its_wording(context: Context, sentence: Sentence) -> bool:
    """Too loosely to count as copied, but too closely to be praised as the student's."""
    triples = _triples(context.own_text(sentence).replace(" '", "'"))
    return len(triples & _triples(context.task.source)) > 0.3 * len(triples)


@lru_cache(256)
def _triples(text: str) -> frozenset[tuple[str, ...]]:
    words = WORD.findall(plain(text).lower())
    return frozenset(zip(words, words[1:], words[2:], strict=False))


def _is_reported(context: Context, sentence: Sentence) -> bool:
    given, words = roots_in(context.task.source), [w for w in sentence.words if not w.is_stop]
    if len(context.own_words(sentence)) < len(sentence.words) / 2:
        return len(words) >= 3
    share = sum(root_of(word.lower) in given for word in words) / max(1, len(words))
    is_thought = interpreting.MEANING.search(sentence.text)
    return len(words) >= 4 and share >= _FROM_THE_READING and not is_thought
