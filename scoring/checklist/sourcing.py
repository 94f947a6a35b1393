"""Checks for quotations, citations and the use of sources."""

import re
from bisect import bisect_left

from scoring.checklist.response import Passage, Response, Result, Submission, cue, root_of, roots_in
from scoring.feedback import Demand, SetAside, SetAsideKind, Span
from scoring.text.document import Sentence
from scoring.text.proper import EssayProper
from scoring.text.words import count_words

_LABEL = r"(?:\d{1,2}|(?-i:[A-H]))\b"
_KIND_OF_SOURCE = r"(?:doc(?:ument)?|source|passage|text|article)s?\.? ?#?"
# [Document A] [Docs. 1 and 3]
_LABELLED = re.compile(rf"\b{_KIND_OF_SOURCE}({_LABEL}(?:(?:,| and| &|, and) ?{_LABEL})*)", re.I)
_HEADING = re.compile(rf"^\W*{_KIND_OF_SOURCE}({_LABEL})", re.IGNORECASE | re.MULTILINE)
# [According to the article] [In line 4]
_CREDITS = cue(
    r"according to|(?:paragraph|line|page|stanza|chapter|act|scene|doc(?:ument)?|source)s? \d+"
    r"|(?:the|this) (?:\w+ )?(?:text|article|passage|author|story|poem|excerpt|memoir|essay|study"
    r"|report|reading|writer|poet) (?:\w+ )?(?:says|said|states?|stated|tells|mentions|explains"
    r"|writes|describes|shows|found)|in the (?:text|article|passage|excerpt)"
)
_SHARED_WORDS = 3  # that a sentence must take from one source alone, to be drawing on it
_LONG_READING = 1000  # words
_FEWEST_QUOTED = 2  # words; one in quotation marks may only be a term


def quotations(response: Response, demand: Demand) -> Result:
    quoted = response.quotations
    phrases = [span for span in quoted if count_words(response.text_of(span)) >= _FEWEST_QUOTED]
    if len(phrases) >= demand.count:
        return Result(True, phrases)
    has_a_stray_mark = response.text.count('"') % 2
    return Result(None if has_a_stray_mark or len(quoted) >= demand.count else False, quoted)


def citations(response: Submission, demand: Demand) -> Result:
    """The style of a citation is not judged."""
    cited = [_sentence_before(response, mark) for mark in _set_aside(response, "citation")]
    cited += response.saying(_LABELLED)
    if len(cited) >= demand.count:
        return Result(True, cited)
    loose = response.saying(_CREDITS)
    may_cite = len(cited) + len(loose) >= demand.count or "(" in response.text
    return Result(None if may_cite else False, [*cited, *loose])


def references(response: Submission, _: Demand) -> Result:
    if _set_aside(response, "references", "footnotes"):
        return Result(True)
    return Result(None if re.search(r"(?i)cited|https?:|www\.|sources:", response.text) else False)


def title(response: Submission, _: Demand) -> Result:
    if _set_aside(response, "title"):
        return Result(True)
    may_be_one = _set_aside(response, "heading") or count_words(response.text.split("\n")[0]) < 12
    return Result(None if may_be_one else False)


def sources(response: Submission, demand: Demand) -> Result:
    """A source counts if it is named, or if a sentence plainly draws on it."""
    used = _named_sources(response)
    given = _given_sources(response.task.source)
    for label, sentence in _drawn_on(response, given, _SHARED_WORDS):
        used.setdefault(label, sentence)
    if len(used) >= demand.count:
        return Result(True, list(used.values()))
    # Without the sources to compare with, an essay may be using them and not naming them.
    if len(given) < demand.count:
        has_none = not (used or response.quotations or response.saying(_CREDITS))
        return Result(False if has_none and not response.asked.has_reading else None)
    touched = {label for label, _ in _drawn_on(response, given, _SHARED_WORDS - 1)}
    # Long sources share most of their words, so the use of one can go unseen.
    unseen = count_words(response.task.source) > _LONG_READING
    may_be_met = len(touched | set(used)) + unseen >= demand.count
    return Result(None if may_be_met else False, list(used.values()))


def reading(response: Response, _: Demand) -> Result:
    """Evidence from the text may be quoted, credited or retold."""
    found: list[Passage] = [*response.quotations, *response.saying(_CREDITS)]
    found += [passage for passage in response.analysis.borrowed if passage.origin == "source"]
    if found or not response.task.source.strip():
        return Result(True if found else None, found)
    given = roots_in(response.task.source)
    shared = [
        (sum(root_of(word.lower) in given for word in response.new_words(sentence)), sentence)
        for sentence in response.essay.sentences
    ]
    retold = [sentence for count, sentence in shared if count > _SHARED_WORDS]
    if retold:
        return Result(True, retold)
    return Result(False if sum(count for count, _ in shared) < _SHARED_WORDS else None)


def _named_sources(response: Submission) -> dict[str, Sentence]:
    """By label, or by the author in a citation, each with the sentence that first uses it."""
    named: dict[str, Sentence] = {}
    places = [(sentence.text, sentence, False) for sentence in response.sentences] + [
        (response.proper.original[mark.start : mark.end], _sentence_before(response, mark), True)
        for mark in _set_aside(response, "citation")
    ]
    for text, sentence, is_a_citation in places:
        labels = [n for found in _LABELLED.findall(text) for n in re.findall(_LABEL, found)]
        if is_a_citation and not labels:
            labels = re.findall(r"[(\[;] ?\W?([A-Z][a-z]{2,}|\d+(?=\]))", text)
        for label in labels:
            named.setdefault(label, sentence)
    return named


def names_a_source(sentence: Sentence) -> bool:
    return bool(_LABELLED.search(sentence.text))


def credits_the_text(sentence: Sentence) -> bool:
    return bool(_CREDITS.search(sentence.text))


def _given_sources(source: str) -> dict[str, frozenset[str]]:
    """For each labelled source, the words that no other has."""
    _, *pieces = _HEADING.split(source)
    roots = dict(zip(pieces[::2], map(roots_in, pieces[1::2]), strict=True))
    return {
        label: own.difference(*(other for name, other in roots.items() if name != label))
        for label, own in roots.items()
    }


def _drawn_on(
    response: Response, given: dict[str, frozenset[str]], fewest: int
) -> list[tuple[str, Sentence]]:
    drawn = []
    for sentence in response.sentences:
        words = {root_of(w.lower) for w in sentence.words if not w.is_stop} - response.prompt_roots
        drawn += [(label, sentence) for label, own in given.items() if len(words & own) >= fewest]
    return drawn


def _set_aside(response: Submission, *kinds: SetAsideKind) -> list[SetAside]:
    # Where the teacher has the whole text scored, nothing was set aside.
    found = response.proper.set_aside or EssayProper.of(response.proper.original).set_aside
    return [span for span in found if span.kind in kinds]


def _sentence_before(response: Submission, mark: Span) -> Sentence:
    """A citation is not in the essay proper, so the sentence that it follows stands for it."""
    place = bisect_left(response.proper.origins, (mark.start, 0))
    before = [sentence for sentence in response.sentences if sentence.start < place]
    return before[-1] if before else response.sentences[0]
