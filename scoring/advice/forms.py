"""Faults that belong to one form of writing: a summary, a comparison or an explanation."""

import re
from collections.abc import Iterator

from scoring.advice.finding import Context, Finding, stretch
from scoring.checklist import coverage, interpreting
from scoring.checklist.response import cue

# [I think that this article was boring]
_OPINES = cue(
    r"i (?:really )?(?:think|thought|feel|believe|liked?|loved?|hated?|enjoyed|(?:dis)?agree|would)"
    r"|in my opinion|my favou?rite"
)
_LINKS_A_CAUSE = cue(
    r"caus\w+|le(?:d|ads?) to|result\w*|due to|which|so|makes?|made|mean[st]?|when|if|by \w+ing"
    r"|allow\w*|forc\w+|as a result|without"
)
_ASKS_FOR_CAUSES = cue(r"why|how|causes?|effects?|changed?|affect\w*")
_FEWEST_SENTENCES = 6
_FAR_TOO_LONG = 2.5


def about_a_summary(context: Context) -> Iterator[Finding]:
    if context.asked.text_type != "summary":
        return
    opinions = [s for s in context.essay.sentences if _OPINES.search(context.own_text(s))]
    if opinions and not context.asked.parts:
        is_much = 3 * len(opinions) >= len(context.sentences)
        yield Finding("keep_to_the_text", opinions[0], len(opinions), urgency=1 if is_much else 0.5)
    words, source = context.feedback.word_count, len(context.task.source.split())
    is_too_long = words > 0.7 * source > 0 or (
        context.asked.states_length and words > _FAR_TOO_LONG * context.asked.expected_words
    )
    if is_too_long and words > 1.5 * context.asked.expected_words:
        longest = max(context.sentences, key=lambda sentence: len(sentence.words))
        yield Finding("keep_the_main_points", longest, count=words)


def about_a_comparison(context: Context) -> Iterator[Finding]:
    sentences = context.essay.sentences
    if context.asked.text_type != "comparison" or context.unmet("subject"):
        return
    body = sentences[1:-1]
    joined = [s for s in body if coverage.compares(s) or s.end in context.about_every_subject]
    if len(sentences) >= _FEWEST_SENTENCES and len(joined) <= 0.1 * len(body):
        yield Finding("compare_directly", body[0], urgency=1.2)


def about_an_explanation(context: Context) -> Iterator[Finding]:
    sentences = context.essay.sentences
    if context.asked.form != "explanation" or len(sentences) < _FEWEST_SENTENCES:
        return
    linked = {*context.saying(interpreting.REASONS), *context.saying(_LINKS_A_CAUSE)}
    is_wanted = _ASKS_FOR_CAUSES.search(context.task.prompt) or re.search(
        r"(?i)\bexpla", context.task.prompt
    )
    if is_wanted and len(linked) <= 0.1 * len(sentences) and not context.has_key_points_made:
        yield Finding("explain_why", stretch(sentences[1], sentences[2]))


DETECTORS = (about_a_summary, about_a_comparison, about_an_explanation)
