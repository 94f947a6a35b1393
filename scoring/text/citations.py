"""Finds citations and footnote marks inside an essay's sentences."""

from collections.abc import Iterator

import regex

from scoring.feedback import SetAside
from scoring.text.abbreviations import BEFORE_A_LABEL

_BRACKETED = regex.compile(r"\(([^()\n]{1,160})\)|\[([^\[\]\n]{1,60})\]")
_LABEL = r"(?:\d{1,4}[a-z]?|[A-Z]|[IVXivx]{1,5})\b"
_PLACE = (
    r"(?i:(?:doc|document|source|text|passage|article|paragraph|para|par|page|pg|pp?|lines?|ll?|act"
    r"|scene|chapter|ch|stanza|section|fig|figure|table)s?\.? ?#?|¶ ?)"
    rf"{_LABEL}(?:(?:[-–.:,&]| and| &) ?{_LABEL}){{0,6}}"
)
_NAME = r"\p{Lu}[\w'’.-]{0,30}+"
_NAMES = rf"{_NAME}(?:,? (?:(?:and|&|of|for|the|de|van) ){{0,2}}{_NAME}){{0,6}}(?: et al\.?)?"
_SOURCE = rf"(?:{_NAMES}|\"[^\"]{{1,90}}\")"
_NUMBERS = r"(?:\d{1,4}[a-z]?(?:[-–.:] ?\d{1,4}){0,3}|n\.d\.)"
_WHERE = rf"(?:{_PLACE}|{_NUMBERS})"
_LEAD_IN = r"(?:(?i:see|see also|cf\.|qtd\. in|as cited in|from|source:) )?"
# [Doc. A] [lines 3-4] [Smith 12] [Okada et al., 2019, p. 4] [2.2.66]
_SURE = regex.compile(
    rf"{_LEAD_IN}(?:{_PLACE}(?:,? (?:and )?(?:{_WHERE}|{_SOURCE})){{0,3}}"
    rf"|{_SOURCE}(?:,? {_WHERE}){{1,3}}|{_NAME} et al\.?|(?i:ibid)\.?(?:,? {_WHERE})?"
    r"|(?:\d{1,2}|[IVXivx]{1,4})\.(?:\d{1,2}|[IVXivx]{1,4})\.\d{1,4}(?:[-–]\d{1,4})?"
    r"|(?:https?://|www\.)\S+|[\w.-]+\.(?:com|org|gov|edu|net))\.?"
)
# [Smith] [335]: a citation after a quotation or at a sentence's end, and elsewhere perhaps a gloss.
_BY_ITS_PLACE = regex.compile(rf"{_LEAD_IN}{_SOURCE}|{_NUMBERS}(?:, {_WHERE})?")
# [March 2011] [Grade 9] [Only 5]: shaped like a name and a page, but part of what is being said.
_A_DETAIL = regex.compile(
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Grade|Year|Aged?|Room|Period|Level|Number"
    r"|Only|About|Around|Almost|Over|Under|Since|Until|Born|Died|In|At) \d"
)
_YEAR = regex.compile(rf"(?:1[5-9]|20)\d\d[a-z]?(?:, {_WHERE})?")
_NOTE_NUMBERS = regex.compile(r"\^?\d{1,3}(?:[-–,] ?\d{1,3}){0,5}")
# [In (Doc. A) a worker says]: the sentence needs it.
_LEADS_INTO_IT = regex.compile(r"(?r)\b(?i:in|according to|from|see) $")
# [sleep.¹] [sleep¹], but not [10⁶] or [cm²]
_RAISED = regex.compile(r"(?<=[\p{L}\d][.,;:!?\"')]{1,3}|\p{L}{4})(?<!\d\))[⁰¹²³⁴-⁹]{1,2}(?!\w)")
# [sleep.1 Most], but not [3.5] or [p.4]
_TYPED = regex.compile(r"(?<=(?P<word>\p{L}{1,12})[\"')]?[.,;!?][\"')]?)\d{1,2}(?=\s|$)")
_THEN_A_SENTENCE = regex.compile(r" *+(?:\n|$|[\"\p{Lu}])")


def find_citations(plain_text: str) -> Iterator[SetAside]:
    for match in _BRACKETED.finditer(plain_text):
        if _is_citation(match):
            yield SetAside(start=match.start(), end=match.end(), kind="citation")


def find_note_marks(plain_text: str) -> Iterator[SetAside]:
    typed = [m for m in _TYPED.finditer(plain_text) if m["word"].lower() not in BEFORE_A_LABEL]
    numbers = {int(match[0]) for match in typed}
    marks = [
        *_RAISED.finditer(plain_text),
        *(m for m in _BRACKETED.finditer(plain_text) if _is_note_number(m)),
        # [tired.2 hours later] lacks a space, unless it is one of a numbered run.
        *(
            match
            for match in typed
            if not numbers.isdisjoint({int(match[0]) - 1, int(match[0]) + 1})
            or (_THEN_A_SENTENCE.match(plain_text, match.end()) and _follows_a_stop(match))
        ),
    ]
    return (SetAside(start=mark.start(), end=mark.end(), kind="citation") for mark in marks)


def _follows_a_stop(match: regex.Match[str]) -> bool:
    return not {",", ";"} & set(match.string[match.end("word") : match.start()])


def _is_note_number(match: regex.Match[str]) -> bool:
    opens_a_line = match.string[match.start() - 1 : match.start()] in ("", "\n")
    return bool(match[2] and _NOTE_NUMBERS.fullmatch(match[2])) and not opens_a_line


def _is_citation(match: regex.Match[str]) -> bool:
    text, start, end = match.string, match.start(), match.end()
    parts = [" ".join(part.split()) for part in (match[1] or match[2]).split(";")]
    before = text[max(0, start - 40) : start]
    ends_a_clause = text[end : end + 1] in ("", "\n", ".", "!", "?")
    if _LEADS_INTO_IT.search(before) and not ends_a_clause:
        return False
    if _A_DETAIL.match(parts[0]) and not before.rstrip().endswith('"'):
        return False
    if all(map(_SURE.fullmatch, parts)):
        return True
    if not match[1] or len(parts) > 1:
        return False
    after_a_name = bool(regex.search(r"(?r)(?:\p{Lu}[\w']+|et al\.) $", before))
    after_a_quotation = before.rstrip().endswith('"')
    is_a_gloss = parts[0].isupper() or (parts[0].count(" ") > 2 and parts[0][0] != '"')
    is_placed = after_a_quotation or (ends_a_clause and not is_a_gloss)
    return bool(
        (after_a_name and _YEAR.fullmatch(parts[0]))
        or (is_placed and _BY_ITS_PLACE.fullmatch(parts[0]))
    )
