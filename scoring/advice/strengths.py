"""Finds things that an essay does well, the rarest achievement first."""

from collections.abc import Iterator
from itertools import pairwise

from scoring.advice.finding import Context, Finding
from scoring.advice.reasoning import QUOTATION
from scoring.feedback import Span

_SURE = 0.75
_FULL_EVIDENCE = 45  # words


def strengths(context: Context) -> Iterator[Finding]:
    essay, outline = context.essay, context.outline
    text = essay.document.plain
    if outline:
        for first, second in pairwise(outline.elements):
            sure = min(outline.strongest["counterclaim"], outline.strongest["rebuttal"]) >= _SURE
            if sure and (first.kind, second.kind) == ("counterclaim", "rebuttal"):
                yield Finding("answers_other_side", first)

    for match in QUOTATION.finditer(text):
        is_title = (
            match[0].istitle() or match[0].strip('",.').lower() in context.task.prompt.lower()
        )
        if (
            len(match[0].split()) >= (3 if context.asked.is_story else 7)
            and match[0][1] != " "
            and not is_title
        ):
            inside = Span(start=match.start() + 1, end=match.end() - 1)
            if context.asked.is_story or context.asked.has_reading:
                yield Finding("dialogue" if context.asked.is_story else "quotes_reading", inside)

    if outline:
        supported = outline.supported_claims(text)
        size, claim = max(supported, key=lambda pair: pair[0], default=(0, None))
        if claim and size >= _FULL_EVIDENCE:
            yield Finding("backs_up_claim", claim)
        for kind, strength in (("position", "clear_position"),):
            if outline.strongest[kind] >= _SURE:  # type: ignore[index]
                yield from (
                    Finding(strength, element)
                    for element in outline.elements
                    if element.kind == kind
                )

    yield Finding("on_the_page", max(essay.sentences[:5], key=lambda sentence: len(sentence.words)))
