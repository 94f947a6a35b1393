"""The punctuation of speech, which the tagger seldom saw and reads one sentence at a time."""

from collections.abc import Iterator, Sequence

import regex

from scoring.correction.proposal import Proposal
from scoring.correction.quotations import Quotation

_QUESTION = regex.compile(
    r"""(?:^|[.!?]\ )(?:\w+,\ )?(?:
          (?:what|where|when|why|who|how|which)(?:'(?:s|re|d|ll)|(?:\ \w+){0,2}?\ (?&helper))\b
        | (?!(?:do|have|don't)\ (?:it|that|this|the|your|my)\b)
          (?P<helper>am|(?:is|are|was|were|do|does|did|could|would|should|have|has)(?:n't)?
            |can|can't|will|won't|may|shall)
          \ (?:I|you|he|she|it|we|they|that|this|there|the|my|your|anyone)\b
        )[^.!?]*$""",
    regex.VERBOSE | regex.IGNORECASE,
)
_NEVER_A_NAME = regex.compile(
    r"(?:He|She|They|We|Someone|Everyone|The|My|Our|His|Her|Their|A|One)\b"
)
_OPENS_WITH_ITS_VERB = regex.compile(r"(?:Said|\p{Lu}\p{Ll}+ed) (?!\p{Ll}+ed\b|said\b|told\b)")
_SIGN = regex.compile(r"\b(?:sign|label|shirt|poster|sticker|banner|button|that|which) $")


def dialogue_proposals(text: str, quotations: Sequence[Quotation]) -> Iterator[Proposal]:
    for previous, quotation in zip([None, *quotations], quotations, strict=False):
        if quotation.after and quotation.words[0].isupper():
            yield from _before_the_tag(text, quotation, quotation.after)
        resumes = previous and previous.after and "." not in text[previous.end : quotation.start]
        if quotation.before and not resumes:  # ["Wait," she said, "for me."]
            yield from _after_the_tag(text, quotation, quotation.before)


def _before_the_tag(text: str, quotation: Quotation, tag: "regex.Match[str]") -> Iterator[Proposal]:
    close = quotation.end - 1
    inside, outside = text[close - 1], text[quotation.end].strip()
    asks = _QUESTION.search(quotation.words.rstrip(".,")) and not quotation.words.endswith("!")
    mark = "?" if asks else ","
    if inside.isalnum() and not outside:  # ["Come here" he said]
        yield _edit(close, close, mark, "dialogue_end")
    elif inside.isalnum() and text[close] == '"':  # British single quotes keep the comma outside
        yield _edit(close, close + 2, mark + '"', "dialogue_end")
    elif inside in ".," and inside != mark and _is_a_stop(quotation.words):
        yield _edit(close - 1, close, mark, "dialogue_end")  # ["I am hungry." she said]
    elif inside in "?!" and outside == ",":
        yield _edit(quotation.end, quotation.end + 1, "", "dialogue_end")

    if _NEVER_A_NAME.match(tag["tag"]) or _OPENS_WITH_ITS_VERB.match(tag["tag"]):
        start, word = tag.start("tag"), tag["tag"].split()[0]
        yield _edit(start, start + len(word), word.lower(), "dialogue_tag")  # ["Why?" She asked]


def _after_the_tag(text: str, quotation: Quotation, tag: "regex.Match[str]") -> Iterator[Proposal]:
    words, close = quotation.words, quotation.end - 1
    following = text[quotation.end :][:3]
    is_last = not following.partition("\n")[0].strip()
    is_a_sentence = " " in words and (words[-1] in ".!?" or is_last or following[0] == ".")
    if not is_a_sentence or words.istitle() or _SIGN.search(text, 0, tag.start()):
        return
    if not tag["pause"] and words[0].isupper():  # [She said "Open it."]
        place = len(text[: quotation.start].rstrip())
        yield _edit(place, place, ",", "dialogue_comma")
    first = regex.match(r"\p{Ll}+(?:'\p{Ll}+)?", words)
    if first and tag["pause"] == "," and quotation.is_speech:  # a text's own case is kept
        start = text.index(words, quotation.start)
        yield _edit(start, start + first.end(), first[0].capitalize(), "dialogue_capital")
    if is_last and text[close - 1].isalnum() and quotation.is_speech:
        mark = "?" if _QUESTION.search(words) else "."
        yield _edit(close, close, mark, "question_mark" if mark == "?" else "end_mark")


def _is_a_stop(words: str) -> bool:
    """Not that of [at 7 a.m.], or of [Well...]."""
    return not regex.search(r"\.\w?\.$|\betc\.$", words)


def _edit(start: int, end: int, replacement: str, pattern: str) -> Proposal:
    return Proposal(start, end, replacement, "dialogue", pattern=pattern)
