"""What a story or a description needs."""

from collections.abc import Iterator

from scoring.advice.detail import detail_in, is_sound
from scoring.advice.finding import Context, Finding, words_in
from scoring.checklist import ingredients
from scoring.checklist.response import cue
from scoring.feedback import Demand, Span
from scoring.text.document import Sentence, overlaps

# [I was so scared]
_NAMES_A_FEELING = cue(
    r"(?:i|he|she|we) (?:was|were|felt|got) (?:so |very |really |getting )?"
    r"(?:happy|sad|mad|angry|scared|nervous|excited|bored|upset|annoyed|embarrassed|frustrated)"
)
# [She told me to wait]
_REPORTS_SPEECH = cue(r"(?:told|asked) (?:me|us|him|her|them|my \w+) (?:to|that|if)|said that")
_NEXT_EVENT = cue(r"then|next|after (?:that|\w+,)|later|finally|first")
_TURNS = cue(r"suddenly|finally|but|until|realized|when|then")
_OF_ANYONE = cue(r"you|your|people|every(?:one|body)|any(?:one|body)|person|life")
_ANY = Demand(text="")
_A_TIMETABLE, _SKETCH, _A_LECTURE = 0.33, 0.3, 0.4


def about_a_story(context: Context) -> Iterator[Finding]:
    if context.asked.form not in ("narrative", "description"):
        return
    sentences, moment = context.essay.sentences, turning_point(context)
    is_flat = ingredients.senses(context, _ANY).met is False
    is_a_narrative = context.asked.text_type == "narrative"
    if is_flat or not (is_a_narrative or is_sound(context)):
        yield Finding("add_senses", moment, urgency=1 if context.asked.is_story else 2.5)
    if not is_a_narrative:
        return
    events = context.saying(_NEXT_EVENT)
    general = [s for s in sentences if _OF_ANYONE.search(s.text) and not _is_told(context, s)]
    if words_in(general) >= _A_LECTURE * words_in(sentences):
        yield Finding("tell_one_story", general[len(general) // 2], len(general))
    elif is_sound(context):
        pass
    elif len(events) >= max(4, _A_TIMETABLE * len(sentences)) and len(context.quotations) < 2:
        yield Finding("zoom_in", moment, len(events))
    elif context.length < _SKETCH:
        yield Finding("say_more", moment, (1 - context.length) * context.asked.expected_words / 30)
    else:
        yield Finding("zoom_in", moment, 0, case="moment", urgency=0.7)
    if feelings := list(_NAMES_A_FEELING.finditer(context.text)):
        told = Span(start=feelings[0].start(), end=feelings[0].end())
        yield Finding("show_feeling", told, len(feelings))
    if ingredients.dialogue(context, _ANY).met is False:
        reporting = context.saying(_REPORTS_SPEECH)
        yield Finding("add_dialogue", (reporting or [moment])[0], is_sure=bool(reporting))


def turning_point(context: Context) -> Sentence:
    """A guess: something that happens past the middle, and before any looking back."""
    sentences = context.essay.sentences
    inner = [s for s in sentences[1:-1] if not overlaps(s.start, s.end, context.quotations)]

    def promise(sentence: Sentence) -> float:
        return (
            _is_told(context, sentence)
            + 0.4 * bool(_TURNS.search(sentence.text))
            + 0.08 * min(detail_in(context, sentence), 5)
            - bool(ingredients.REFLECTS.search(sentence.text))
            - 2.5 * abs(sentence.start / len(context.text) - 0.55)
        )

    return max(inner or sentences, key=promise)


def _is_told(context: Context, sentence: Sentence) -> bool:
    """In the past tense, or spoken."""
    is_spoken = overlaps(sentence.start, sentence.end, context.quotations)
    return is_spoken or any(word.tag == "VBD" for word in sentence.words)
