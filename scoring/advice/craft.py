"""Finds where paragraphs, sentences and proofreading could be better."""

from collections.abc import Iterator
from itertools import groupby, takewhile

import numpy as np

from scoring.advice.detail import is_sound
from scoring.advice.finding import Context, Finding, listed, stretch, words_in
from scoring.advice.steps import STEPS
from scoring.feedback import Correction, Span
from scoring.text.document import Sentence, overlaps
from scoring.text.lexicon import is_ordinary
from scoring.text.words import count_words

_LONG_BLOCK, _TOO_LONG_ANYWAY = 220, 340
_LONG_SENTENCE, _BREATHLESS, _SHORT_SENTENCE = 45, 36, 8
_IN_A_ROW = 4
_FEWEST_SLIPS, _MANY_SLIPS = 3, 8
_A_HABIT, _MARKED = 0.8, 1.4  # slips in a hundred words
_OFTEN_MISTAKEN = ("verbs", "nouns", "opening_commas", "joining_commas")  # so one more is needed
_HARD_TO_READ = {"spelling": 6.0, "verbs": 4.0}  # slips in a hundred words
_MOSTLY_RUN_ON = 0.55  # of the words
_IN_CONTROL = 4.0  # a score for conventions


def about_layout(context: Context) -> Iterator[Finding]:
    essay = context.essay
    blocks = [p for p in essay.paragraphs if words_in(p) >= _LONG_BLOCK and len(p) >= 6]
    # One full paragraph among several is a developed point, not a wall of text.
    block = max(blocks, key=words_in, default=())
    if not block or words_in(block) < min(_TOO_LONG_ANYWAY, 0.6 * len(essay.words)):
        return
    vectors = essay.vectors[essay.sentences.index(block[0]) :][: len(block)]
    links = [
        vectors[i - 2 : i].mean(0) @ vectors[i : i + 2].mean(0) for i in range(2, len(block) - 1)
    ]
    openers = [
        link.span.start
        for link in essay.connectives
        if link.kind in ("ordering", "adding", "closing")
    ]
    signposted = [0.15 * (sentence.start in openers) for sentence in block[2:-1]]
    turn = block[2 + int(np.argmin(np.subtract(links, signposted)))]
    yield Finding("break_paragraphs", turn, count=round(words_in(block), -1))


def about_sentences(context: Context) -> Iterator[Finding]:
    sentences = context.essay.sentences
    if long := [sentence for sentence in sentences if _is_overlong(sentence)]:
        longest = max(long, key=lambda sentence: len(sentence.words))
        words, is_urgent = count_words(longest.text), _mostly_runs_on(context)
        is_sure = is_urgent or len(long) > 1 or not is_sound(context)
        yield Finding(
            "split_sentence", longest, len(long), is_sure, count=words, is_urgent=is_urgent
        )

    def is_choppy(sentence: Sentence) -> bool:
        return 3 <= len(sentence.words) <= _SHORT_SENTENCE and sentence.text.endswith(".")

    by_length = groupby(sentences, lambda s: (s.paragraph, is_choppy(s)))
    if choppy := [
        run for (_, short), group in by_length if short and len(run := list(group)) >= _IN_A_ROW
    ]:
        run = max(choppy, key=len)
        # A good writer does it on purpose.
        passage, is_sure = stretch(run[0], run[-1]), not is_sound(context)
        yield Finding("join_sentences", passage, len(choppy), is_sure, count=len(run))


def _is_overlong(sentence: Sentence, words: int = _LONG_SENTENCE) -> bool:
    """Two sentences with no space between them, or a long quotation, are not one long sentence."""
    has_inner_stop = "." in sentence.text[:-3] or '"' in sentence.text
    return len(sentence.words) >= words and not has_inner_stop


def _mostly_runs_on(context: Context) -> bool:
    sentences, conventions = context.essay.sentences, context.feedback.traits.get("conventions")
    joins = [fix for fix in context.essay.corrections if fix.pattern in ("run_on", "comma_splice")]
    running = [
        s for s in sentences if _is_overlong(s, _BREATHLESS) or overlaps(s.start, s.end, joins)
    ]
    is_in_control = conventions and conventions.score >= _IN_CONTROL
    is_much = words_in(running) >= max(2 * _LONG_SENTENCE, _MOSTLY_RUN_ON * words_in(sentences))
    return is_much and not is_in_control


def about_slips(context: Context) -> Iterator[Finding]:
    for kind, step in STEPS.items():
        slips: list[Correction] = [
            c for c in context.essay.corrections if c.pattern in step.patterns
        ]
        # The plainest cases make the best examples: the first pattern listed, and non-words.
        slips.sort(key=lambda slip: step.patterns.index(slip.pattern))
        if kind == "spelling":
            slips.sort(key=lambda slip: is_ordinary(context.text_of(slip).lower()))
        if slips:
            count, rate = len(slips), context.essay.per_100_words(len(slips))
            is_a_habit = count >= _FEWEST_SLIPS + (kind in _OFTEN_MISTAKEN) and rate >= _A_HABIT
            # So many that they come before a stretch.
            is_marked = count >= _MANY_SLIPS and rate >= _MARKED and "commas" not in kind
            passage = _around(context, slips[0].start, slips[0].end)
            words = listed([context.text_of(slip).strip() for slip in slips])
            yield Finding(
                kind,
                passage,
                count,
                is_a_habit,
                words,
                count,
                urgency=1 + is_marked / 2,
                is_urgent=_hides_the_ideas(context, kind, count),
            )


def _hides_the_ideas(context: Context, kind: str, count: int) -> bool:
    essay = context.essay
    if kind == "sentence_breaks":
        return _mostly_runs_on(context)
    if kind == "verbs" and not context.asked.is_story:  # which may be told in dialect
        count = sum(fix.category == "grammar" for fix in essay.corrections)
    elif kind != "spelling":
        return False
    return count >= 2 * _FEWEST_SLIPS and essay.per_100_words(count) >= _HARD_TO_READ[kind]


def _around(context: Context, start: int, end: int) -> Span:
    """With up to three words on each side, inside the clause."""
    sentences = context.essay.document.sentences
    tokens = next((s for s in sentences if s.end >= end), sentences[-1]).tokens
    before = [token for token in tokens if token.end <= start][:-4:-1]
    after = [token for token in tokens if token.start >= end][:3]
    near = [t for side in (before, after) for t in takewhile(lambda t: t.text not in ",;:", side)]
    edges = [start, end, *(edge for token in near for edge in (token.start, token.end))]
    return Span(start=min(edges), end=max(edges))


DETECTORS = (about_layout, about_sentences, about_slips)
