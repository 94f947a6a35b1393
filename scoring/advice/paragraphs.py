"""An essay's paragraphs as its writer meant them, whatever the line breaks."""

from itertools import groupby

from scoring.advice.finding import Context, words_in
from scoring.checklist import stance
from scoring.checklist.response import cue
from scoring.text.document import Sentence, overlaps

Paragraph = tuple[Sentence, ...]
_GOES_ON = cue(r"for (?:example|instance)|this (?:shows|means)")
_SCRAP, _FULL = 12, 60  # words


def paragraphs_of(context: Context) -> list[Paragraph]:
    joined: list[Paragraph] = []
    for _, group in groupby(context.sentences, lambda sentence: sentence.paragraph):
        lines = tuple(group)
        is_a_stray_break = joined and (
            joined[-1][-1].text[-1] not in ".?!\"')"
            or words_in(lines) < _SCRAP
            or _GOES_ON.match(lines[0].text)
        )
        joined.append(joined.pop() + lines if is_a_stray_break else lines)
    return joined


def body_of(context: Context) -> list[Paragraph]:
    """The paragraphs that make the writer's own points. There is always one."""
    paragraphs = paragraphs_of(context)
    if len(paragraphs) < 3:
        return [max(paragraphs, key=words_in)]
    framing = context.elements("position")[:1] + context.elements("conclusion")[-1:]
    body = [
        p
        for p in paragraphs[1:-1]
        if not stance.raises_the_other_side(p[0])  # whose case need not be built up
        and (words_in(p) >= _FULL or not overlaps(p[0].start, p[-1].end, framing))
    ]
    return body or paragraphs[1:-1]


def its_point(context: Context, paragraph: Paragraph) -> Sentence:
    """Its first claim, or else the first full sentence that is not the essay's opening."""
    claims = context.elements("claim")
    own = [s for s in paragraph if len(context.own_words(s)) >= 0.8 * len(s.words) >= 3]
    statements = [s for s in own if s != context.sentences[0] and not s.text.endswith("?")]
    claimed = [s for s in statements if overlaps(s.start, s.end, claims)]
    return (claimed or statements or paragraph)[0]
