"""An essay's paragraphs as its writer meant them, whatever the line breaks."""

from itertools import groupby

from scoring.advice.finding import Context, words_in
from scoring.checklist.response import cue
from scoring.text.document import Sentence, overlaps

Paragraph = tuple[Sentence, ...]
_GOES_ON = cue(r"for (?:example|instance)|this (?:shows|means)")
_TURNS = cue(
    r"first\w*|second\w*|third\w*|next|lastly|final+y|another(?! example)|furthermore|moreover"
    r"|in addition|(?:one|the \w+|a \w+|my \w+) reason|in conclusion|over ?all|all in all"
)
# Wider than the checklist's sure signs, since advice must not overlook an objection.
_CONCEDES = cue(
    r"(?:some|other|many)(?:s| \w+)?(?: \w+)? (?:may|might|could|would|will|says?|think|argue|claim"
    r"|believe|worry|object|feel)|(?:you|(?:some)?one|they|people) (?:may|might|can|could) "
    r"(?:\w+ ){0,3}(?:say|think"
    r"|argu|worry|wonder|ask)\w*|i (?:understand|know|realize) (?:that|why|what you|some|you)"
    r"|on the other hand|it is true|opponents|critics|admittedly|granted|\w+s object|defenders"
    r"|(?:one|another|popular|counter) ?(?:\w+ )?(?:argument|objection|concern)s?"
)
_SCRAP, _FULL, _BLOCK = 12, 60, 150  # words


def paragraphs_of(context: Context) -> list[Paragraph]:
    groups = [tuple(group) for _, group in groupby(context.sentences, lambda s: s.paragraph)]
    if len(groups) < 3:
        groups = [piece for group in groups for piece in _by_point(context, group)]
    joined: list[Paragraph] = []
    for lines in groups:
        is_a_stray_break = joined and (
            joined[-1][-1].text[-1] not in ".?!\"')"
            or words_in(lines) < _SCRAP
            or _GOES_ON.match(lines[0].text)
        )
        joined.append(joined.pop() + lines if is_a_stray_break else lines)
    return joined


def _by_point(context: Context, block: Paragraph) -> list[Paragraph]:
    if words_in(block) < _BLOCK:
        return [block]
    ending = {conclusion.start for conclusion in context.elements("conclusion")}
    starts = [
        place
        for place, s in enumerate(block)
        if not place or _TURNS.match(s.text) or s.start in ending
    ]
    return [block[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def objections(context: Context) -> list[Sentence]:
    """Where the other side may be raised, after the opening."""
    mapped = context.elements("counterclaim")
    return [
        s
        for s in context.sentences
        if overlaps(s.start, s.end, mapped)
        or (_CONCEDES.search(s.text) and s.start > len(context.text) / 5)
    ]


def body_of(context: Context) -> list[Paragraph]:
    """The paragraphs that make the writer's own points. There is always one."""
    paragraphs = paragraphs_of(context)
    if len(paragraphs) < 3:
        return [max(paragraphs, key=words_in)]
    thesis = [e for e in context.elements("position")[:1] if e.start < len(context.text) / 4]
    ending = context.elements("conclusion")[-1:]
    theirs = objections(context) if context.asked.text_type == "argument" else []
    own = [p for p in paragraphs[:-1] if not any(sentence in theirs for sentence in p[:2])]
    body = [
        p
        for p in own
        if p != paragraphs[0]
        and not overlaps(p[0].start, p[-1].end, thesis)
        and (words_in(p) >= _FULL or not overlaps(p[0].start, p[-1].end, ending))
    ]
    return body or [max(own or paragraphs, key=words_in)]


def its_point(context: Context, paragraph: Paragraph) -> Sentence:
    """Its first claim, or else the first full sentence that is not the essay's opening."""
    claims = context.elements("claim")
    own = [s for s in paragraph if len(context.own_words(s)) >= 0.8 * len(s.words) >= 3]
    statements = [s for s in own if s != context.sentences[0] and not s.text.endswith("?")]
    statements = [s for s in statements if context.new_words(s)] or statements
    claimed = [s for s in statements if overlaps(s.start, s.end, claims)]
    return (claimed or statements or paragraph)[0]
