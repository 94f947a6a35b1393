"""Finds where paragraphs, sentences, words and proofreading could be better."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from scoring.advice.finding import Context, Finding, is_whole, listed, stretch, words_in
from scoring.advice.steps import STEPS
from scoring.features.cohesion import unlinked_paragraphs
from scoring.feedback import Correction, Span
from scoring.text.document import Sentence
from scoring.text.lexicon import is_ordinary
from scoring.text.words import count_words

_LONG_BLOCK, _LONG_SENTENCE, _SHORT_SENTENCE = 220, 45, 8
_FULL_PARAGRAPH = 45
_IN_A_ROW = 3
_VAGUE = frozenset(["thing", "things", "stuff", "good", "bad", "nice"])
_FEWEST_VAGUE, _FEWEST_SLIPS = 5, 3


def about_layout(context: Context) -> Iterator[Finding]:
    essay = context.essay
    blocks = [p for p in essay.paragraphs if words_in(p) >= _LONG_BLOCK and len(p) >= 6]
    # One full paragraph among several is a developed point, not a wall of text.
    if blocks and words_in(blocks[0]) >= 0.6 * len(essay.words):
        block = blocks[0]
        vectors = essay.vectors[essay.sentences.index(block[0]) :][: len(block)]
        links = [
            vectors[i - 2 : i].mean(0) @ vectors[i : i + 2].mean(0)
            for i in range(2, len(block) - 1)
        ]
        openers = [
            link.span.start
            for link in essay.connectives
            if link.kind in ("ordering", "adding", "closing")
        ]
        signposted = [0.15 * (sentence.start in openers) for sentence in block[2:-1]]
        turn = block[2 + int(np.argmin(np.subtract(links, signposted)))]
        yield Finding("break_paragraphs", turn, count=round(words_in(block), -1))
    full = {p[0].start for p in essay.paragraphs if words_in(p) >= _FULL_PARAGRAPH and is_whole(p)}
    jumps = [opener for opener in unlinked_paragraphs(essay) if opener.start in full]
    if jumps and len(full) >= len(essay.paragraphs) / 2 and context.asked.is_opinion:
        yield Finding("link_paragraph", jumps[0], len(jumps))


def about_sentences(context: Context) -> Iterator[Finding]:
    sentences = context.essay.sentences
    long = [s for s in sentences if len(s.words) >= _LONG_SENTENCE and not _has_inner_stop(s)]
    if long:
        longest = max(long, key=lambda sentence: len(sentence.words))
        urgency = (
            4 if words_in(long) > words_in(sentences) / 2 else 1
        )  # then it is hard to read at all
        words = count_words(longest.text)
        yield Finding("split_sentence", longest, len(long), count=words, urgency=urgency)

    by_opener = (
        list(run) for _, run in groupby(sentences, lambda s: (s.paragraph, s.words[0].lower))
    )
    if same := [run for run in by_opener if sum(len(s.words) > 3 for s in run) >= _IN_A_ROW]:
        run = max(same, key=len)
        yield Finding(
            "vary_openers",
            stretch(run[0], run[-1]),
            len(same),
            words=run[0].words[0].text,
            count=len(run),
        )

    def is_choppy(sentence: Sentence) -> bool:
        return 3 <= len(sentence.words) <= _SHORT_SENTENCE and sentence.text.endswith(".")

    by_length = groupby(sentences, lambda s: (s.paragraph, is_choppy(s)))
    if choppy := [
        run for (_, short), group in by_length if short and len(run := list(group)) >= _IN_A_ROW
    ]:
        run = max(choppy, key=len)
        yield Finding("join_sentences", stretch(run[0], run[-1]), len(choppy), count=len(run))


def _has_inner_stop(sentence: Sentence) -> bool:
    """Two sentences with no space between them, or a long quotation, are not one long sentence."""
    return "." in sentence.text[:-3] or '"' in sentence.text


def about_words(context: Context) -> Iterator[Finding]:
    given = context.task.prompt.lower()
    vague = [w for w in context.essay.words if w.lower in _VAGUE and w.lower not in given]
    if vague:
        is_a_habit = len(vague) >= _FEWEST_VAGUE and context.essay.per_100_words(len(vague)) >= 1.3
        used = list(dict.fromkeys(word.lower for word in vague))[:3]
        count = sum(word.lower in used for word in vague)
        passage = _around(context, vague[0].start, vague[0].end)
        yield Finding("exact_words", passage, len(vague), is_a_habit, listed(used), count)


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
            passage = _around(context, slips[0].start, slips[0].end)
            words = listed([context.text_of(slip).strip() for slip in slips])
            yield Finding(kind, passage, len(slips), len(slips) >= _FEWEST_SLIPS, words, len(slips))


def _around(context: Context, start: int, end: int) -> Span:
    """With three words on each side, inside the sentence."""
    sentences = context.essay.document.sentences
    sentence = next((s for s in sentences if s.end >= end), sentences[-1])
    before = [word.start for word in sentence.words if word.end <= start][-3:]
    after = [word.end for word in sentence.words if word.start >= end][:3]
    return Span(start=min([start, *before]), end=max([end, *after]))


DETECTORS = (about_layout, about_sentences, about_words, about_slips)
