"""A harder thing to try, for work whose ideas need no mending."""

from collections.abc import Iterator

from scoring.advice.detail import detail_in, is_sound
from scoring.advice.finding import Context, Finding, words_in
from scoring.advice.paragraphs import body_of, its_point
from scoring.checklist import ingredients, interpreting, stance
from scoring.text.document import Sentence

_WELL_SUPPORTED = 110  # words in a paragraph
_A_PARAGRAPH = 60  # words expected; a shorter answer is either complete or not


def to_go_further(context: Context) -> Iterator[Finding]:
    """A stretch has a need of 0 where a revision cannot be seen to meet it."""
    form, sentences, body = context.asked.form, context.essay.sentences, body_of(context)
    if context.asked.expected_words < _A_PARAGRAPH:
        return

    def richest(among: list[Sentence] | tuple[Sentence, ...]) -> Sentence:
        return max(among or sentences, key=lambda sentence: detail_in(context, sentence))

    if form == "summary":
        if len(sentences) > 2:
            yield Finding("connect_the_points", richest(sentences[1:]), 0)
    elif form == "lab":
        yield Finding("test_your_result", sentences[0], 0)
    elif form in ("narrative", "description"):
        later = [
            s for s in sentences[len(sentences) // 3 : -2] if ingredients.SENSES.search(s.text)
        ]
        yield Finding("try_another_way_in", richest(later or sentences[2:-1]), 0, is_sound(context))
    elif form == "analysis":
        if quoted := interpreting.long_quotations(context):
            yield Finding("look_closer", min(quoted, key=lambda q: _said_of(context, q.end)), 0)
        else:
            yield Finding("look_closer", richest(sentences[1:]), 0)
    elif form == "documents" and (unweighed := _unweighed(context)):
        yield Finding("weigh_a_source", unweighed[0], 0)
    elif context.asked.text_type == "argument":
        yield _for_an_argument(context)
    elif len(sentences) > 3 and not (context.asked.is_short and context.key_points):
        yield Finding("weigh_your_points", its_point(context, max(body, key=words_in)), 0)


def _for_an_argument(context: Context) -> Finding:
    body, stated = body_of(context), context.elements("position")
    if len(body) > 1:
        thinnest, fullest = min(body, key=words_in), max(body, key=words_in)
        size = words_in(thinnest)
        if size < min(_WELL_SUPPORTED, 0.6 * words_in(fullest)):
            # Its need falls by one for every thirty words of support gained.
            return Finding(
                "strengthen_reason", its_point(context, thinnest), max(0, 10 - size / 30)
            )
    committed = [s for s in context.sentences_in(stated) if stance.commits(s)]
    claim = (committed or context.sentences_in(stated) or [its_point(context, body[0])])[0]
    return Finding("test_your_case", claim, 0)


def _said_of(context: Context, place: int) -> int:
    """How many words follow in the paragraph, before the next quotation."""
    return len(context.text[place + 1 :].split("\n")[0].split('"')[0].split())


def _unweighed(context: Context) -> list[Sentence]:
    weighing = {s.paragraph for s in context.saying(interpreting.WEIGHS_A_SOURCE)}
    used = [
        span for item in context.feedback.checklist if item.kind == "sources" for span in item.spans
    ]
    return [s for s in context.sentences_in(used) if s.paragraph not in weighing]
