"""Finds the parts that a case lacks, or has in a weak form."""

from collections.abc import Iterator

from scoring.advice.detail import is_sound
from scoring.advice.finding import Context, Finding, words_in
from scoring.checklist import stance
from scoring.checklist.response import cue
from scoring.feedback import Demand, Element, ElementKind
from scoring.text.document import Sentence

# [In this essay I will tell you why]
_ANNOUNCES = cue(
    r"in this (?:essay|paper|letter),? (?:i|you|we)"
    r"|(?:i am|i'?m) (?:going|here) to (?:tell|talk|explain|show|give|compare)\w*"
    r"|i will (?:be )?(?:tell|talk|explain|discuss|show)\w*"
)
_NO_CLOSURE = 0.2
_BRIEF_ENDING = 45  # words


def about_the_case(context: Context) -> Iterator[Finding]:
    outline, sentences = context.outline, context.essay.sentences
    if outline is None or context.asked.is_short:
        return
    full = [sentence for sentence in sentences if len(sentence.words) >= 5] or list(sentences)
    closure = outline.strongest["conclusion"]
    ends_in_the_body = (
        len(context.essay.paragraphs) < 3 or words_in(context.last_paragraph) > _BRIEF_ENDING
    )
    has_none = closure < _NO_CLOSURE and ends_in_the_body and not stance.closes(context)
    is_demanded = bool(context.unmet("conclusion"))
    yield Finding("add_conclusion", full[-1], 1 - closure, has_none, urgency=1 + is_demanded / 2)
    if context.asked.text_type != "argument":
        return
    for element in _weak(context, "position")[:1]:
        yield Finding("sharpen_position", element, is_sure=not context.unmet("position"))
    for element in _weak(context, "conclusion")[:1]:
        yield Finding("fuller_conclusion", element, is_sure=not is_sound(context))
    stated = context.elements("position")
    opening = stated[0] if stated else full[-1]
    jumps_in = "lead" in outline.missing and opening.start <= full[0].start
    yield Finding(
        "add_lead", opening, 1 - outline.strongest["lead"], jumps_in and is_sound(context)
    )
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


def about_announcing(context: Context) -> Iterator[Finding]:
    if not context.asked.is_story and (announcing := context.saying(_ANNOUNCES)):
        yield Finding("do_not_announce", announcing[0], len(announcing))


DETECTORS = (about_the_case, about_announcing)
