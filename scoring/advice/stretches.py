"""A harder thing to try, for work whose ideas need no mending."""

from collections.abc import Iterator

from scoring.advice import reading
from scoring.advice.detail import detail_in
from scoring.advice.finding import Context, Finding, words_in
from scoring.advice.paragraphs import body_of, its_point, objections
from scoring.advice.stories import turning_point
from scoring.checklist import interpreting, stance
from scoring.checklist.response import cue
from scoring.text.document import Sentence, overlaps

_WELL_SUPPORTED = 110  # words in a paragraph
_A_PARAGRAPH = 60  # words expected; a shorter answer is either complete or not
_LIKELY = 0.5
_ASKS_FOR_SEVERAL = cue(r"causes|effects|reasons|factors|obstacles|problems|challenges")
_RANKS = cue(r"most|greatest|biggest|main(?:ly)?|major|worst|above all|no single")


def to_go_further(context: Context) -> Iterator[Finding]:
    """A stretch has a need of 0 where a revision cannot be seen to meet it."""
    form, sentences = context.asked.form, context.essay.sentences
    if context.asked.expected_words < _A_PARAGRAPH or form == "summary":
        return
    if any(point.is_needed and point.status != "made" for point in context.key_points):
        return
    if form == "lab":
        yield Finding("test_your_result", sentences[0], 0)
    elif form in ("narrative", "description"):
        yield Finding("stay_in_the_moment", turning_point(context), 0)
    elif form == "analysis":
        yield _for_an_analysis(context)
    elif form == "documents" and (unweighed := _unweighed(context)):
        yield Finding("weigh_a_source", unweighed[0], 0)
    elif context.asked.text_type == "argument":
        yield _for_an_argument(context)
    elif len(sentences) > 3 and not (context.asked.is_short and context.key_points):
        yield _for_an_explanation(context)


def _for_an_analysis(context: Context) -> Finding:
    prompted = [span for span in context.analysis.borrowed if span.origin == "prompt"]
    quoted = [
        q for q in interpreting.long_quotations(context) if not overlaps(q.start, q.end, prompted)
    ]
    if not quoted:
        point = its_point(context, body_of(context)[0])
        return Finding("look_closer", point, 0, case="unquoted")
    for quotation in reversed(quoted):
        place = context.sentences.index(context.sentences_in([quotation])[-1])
        near = context.sentences[place : place + 2]
        if not any(interpreting.interprets(context, sentence) for sentence in near):
            return Finding("look_closer", quotation, 0)
    return Finding("test_your_case", _thesis(context), 0)


def _for_an_argument(context: Context) -> Finding:
    body = body_of(context)
    thinnest, fullest = min(body, key=words_in), max(body, key=words_in)
    size = words_in(thinnest)
    if size < min(_WELL_SUPPORTED, 0.6 * words_in(fullest)):
        # Its need falls by one for every thirty words of support gained.
        return Finding("strengthen_reason", its_point(context, thinnest), max(0, 10 - size / 30))
    is_mapped = (context.chance_of("counterclaim") or 0) >= _LIKELY
    mapped = context.sentences_in(context.elements("counterclaim")) if is_mapped else []
    if raised := [s for s in objections(context) if s in mapped or stance.raises_the_other_side(s)]:
        fullest_put = max(raised[:2], key=lambda sentence: len(context.new_words(sentence)))
        return Finding("test_your_case", fullest_put, 0, case="objection")
    return Finding("test_your_case", _thesis(context), 0)


def _for_an_explanation(context: Context) -> Finding:
    body = body_of(context)
    has_several = context.asked.form == "comparison" or _ASKS_FOR_SEVERAL.search(
        context.task.prompt
    )
    thinnest = min(body, key=words_in)
    if has_several and not context.saying(_RANKS) and (len(body) == 1 or words_in(thinnest) > 40):
        return Finding("weigh_your_points", context.sentences[-1], 0)
    if context.asked.is_short and context.asked.has_reading:
        details = reading.unexplained(context) or context.essay.sentences[1:-1]
        richest = max(details, key=lambda sentence: reading.details_taken(context, sentence))
        return Finding("go_one_step_deeper", richest, 0, case="short")
    if context.asked.form == "comparison":
        return Finding("go_one_step_deeper", its_point(context, thinnest), 0)
    # The statement that the reader must most take on trust.
    barest = min(body, key=lambda paragraph: sum(map(_is_pinned_down, paragraph)) / len(paragraph))
    loose = [s for s in barest if not _is_pinned_down(s) and detail_in(context, s) > 1]
    return Finding("go_one_step_deeper", (loose or barest)[-1], 0)


def _is_pinned_down(sentence: Sentence) -> bool:
    return any(word.is_name or word.pos == "NUM" for word in sentence.words)


def _thesis(context: Context) -> Sentence:
    stated = context.sentences_in(context.elements("position"))
    committed = [sentence for sentence in stated if stance.commits(sentence)]
    return (committed or stated or context.essay.sentences)[0]


def _unweighed(context: Context) -> list[Sentence]:
    weighing = {s.paragraph for s in context.saying(interpreting.WEIGHS_A_SOURCE)}
    used = [
        span for item in context.feedback.checklist if item.kind == "sources" for span in item.spans
    ]
    return [s for s in context.sentences_in(used) if s.paragraph not in weighing]
