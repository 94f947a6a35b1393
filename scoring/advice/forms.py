"""Faults that belong to one form of writing: a story, a summary, a comparison or an explanation."""

import re
from collections.abc import Iterator

from scoring.advice.detail import is_sound
from scoring.advice.finding import Context, Finding, stretch
from scoring.checklist import coverage, ingredients, interpreting
from scoring.checklist.response import cue
from scoring.feedback import Demand, Span

# [I was so scared]
_NAMES_A_FEELING = cue(
    r"(?:i|he|she|we|they) (?:was|were|felt|got) (?:so |very |really |getting )?"
    r"(?:happy|sad|mad|angry|scared|nervous|excited|bored|upset|annoyed|embarrassed|frustrated)"
)
# [She told me to wait]
_REPORTS_SPEECH = cue(r"(?:told|asked) (?:me|us|him|her|them|my \w+) (?:to|that|if)|said that")
_NEXT_EVENT = cue(r"then|next|after (?:that|\w+,)|later|finally|first")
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
_ABOUT_THE_WRITER = cue(r"you|your|personal")
_ANY = Demand(text="")
_A_TIMETABLE, _SKETCH = 0.33, 0.3
_FEWEST_SENTENCES = 6
_FAR_TOO_LONG = 2.5


def about_a_story(context: Context) -> Iterator[Finding]:
    if context.asked.form not in ("narrative", "description"):
        return
    sentences = context.essay.sentences
    middle = max(sentences[len(sentences) // 2 - 1 :][:4], key=lambda s: len(context.new_words(s)))
    is_flat = ingredients.senses(context, _ANY).met is False
    if is_flat:
        yield Finding("add_senses", middle, urgency=1 if context.asked.is_story else 2.5)
    if context.asked.text_type != "narrative":
        return
    events = context.saying(_NEXT_EVENT)
    if len(events) >= max(4, _A_TIMETABLE * len(sentences)) and len(context.quotations) < 2:
        yield Finding(
            "zoom_in", events[len(events) // 2], len(events), urgency=1 if is_flat else 0.6
        )
    elif not is_sound(context):
        yield Finding("zoom_in", middle, 0, case="moment", urgency=0.52)
    length = context.feedback.word_count / context.asked.expected_words
    if length < _SKETCH and not is_sound(context):
        yield Finding(
            "say_more", middle, (1 - length) * context.asked.expected_words / 30, urgency=0.85
        )
    if feelings := list(_NAMES_A_FEELING.finditer(context.text)):
        told = Span(start=feelings[0].start(), end=feelings[0].end())
        yield Finding("show_feeling", told, len(feelings))
    if ingredients.dialogue(context, _ANY).met is False:
        reporting = context.saying(_REPORTS_SPEECH)
        yield Finding("add_dialogue", (reporting or [middle])[0], urgency=1 if reporting else 0.7)
    is_personal = _ABOUT_THE_WRITER.search(context.task.prompt)
    if is_personal and not context.saying(ingredients.REFLECTS) and not is_sound(context):
        # A last line in the present may be looking back without saying so.
        is_all_past = not any(w.tag in ("VBZ", "VBP") for s in sentences[-2:] for w in s.words)
        yield Finding("say_what_changed", sentences[-1], is_sure=is_all_past)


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
        yield Finding("compare_directly", body[0])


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


DETECTORS = (about_a_story, about_a_summary, about_a_comparison, about_an_explanation)
