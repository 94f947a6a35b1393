"""Finds where an essay's points need more support, or more of the writer's own thinking."""

from collections.abc import Iterator, Sequence

from scoring.advice.detail import detail_in, is_sound
from scoring.advice.finding import Context, Finding, stretch, words_in
from scoring.advice.paragraphs import Paragraph, body_of, its_point
from scoring.checklist import interpreting
from scoring.checklist.response import cue, root_of, roots_in
from scoring.text.document import Sentence, overlaps

# [For example, when I was ten]
_GIVES_A_CASE = cue(r"for (?:an )?(?:example|instance)|one time|when i|my \w+|according to|\d\w*")
_SUPPOSES = cue(r"let'?s say|imagine|say (?:you|an?)")
_THIN, _FULL = 35, 60  # words in a paragraph
_LITTLE_DETAIL = 9
_SKETCHY, _THIN_SUMMARY, _FULL_LENGTH = 0.5, 0.65, 0.9  # of the length expected
_FROM_THE_READING = 0.72  # of a sentence's words of substance
_FULL_ANSWER = 4.5  # a content score
_A_GAIN = 30  # words; the need for more falls by one with each


def about_support(context: Context) -> Iterator[Finding]:
    if context.asked.form in ("narrative", "description", "summary") or context.asked.is_short:
        return
    body = body_of(context)
    details = {p: sum(detail_in(context, sentence) for sentence in p) for p in body}
    if not is_sound(context):
        # Whatever else is found, an essay that is not yet sound has a point to develop.
        length = context.feedback.word_count / context.asked.expected_words
        point = its_point(context, min(body, key=details.__getitem__))
        case = "reading" if context.asked.has_reading or context.asked.form == "analysis" else ""
        need = max(0, 2 - length) * context.asked.expected_words / _A_GAIN
        yield Finding(
            "say_more", point, need, case=case, urgency=0.85 if length < _SKETCHY else 0.58
        )
    if context.asked.is_opinion:  # the map was learned from such essays, and is less sure of others
        yield from _about_bare_claims(context, body)
    thin = [p for p in body if words_in(p) < _THIN and details[p] < _LITTLE_DETAIL]
    # Where every paragraph is short, the breaks are a habit of typing and not of thought.
    if thin and len(body) <= 5 and len(thin) < len(body):
        yield Finding("develop_paragraph", stretch(thin[0][0], thin[0][-1]), len(thin))
    if context.asked.has_reading or context.asked.text_type == "analysis":
        yield from _about_the_reading(context, body)
    elif context.asked.is_opinion:
        general = [p for p in body if words_in(p) >= _THIN and not _has_a_case(context, p)]
        if general:
            barest = min(general, key=lambda paragraph: details[paragraph] / words_in(paragraph))
            urgency = 1.2 if len(general) == len(body) else 1
            yield Finding(
                "real_example", stretch(barest[0], barest[-1]), len(general), urgency=urgency
            )


def _about_bare_claims(context: Context, body: Sequence[Paragraph]) -> Iterator[Finding]:
    weak = [element for element in context.elements("evidence") if element.quality == "weak"]
    # The map can miss the support in a full paragraph.
    slight = [paragraph for paragraph in body if words_in(paragraph) < _FULL]
    holding = [p for p in slight if overlaps(p[0].start, p[-1].end, weak)]
    unsupported = [
        claim
        for claim in (context.outline.unsupported if context.outline else ())
        if any(overlaps(p[0].start, p[-1].end, [claim]) for p in slight)
    ]
    if unsupported:
        yield Finding("support_claim", unsupported[0], len(unsupported))
    elif holding and not is_sound(context):
        yield Finding("support_claim", its_point(context, holding[0]), len(holding))


def _about_the_reading(context: Context, body: Sequence[Paragraph]) -> Iterator[Finding]:
    taken = {s for s in context.sentences if _is_from_the_reading(context, s)}
    bare = []
    for paragraph in body:
        reported = [sentence for sentence in paragraph if sentence in taken]
        if reported and words_in(reported) >= words_in(paragraph) / 2:
            after = [s for s in paragraph if s.start > reported[0].start and s not in taken]
            if not any(interpreting.comments(context, sentence) for sentence in after):
                bare.append(reported)
    if bare:
        yield Finding("explain_evidence", max(bare, key=words_in)[0], len(bare))
    is_used = context.quotations or context.feedback.borrowed or len(taken) > 1
    if context.task.source.strip() and not is_used and context.asked.form != "documents":
        yield Finding("use_the_reading", its_point(context, body[0]), urgency=0.6)


def about_a_short_answer(context: Context) -> Iterator[Finding]:
    """Where there are key points, they say what is missing."""
    if not context.asked.is_short or context.key_points or context.content >= _FULL_ANSWER:
        return
    length = context.feedback.word_count / context.asked.expected_words
    is_of_a_text = context.asked.has_reading and context.asked.text_type != "summary"
    point = max(context.essay.sentences, key=lambda sentence: len(context.new_words(sentence)))
    taken = [s for s in context.sentences if _is_from_the_reading(context, s)]
    bare = [s for s in taken if not _is_followed_up(context, s)]
    is_thin = length < (_THIN_SUMMARY if context.asked.text_type == "summary" else _FULL_LENGTH)
    # A question of fact is answered by retelling the right facts.
    is_borrowed = context.asked.text_type == "analysis" or context.feedback.borrowed
    if is_of_a_text and is_borrowed and words_in(bare) >= 0.4 * words_in(context.sentences):
        yield Finding("explain_evidence", max(bare, key=lambda s: len(s.words)), urgency=1.6)
    elif is_thin and not (length > _THIN_SUMMARY and is_sound(context)):
        yield Finding("say_more", point, max(0, 2 - length) * 4, case="short" * is_of_a_text)
    asks_for_evidence = any(demand.kind == "reading" for demand in context.asked.demands)
    is_quoted = context.quotations or '"' in context.text or context.feedback.borrowed
    if asks_for_evidence and not is_quoted and (len(taken) < 2 or not is_of_a_text):
        yield Finding("use_the_reading", point, urgency=0.5)


def _is_followed_up(context: Context, sentence: Sentence) -> bool:
    """It, or the sentence after it, says what it shows."""
    both = context.sentences[context.sentences.index(sentence) :][:2]
    return any(interpreting.MEANING.search(context.own_text(s)) for s in both) or any(
        interpreting.comments(context, s) and not _is_from_the_reading(context, s) for s in both[1:]
    )


def _is_from_the_reading(context: Context, sentence: Sentence) -> bool:
    """Quoted, copied or closely retold."""
    given, words = roots_in(context.task.source), [w for w in sentence.words if not w.is_stop]
    share = sum(root_of(word.lower) in given for word in words) / max(1, len(words))
    if len(context.own_words(sentence)) < len(sentence.words) / 2:
        return len(words) >= 3
    is_thought = interpreting.MEANING.search(sentence.text)
    return len(words) >= 4 and share >= _FROM_THE_READING and not is_thought


def _has_a_case(context: Context, paragraph: Paragraph) -> bool:
    words = [word for sentence in paragraph for word in context.new_words(sentence)]
    is_told = sum(word.tag == "VBD" for sentence in paragraph for word in sentence.words) >= 2
    is_marked = any(_GIVES_A_CASE.search(s.text) or _SUPPOSES.search(s.text) for s in paragraph)
    return is_told or is_marked or any(word.is_name or word.pos == "NUM" for word in words)


DETECTORS = (about_support, about_a_short_answer)
