"""Finds the parts that a case lacks."""

from collections.abc import Iterator

from scoring.advice.detail import is_sound
from scoring.advice.finding import Context, Finding, words_in
from scoring.advice.paragraphs import objections
from scoring.checklist import stance
from scoring.checklist.response import cue

# [In this essay I will tell you why]
_ANNOUNCES = cue(
    r"in this (?:essay|paper|letter),? (?:i|you|we)"
    r"|(?:i am|i'?m) (?:going|here) to (?:tell|talk|explain|show|give|compare)\w*"
    r"|i will (?:be )?(?:tell|talk|explain|discuss|show)\w*"
)
_NO_CLOSURE, _NO_OBJECTION, _AN_OBJECTION = 0.2, 0.3, 0.7  # the reader's chances
_BRIEF_ENDING = 45  # words
_DEVELOPED = 3.2  # a content score; below it, the writer's own side needs the work


def about_the_case(context: Context) -> Iterator[Finding]:
    outline, sentences = context.outline, context.essay.sentences
    if outline is None or context.asked.is_short:
        return
    full = [sentence for sentence in sentences if len(sentence.words) >= 5] or list(sentences)
    closure = outline.strongest["conclusion"]
    ends_in_the_body = (
        len(context.essay.paragraphs) < 3 or words_in(context.last_paragraph) > _BRIEF_ENDING
    )
    is_demanded = bool(context.unmet("conclusion"))
    # A practised writer's ending may have none of the usual signs.
    has_none = closure < _NO_CLOSURE and not (stance.closes(context) or is_sound(context))
    is_sure = has_none and ends_in_the_body
    yield Finding("add_conclusion", full[-1], 1 - closure, is_sure, urgency=1 + is_demanded / 2)
    if context.asked.text_type != "argument":
        return

    chance, has_a_side = outline.strongest["counterclaim"], not context.unmet("position")
    is_unmet = bool(context.unmet("counterargument"))
    is_asked_for = any(demand.kind == "counterargument" for demand in context.asked.demands)
    if context.asked.is_opinion or is_asked_for:
        is_one_sided = is_unmet or (chance < _NO_OBJECTION and not objections(context))
        # With a reading, a middling essay does better to work on its evidence.
        is_ready = context.content >= _DEVELOPED and not context.asked.has_reading
        is_due = is_asked_for or is_ready or is_sound(context)
        ending = (context.elements("conclusion") or full[-1:])[-1]
        is_sure = is_one_sided and is_due and has_a_side
        urgency = 2 if is_unmet else 1.4 if is_asked_for else 1
        yield Finding("add_counterclaim", ending, 1 - chance, is_sure, urgency=urgency)
    if (raised := context.elements("counterclaim")) and chance >= _AN_OBJECTION:
        replies = context.elements("rebuttal")
        stands = "rebuttal" in outline.missing or any(e.quality == "weak" for e in replies)
        need = 1 - outline.strongest["rebuttal"]
        yield Finding("answer_counterclaim", raised[0], need, stands and has_a_side)


def about_announcing(context: Context) -> Iterator[Finding]:
    if not context.asked.is_story and (announcing := context.saying(_ANNOUNCES)):
        yield Finding("do_not_announce", announcing[0], len(announcing))


DETECTORS = (about_the_case, about_announcing)
