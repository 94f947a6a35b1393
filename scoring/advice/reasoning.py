"""Finds where an essay's ideas could go further."""

import re
from collections.abc import Iterator

from scoring.advice.finding import Context, Finding, Passage, stretch
from scoring.argument.outline import Outline
from scoring.feedback import ElementKind, Span
from scoring.text.document import Sentence, overlaps

QUOTATION = re.compile(r"\"[^\"\n]{12,}\"")
# [In this essay I will tell you why]
_ANNOUNCES = re.compile(
    r"\b(?:in this (?:essay|paper|letter),? (?:i|you|we)"
    r"|(?:i am|i'?m) (?:going|here) to (?:tell|talk|explain|show|give)"
    r"|i will (?:be )?(?:tell|talk|explain|discuss|show))",
    re.IGNORECASE,
)
# [I was so scared]
_NAMES_A_FEELING = re.compile(
    r"\b(?:i|he|she|we|they) (?:was|were|felt|got) (?:so |very |really |getting )?"
    r"(?:happy|sad|mad|angry|scared|nervous|excited|bored|upset|annoyed|embarrassed|frustrated)\b",
    re.IGNORECASE,
)
# [She told me to wait]
_REPORTS_SPEECH = re.compile(
    r"\b(?:told|asked) (?:me|us|him|her|them) (?:to|that|if)\b|\bsaid that\b"
)
# [For example, when I was ten]
_GIVES_A_CASE = re.compile(
    r"\b(?:for example|for instance|such as|example|imagine|say you|like|if an?|let'?s say"
    r"|one time|when i|my)\b|\d|\"",
    re.IGNORECASE,
)
# [Critics say that it costs too much]
_OPPONENTS = re.compile(r"\b(?:opponents|critics|those who|some (?:people|may|might|say))\b", re.I)
# [Some parents might worry] [Although it is cheap]
_OTHER_SIDE = re.compile(
    r"\b(?:some|others?|many|people|you|one) (?:\w+ )?"
    r"(?:may|might|could|would|will|say|think|argue|believe)\b"
    r"|\b(?:although|even though|however|on the other hand|granted"
    r"|of course|i know|i understand)\b",
    re.IGNORECASE,
)
_WELL_SUPPORTED = 110  # words after a claim
_NO_CLOSURE = 0.25
_THIN, _GENERAL = 35, 60  # words in a paragraph


def words_in(sentences: tuple[Sentence, ...]) -> int:
    return sum(len(sentence.words) for sentence in sentences)


def is_whole(paragraph: tuple[Sentence, ...]) -> bool:
    """Not a piece left by a stray line break."""
    first, last = paragraph[0], paragraph[-1]
    return first.text[0].isupper() and len(first.words) > 3 and last.text[-1] in '.?!")'


def from_flags(context: Context) -> Iterator[Finding]:
    feedback = context.feedback
    if "off_topic" in feedback.flags:
        yield Finding("answer_the_prompt", context.essay.sentences[0])
    copied = [
        p for p in feedback.borrowed if f"copies_{p.origin}" in feedback.flags and not p.quoted
    ]
    if copied:
        yield Finding("own_words", max(copied, key=lambda passage: passage.end - passage.start))


def about_the_argument(context: Context) -> Iterator[Finding]:
    outline, sentences = context.outline, context.essay.sentences
    if outline is None:
        return
    full = [sentence for sentence in sentences if len(sentence.words) >= 5] or list(sentences)

    def lacks(step: str, kind: ElementKind, passage: Passage, *, also: bool = True) -> Finding:
        return Finding(step, passage, 1 - outline.strongest[kind], also and kind in outline.missing)

    def first(kind: ElementKind, otherwise: Passage) -> Passage:
        return next(iter(outline.of_kind(kind)), otherwise)

    has_position = outline.strongest["position"] >= 0.5
    # True of a weak ending as well as of none, so this needs less than certainty.
    closure = outline.strongest["conclusion"]
    yield Finding("add_conclusion", full[-1], 1 - closure, closure < _NO_CLOSURE)
    opening = first("position", full[-1])
    yield lacks("add_lead", "lead", opening, also=opening.start <= full[0].start and has_position)
    one_sided = has_position and not _OTHER_SIDE.search(context.essay.document.plain)
    yield lacks("add_counterclaim", "counterclaim", first("conclusion", full[-1]), also=one_sided)
    if outline.strongest["counterclaim"] >= 0.7:
        yield lacks("answer_counterclaim", "rebuttal", first("counterclaim", full[0]))
    if outline.unsupported:
        yield Finding("support_claim", outline.unsupported[0], len(outline.unsupported))
    yield from _short_conclusion(context, outline)


def _short_conclusion(context: Context, outline: Outline) -> Iterator[Finding]:
    closing = outline.of_kind("conclusion")
    if closing and outline.strongest["conclusion"] >= 0.8:
        last = context.essay.paragraphs[-1:]
        # A short last paragraph is all conclusion, whatever the map calls its other sentences.
        openings = [p[0].start for p in last if words_in(p) < _GENERAL]
        rest = tuple(
            s for s in context.essay.sentences if s.start >= min([closing[0].start, *openings])
        )
        if sum(len(s.words) >= 6 for s in rest) == 1 and words_in(rest) <= 28:
            yield Finding("fuller_conclusion", closing[0])


def to_go_further(context: Context) -> Iterator[Finding]:
    """A sound essay may still have a next idea to work on."""
    essay, text = context.essay, context.essay.document.plain
    supported = context.outline.supported_claims(text) if context.outline else []
    introduction = essay.paragraphs[0][-1].end if essay.paragraphs else 0
    supported = [(size, claim) for size, claim in supported if claim.start > introduction]
    if len(supported) >= 2:
        size, claim = min(supported, key=lambda pair: pair[0])
        support = text[claim.end :].split("\n")[0].strip()
        is_thin = (
            size < _WELL_SUPPORTED and support.endswith(".") and not re.search(r'[\d"]', support)
        )
        # Its need falls by one for every thirty words of support gained.
        yield Finding("strengthen_reason", claim, max(0, 10 - size / 30), is_thin)


def about_paragraphs(context: Context) -> Iterator[Finding]:
    if context.asked.is_story:
        return
    body = tuple(filter(is_whole, context.essay.paragraphs[1:-1]))
    if context.outline:  # an introduction or a conclusion may take more than one paragraph
        supporting = context.outline.of_kind("claim") + context.outline.of_kind("evidence")
        body = tuple(p for p in body if overlaps(p[0].start, p[-1].end, supporting))
        # The other side's case need not be built up.
        body = tuple(p for p in body if not _OPPONENTS.search(p[0].text))
        position = context.outline.of_kind("position")[:1]
        body = tuple(p for p in body if not overlaps(p[0].start, p[-1].end, position))
    thin = [paragraph for paragraph in body if words_in(paragraph) < _THIN]
    # Where every paragraph is short, the breaks are a habit of typing and not of thought.
    if thin and len(body) <= 5:
        yield Finding("develop_paragraph", stretch(thin[0][0], thin[0][-1]), len(thin))
    general = [
        paragraph
        for paragraph in body
        if words_in(paragraph) >= _GENERAL
        and not _GIVES_A_CASE.search(context.text_of(stretch(paragraph[0], paragraph[-1])))
        and not any(
            w.is_name or w.pos == "NUM" or w.tag == "VBD" for s in paragraph for w in s.words
        )
    ]
    if general:
        yield Finding("real_example", stretch(general[0][0], general[0][-1]), len(general))
    if announcing := [s for s in context.essay.sentences if _ANNOUNCES.search(s.text)]:
        yield Finding("do_not_announce", announcing[0], len(announcing))


def about_the_reading(context: Context) -> Iterator[Finding]:
    if context.asked.is_story or not context.asked.has_reading:
        return
    document, essay = context.essay.document, context.essay
    quotations = list(QUOTATION.finditer(document.plain))
    if not re.search(r"\"|''", document.plain) and not context.feedback.borrowed:
        yield Finding("use_the_reading", essay.sentences[len(essay.sentences) // 2])
    # Only a citation, such as "(paragraph 4)", may follow.
    unexplained = [
        match
        for match in quotations
        if len(match[0].split()) >= 8
        and match[0][1] != " "
        and re.match(r"\.? ?(?:\([^)\n]*\))?\.? *(?:\n|$)", document.plain[match.end() :])
    ]
    if unexplained:
        start, end = unexplained[0].span()
        yield Finding("explain_quote", Span(start=start + 1, end=end - 1), len(unexplained))


def about_the_story(context: Context) -> Iterator[Finding]:
    if not context.asked.is_story:
        return
    text = context.essay.document.plain
    if feelings := list(_NAMES_A_FEELING.finditer(text)):
        yield Finding(
            "show_feeling", Span(start=feelings[0].start(), end=feelings[0].end()), len(feelings)
        )
    reporting = [s for s in context.essay.sentences if _REPORTS_SPEECH.search(s.text)]
    if reporting and '"' not in text:
        yield Finding("add_dialogue", reporting[0])


DETECTORS = (
    from_flags,
    about_the_argument,
    about_paragraphs,
    about_the_reading,
    about_the_story,
    to_go_further,
)
