"""Finds how an essay's points could best be taken further.

No rule can be sure that support is absent, so these steps only ask for more of it.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from scoring.advice import reading
from scoring.advice.detail import detail_in, is_sound
from scoring.advice.finding import Context, Finding, stretch, words_in
from scoring.advice.paragraphs import Paragraph, body_of, its_point
from scoring.checklist import interpreting
from scoring.checklist.response import cue
from scoring.text.document import Sentence

# [For example, when I was ten]
_GIVES_A_CASE = cue(
    r"(?:an?|one|another|for) (?:example|instance)|one time|when i|my \w+|according to|\d\w*"
    r"|let'?s say|imagine|say (?:you|an?|there)"
)
_SAYS_SOMETHING = 2  # particulars
_THIN = 35  # words in a paragraph
_SKETCHY, _BRIEF, _FULL_LENGTH = 0.3, 0.65, 0.8  # of the length expected
_FEW_DETAILS, _MANY_DETAILS = 6, 12  # from a reading
_LONG_READING = 400  # words
_MOSTLY = 0.55
_SAME_THING, _A_HABIT = 0.8, 3  # how alike two sentences are, and how many such
_WEAK, _FULL_ANSWER = 3.4, 4.5  # content scores
_A_GAIN = 30  # words; the need for more falls by one with each


def about_support(context: Context) -> Iterator[Finding]:
    if context.asked.form in ("narrative", "description", "summary") or context.asked.is_short:
        return
    body = body_of(context)
    details = {p: sum(detail_in(context, sentence) for sentence in p) for p in body}
    point = _where_it_stops(context, min(body, key=lambda p: details[p] + words_in(p) / 10))
    if not is_sound(context):
        # Whatever else is found, an essay that is not yet sound has a point to develop.
        need = max(0, 2 - context.length) * context.asked.expected_words / _A_GAIN
        urgency = 1 if context.length < _SKETCHY else 0.75 if context.length < _BRIEF else 0.55
        case = ""
        if context.asked.is_opinion and context.asked.has_reading:
            case = "reading"
        elif context.asked.is_opinion and context.length >= _FULL_LENGTH:
            case, urgency = "full", 0.49
        yield Finding("say_more", point, need, case=case, urgency=urgency)
    yield from _about_repeats(context, body)
    if context.asked.has_reading or context.asked.text_type == "analysis":
        yield from _about_the_reading(context, body)
    elif context.asked.is_opinion:
        general = [p for p in body if words_in(p) >= _THIN and not _has_a_case(context, p)]
        if general:
            barest = min(general, key=lambda paragraph: details[paragraph] / words_in(paragraph))
            is_sure = not is_sound(context)
            passage = stretch(its_point(context, barest), barest[-1])
            yield Finding("real_example", passage, len(general), is_sure)


def _where_it_stops(context: Context, paragraph: Paragraph) -> Sentence:
    """Its last real statement. To ask for more at an earlier one is to ask for what follows."""
    said = [sentence for sentence in paragraph if detail_in(context, sentence) >= _SAYS_SOMETHING]
    return said[-1] if said else its_point(context, paragraph)


def _about_repeats(context: Context, body: Sequence[Paragraph]) -> Iterator[Finding]:
    """An opening and an ending may well restate the body, so only the body is compared."""
    essay, inside = context.essay, {s.end for paragraph in body for s in paragraph}
    rows = [
        row
        for row, s in enumerate(essay.sentences[:-1])
        if s.end in inside and len(context.new_words(s)) >= 3
    ]
    likeness = np.tril(essay.vectors[rows] @ essay.vectors[rows].T, -1).max(axis=1, initial=0)
    if repeats := int((likeness >= _SAME_THING).sum()):
        is_sure = repeats >= max(_A_HABIT - 1, 0.15 * len(rows)) and not is_sound(context)
        yield Finding("say_it_once", essay.sentences[rows[likeness.argmax()]], repeats, is_sure)


def _about_the_reading(context: Context, body: Sequence[Paragraph]) -> Iterator[Finding]:
    taken, quoted = reading.details_taken(context, *context.sentences), context.quotations
    inside = {sentence for paragraph in body for sentence in paragraph}
    if bare := [sentence for sentence in reading.unexplained(context) if sentence in inside]:
        share = words_in(reading.reported(context)) / words_in(context.sentences)
        only_reports = share >= _MOSTLY and taken >= _MANY_DETAILS
        yield Finding(
            "explain_evidence",
            max(bare, key=lambda sentence: reading.details_taken(context, sentence)),
            len(bare),
            not is_sound(context),
            case="reports" * only_reports,
            urgency=1.5 if only_reports else 1,
        )
    if context.asked.form == "documents":
        return
    if len(context.task.source.split()) >= _LONG_READING:
        is_little = taken <= _FEW_DETAILS and len(interpreting.long_quotations(context)) < 2
    else:
        is_little = context.asked.text_type == "analysis" and not quoted
    if is_little:
        barest = min(body, key=lambda paragraph: reading.details_taken(context, *paragraph))
        yield Finding("use_the_reading", its_point(context, barest), urgency=0.68)


def about_a_short_answer(context: Context) -> Iterator[Finding]:
    """Where there are key points, they say what is missing."""
    if not context.asked.is_short or context.key_points:
        return
    sentences, is_a_summary = context.essay.sentences, context.asked.text_type == "summary"
    statements = [sentence for sentence in sentences[1:] if len(sentence.words) > 5] or sentences
    point = _where_it_stops(context, tuple(statements))
    is_of_a_text = context.asked.has_reading and not is_a_summary
    is_done = context.content >= _FULL_ANSWER or is_sound(context)
    is_thin = context.content < _WEAK or context.length < _BRIEF
    is_brief = is_thin or context.length < _FULL_LENGTH
    leaves_much_out = is_a_summary and len(context.task.source.split()) >= _LONG_READING
    if not is_done and (is_brief or leaves_much_out or is_of_a_text):
        need = max(0, 2 - context.length) * 4
        case = "short" if is_of_a_text else "" if is_a_summary else "brief"
        yield Finding("say_more", point, need, case=case, urgency=0.9 if is_thin else 0.5)
    asks_for_evidence = any(demand.kind == "reading" for demand in context.asked.demands)
    is_quoted = context.quotations or context.feedback.borrowed or '"' in context.text
    # A question of fact can be answered with the text's facts, and none of its words.
    has_facts = context.asked.form == "explanation" and (
        reading.details_taken(context, *context.sentences) > _MANY_DETAILS
    )
    if asks_for_evidence and not (is_quoted or has_facts):
        yield Finding("use_the_reading", point, urgency=0.6)
    if is_of_a_text and (bare := reading.unexplained(context)):
        passage = max(bare, key=lambda sentence: reading.details_taken(context, sentence))
        yield Finding("explain_evidence", passage, len(bare), not is_sound(context))


def _has_a_case(context: Context, paragraph: Paragraph) -> bool:
    words = [word for sentence in paragraph for word in context.new_words(sentence)]
    is_told = sum(word.tag == "VBD" for sentence in paragraph for word in sentence.words) >= 2
    is_marked = any(_GIVES_A_CASE.search(sentence.text) for sentence in paragraph)
    return is_told or is_marked or any(word.is_name or word.pos == "NUM" for word in words)


DETECTORS = (about_support, about_a_short_answer)
