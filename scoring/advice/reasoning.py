"""Finds where a case or an explanation could be better supported and shaped."""

from collections.abc import Iterator, Sequence

from scoring.advice.detail import detail_in
from scoring.advice.finding import Context, Finding, is_whole, stretch, words_in
from scoring.checklist import interpreting, stance
from scoring.checklist.response import cue, root_of, roots_in
from scoring.feedback import Demand, Element, ElementKind
from scoring.text.document import Sentence, overlaps

# [In this essay I will tell you why]
_ANNOUNCES = cue(
    r"in this (?:essay|paper|letter),? (?:i|you|we)"
    r"|(?:i am|i'?m) (?:going|here) to (?:tell|talk|explain|show|give|compare)\w*"
    r"|i will (?:be )?(?:tell|talk|explain|discuss|show)\w*"
)
# [For example, when I was ten]
_GIVES_A_CASE = cue(r"for example|for instance|one time|when i|my \w+|according to|\d\w*")
_OPPONENTS = cue(r"opponents|critics|those who|some (?:people|may|might|say)")
_NO_CLOSURE = 0.2
_THIN, _FULL = 35, 60  # words in a paragraph
_LITTLE_DETAIL = 9
_SKETCHY = 0.5  # of the length expected
_FROM_THE_READING = 0.72  # of a paragraph's words of substance
_WEAK_ANSWER = 3.6


def about_the_case(context: Context) -> Iterator[Finding]:
    outline, sentences = context.outline, context.essay.sentences
    if outline is None or context.asked.is_short:
        return
    full = [sentence for sentence in sentences if len(sentence.words) >= 5] or list(sentences)
    closure = outline.strongest["conclusion"]
    ends_in_the_body = len(context.essay.paragraphs) < 3 or words_in(context.last_paragraph) > 45
    has_none = closure < _NO_CLOSURE and ends_in_the_body and not stance.closes(context)
    is_demanded = bool(context.unmet("conclusion"))
    yield Finding("add_conclusion", full[-1], 1 - closure, has_none, urgency=1 + is_demanded / 2)
    for element in _weak(context, "position")[:1]:
        yield Finding("sharpen_position", element, is_sure=not context.unmet("position"))
    for element in _weak(context, "conclusion")[:1]:
        yield Finding("fuller_conclusion", element)
    if context.asked.text_type != "argument":
        return
    stated = context.elements("position")
    opening = stated[0] if stated else full[-1]
    jumps_in = "lead" in outline.missing and opening.start <= full[0].start
    yield Finding("add_lead", opening, 1 - outline.strongest["lead"], jumps_in)
    yield from _about_the_other_side(context, (context.elements("conclusion") or full[-1:])[0])


def _about_the_other_side(context: Context, ending: Element | Sentence) -> Iterator[Finding]:
    faced = stance.counterargument(context, Demand(text="")).met
    need = 1 - (context.chance_of("counterclaim") or 0)
    is_one_sided = faced is False and not context.unmet("position")
    is_demanded = bool(context.unmet("counterargument"))
    if context.asked.is_opinion or is_demanded:
        urgency = 3.5 if is_demanded else 1
        yield Finding("add_counterclaim", ending, need, is_one_sided, urgency=urgency)
    objections = context.elements("counterclaim")
    if objections and context.outline and context.outline.strongest["counterclaim"] >= 0.7:
        stands = "rebuttal" in context.outline.missing or bool(_weak(context, "rebuttal"))
        need = 1 - context.outline.strongest["rebuttal"]
        is_sure = stands and not context.unmet("position")
        yield Finding("answer_counterclaim", objections[0], need, is_sure)


def _weak(context: Context, kind: ElementKind) -> list[Element]:
    return [element for element in context.elements(kind) if element.quality == "weak"]


def about_support(context: Context) -> Iterator[Finding]:
    """Unless the essay is sound, its least supported point is the next thing to work on."""
    if context.asked.form in ("narrative", "description", "summary") or context.asked.is_short:
        return
    body = body_of(context)
    length = context.feedback.word_count / context.asked.expected_words
    details = [sum(detail_in(context, s) for s in paragraph) for paragraph in body]
    barest = body[details.index(min(details))] if body else context.essay.sentences
    if length < _SKETCHY and not context.is_sound:
        is_bare = sum(details) < _LITTLE_DETAIL * 1.3 * max(2, len(body))
        # Its need falls by one for every thirty words gained.
        need = (1 - length) * context.asked.expected_words / 30
        yield Finding("say_more", _its_point(context, barest), need, is_bare)
    if context.outline and context.outline.unsupported:
        unsupported = context.outline.unsupported
        yield Finding("support_claim", unsupported[0], len(unsupported))
    elif weak := _weak(context, "evidence"):
        holding = next((p for p in body if overlaps(p[0].start, p[-1].end, weak[:1])), None)
        if holding:
            yield Finding("support_claim", _its_point(context, holding), len(weak))
    thin = [
        paragraph
        for paragraph, detail in zip(body, details, strict=True)
        if words_in(paragraph) < _THIN and detail < _LITTLE_DETAIL and is_whole(paragraph)
    ]
    # Where every paragraph is short, the breaks are a habit of typing and not of thought.
    if thin and len(body) <= 5:
        yield Finding("develop_paragraph", stretch(thin[0][0], thin[0][-1]), len(thin))
    if context.asked.has_reading or context.asked.text_type == "analysis":
        yield from _about_borrowed_evidence(context, body)
    elif general := [p for p in body if words_in(p) >= _THIN and not _has_a_case(context, p)]:
        barest = min(general, key=lambda p: details[body.index(p)] / words_in(p))
        is_sure = context.asked.is_opinion or not context.is_sound
        yield Finding("real_example", stretch(barest[0], barest[-1]), len(general), is_sure)


def _about_borrowed_evidence(
    context: Context, body: Sequence[Sequence[Sentence]]
) -> Iterator[Finding]:
    given = roots_in(context.task.source)

    def is_from_the_reading(sentence: Sentence) -> bool:
        words = [w for w in sentence.words if not w.is_stop]
        share = sum(root_of(word.lower) in given for word in words) / max(1, len(words))
        is_quoted = len(context.own_words(sentence)) < len(sentence.words) / 2
        return len(words) >= 4 and (is_quoted or share >= _FROM_THE_READING)

    whole = [context.sentences_in([stretch(p[0], p[-1])]) for p in body]
    reported = [[s for s in paragraph if is_from_the_reading(s)] for paragraph in whole]
    bare = [
        taken
        for taken, paragraph in zip(reported, whole, strict=True)
        if words_in(taken) >= 0.5 * words_in(paragraph)
        and not any(interpreting.interprets(context, s) for s in paragraph[1:])
    ]
    if bare:
        yield Finding("explain_evidence", max(bare, key=words_in)[-1], len(bare))
    is_cited = context.quotations or context.feedback.borrowed or sum(map(len, reported)) > 1
    if context.task.source.strip() and not is_cited and context.asked.form != "documents":
        point = _its_point(context, body[0] if body else context.essay.sentences)
        yield Finding("use_the_reading", point, urgency=0.6)


def about_a_short_answer(context: Context) -> Iterator[Finding]:
    """Where there are key points, they say what is missing."""
    if context.asked.is_short and not context.key_points and context.content < _WEAK_ANSWER:
        length = context.feedback.word_count / context.asked.expected_words
        is_of_a_text = context.asked.has_reading and context.asked.text_type != "summary"
        point = max(context.essay.sentences, key=lambda s: len(context.new_words(s)))
        if length < 0.8:
            yield Finding("say_more", point, (1 - length) * 4, case="short" * is_of_a_text)
        elif is_of_a_text:
            yield Finding("explain_evidence", max(context.sentences, key=lambda s: len(s.words)))


def about_announcing(context: Context) -> Iterator[Finding]:
    if not context.asked.is_story and (announcing := context.saying(_ANNOUNCES)):
        yield Finding("do_not_announce", announcing[0], len(announcing))


def body_of(context: Context) -> list[tuple[Sentence, ...]]:
    """The paragraphs that make the writer's own points."""
    paragraphs = context.essay.paragraphs
    if len(paragraphs) < 3:
        return [p for p in paragraphs if words_in(p) >= _FULL] or list(paragraphs)
    framing = context.elements("position")[:1] + context.elements("conclusion")[-1:]
    body = [
        paragraph
        for paragraph in paragraphs[1:-1]
        if not _OPPONENTS.search(paragraph[0].text)  # the other side's case need not be built up
        and (
            words_in(paragraph) >= _FULL
            or not overlaps(paragraph[0].start, paragraph[-1].end, framing)
        )
    ]
    return body or list(paragraphs[1:-1])


def _its_point(context: Context, paragraph: Sequence[Sentence]) -> Sentence:
    claimed = context.sentences_in(context.elements("claim"))
    inside = [s for s in claimed if paragraph[0].start <= s.start <= paragraph[-1].start]
    opens_the_essay = paragraph[0].start == context.essay.sentences[0].start
    return inside[0] if inside else paragraph[min(opens_the_essay, len(paragraph) - 1)]


def _has_a_case(context: Context, paragraph: Sequence[Sentence]) -> bool:
    words = [word for sentence in paragraph for word in context.new_words(sentence)]
    is_told = sum(word.tag == "VBD" for sentence in paragraph for word in sentence.words) >= 2
    is_marked = any(_GIVES_A_CASE.search(sentence.text) for sentence in paragraph)
    return is_told or is_marked or any(word.is_name or word.pos == "NUM" for word in words)


DETECTORS = (about_the_case, about_support, about_a_short_answer, about_announcing)
