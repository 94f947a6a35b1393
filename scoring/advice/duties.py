"""Steps for an essay that does not do what was asked: from its flags, key points and checklist."""

from collections.abc import Iterator

from scoring.advice.detail import is_sound
from scoring.advice.finding import Context, Finding, listed
from scoring.advice.reading import quoted_share
from scoring.checklist import interpreting
from scoring.checklist.response import Passage
from scoring.feedback import Checked
from scoring.task.demands import subject_in

# For a demand that is unmet: its step, and how much more that matters than when it is not demanded.
_STEP_FOR = {
    "sources": ("use_more_sources", 1.0),
    "citations": ("cite_sources", 1.0),
    "data": ("use_data", 1.0),
    "reasoning": ("explain_why", 1.0),
    "reading": ("use_the_reading", 1.0),
    "dialogue": ("add_dialogue", 2.2),
    "senses": ("add_senses", 2.0),
}
_MOSTLY_DROPPED = 0.6
_MUCH_QUOTED, _NEARLY_ALL_QUOTED = 0.45, 0.7  # of the words


def from_flags(context: Context) -> Iterator[Finding]:
    feedback = context.feedback
    if "off_topic" in feedback.flags:
        yield Finding("answer_the_prompt", context.essay.sentences[0])
    copied = [
        p for p in feedback.borrowed if f"copies_{p.origin}" in feedback.flags and not p.quoted
    ]
    if copied:
        longest = max(copied, key=lambda p: (p.origin == "source", p.end - p.start))
        # Restating the question is a habit that many teachers ask for.
        yield Finding("own_words", longest, is_sure=longest.origin == "source")


def with_nothing_own(context: Context) -> Iterator[Finding]:
    """For an answer that is all copied or quoted."""
    if borrowed := context.analysis.borrowed:
        longest = max(borrowed, key=lambda passage: passage.end - passage.start)
        yield Finding("own_words", longest, case="quoted" * longest.quoted)


def about_quoting(context: Context) -> Iterator[Finding]:
    is_a_summary = context.asked.text_type == "summary"
    is_much = quoted_share(context) >= (_MUCH_QUOTED if is_a_summary else _NEARLY_ALL_QUOTED)
    if context.asked.is_short and context.asked.has_reading and context.quotations and is_much:
        longest = max(context.quotations, key=lambda passage: passage.end - passage.start)
        yield Finding("own_words", longest, case="quoted", urgency=0.6)


def from_key_points(context: Context) -> Iterator[Finding]:
    """Neither step names the point, which would give the answer away."""
    wrong = [idea.evidence for idea in context.ideas if idea.is_to_check and idea.evidence]
    if wrong:
        yield Finding("check_the_facts", min(wrong, key=lambda span: span.start), len(wrong))
    missing = [point for point in context.key_points if point.status == "missing"]
    if wrong or not missing:
        return
    if context.asked.is_short and len(missing) == len(context.key_points):
        yield Finding("look_again", context.essay.sentences[0], len(missing))
    elif not context.unmet("part", "subject", "data", "reasoning"):
        is_much = any(p.required for p in missing) or 3 * len(missing) >= len(context.key_points)
        last = context.essay.sentences[-1]
        yield Finding("complete_the_answer", last, len(missing), urgency=1 if is_much else 0.4)


def about_the_question(context: Context) -> Iterator[Finding]:
    sentences = context.essay.sentences
    for item in context.unmet("position"):
        is_a_fence = item.spans and not context.asked.is_lab
        yield Finding("take_a_position", item.spans[0] if is_a_fence else sentences[0])
    if subjects := context.unmet("subject"):
        names = listed([subject_in(item.demand) for item in subjects])
        case = "subject" if context.asked.text_type == "comparison" else "mention"
        yield Finding("answer_every_part", _a_point(context), len(subjects), words=names, case=case)
    elif parts := context.unmet("part", "similarities"):
        asked = listed([item.demand for item in parts])
        urgency = 1 if parts[0].kind == "part" else 0.4
        yield Finding("answer_every_part", sentences[-1], len(parts), words=asked, urgency=urgency)


def about_evidence(context: Context) -> Iterator[Finding]:
    if context.asked.is_story or context.asked.text_type == "summary":
        return
    dropped, quoted = interpreting.unexplained(context), interpreting.long_quotations(context)
    is_a_habit = len(dropped) >= max(2, _MOSTLY_DROPPED * len(quoted))
    is_mostly_quotation = is_a_habit and len(dropped) >= 0.2 * len(context.sentences)
    is_of_a_text = context.asked.has_reading or context.asked.text_type == "analysis"
    if dropped and (is_of_a_text or is_mostly_quotation):
        urgency = 1 if is_mostly_quotation else 0.45
        is_sure = is_a_habit and not is_sound(context)
        yield Finding("explain_quote", dropped[0], len(dropped), is_sure, urgency=urgency)
    if not is_mostly_quotation:
        for item in context.unmet("analysis"):
            body = [span for span in item.spans if span.start > context.sentences[0].end]
            yield Finding("analyse_not_retell", (body or item.spans)[0])


def from_the_checklist(context: Context) -> Iterator[Finding]:
    counts = {demand.text: demand.count for demand in context.asked.demands}
    for item in context.unmet("quotations"):
        case = "too_few" if item.spans else ""
        yield Finding("use_the_reading", _a_point(context), count=counts[item.demand], case=case)
    for item in context.unmet(*_STEP_FOR):
        kind, urgency = _STEP_FOR[item.kind]
        # With nothing borrowed there is nothing to cite yet.
        is_sure = item.kind != "citations" or not context.unmet("quotations", "reading")
        place = _place_for(context, item)
        yield Finding(kind, place, 1, is_sure, count=counts[item.demand], urgency=urgency)
    if rest := context.unmet("title", "references", "terms", "paragraphs", "errors"):
        asked = listed([item.demand for item in rest])
        yield Finding("meet_the_checklist", context.essay.sentences[-1], len(rest), words=asked)


def _place_for(context: Context, item: Checked) -> Passage:
    if item.kind == "citations" and context.quotations:
        return context.quotations[0]
    if item.kind in ("data", "reasoning"):
        return context.essay.sentences[0 if item.kind == "data" else -1]
    return _a_point(context)


def _a_point(context: Context) -> Passage:
    """Somewhere in the body: a claim, or else the fullest sentence."""
    sentences = context.essay.sentences
    claims = [c for c in context.elements("claim") if c.start > sentences[0].end]
    return claims[0] if claims else max(sentences[1:-1] or sentences, key=lambda s: len(s.words))


DETECTORS = (
    from_flags,
    about_quoting,
    from_key_points,
    about_the_question,
    about_evidence,
    from_the_checklist,
)
