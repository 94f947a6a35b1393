"""Finds where a text tells of danger to its writer, or of a threat to others."""

import threading
from collections.abc import Iterable, Sequence

from scoring.care.classifier import DangerClassifier
from scoring.care.passages import Passage, passage_of, passages
from scoring.care.sieve import Sieve
from scoring.care.weighing import CareLimits, Embed, Weigher, limits_file, sieve_file
from scoring.downloads.care import CARE_ENCODERS, care_part, is_set_up
from scoring.feedback import LanguageCode, Span, Task
from scoring.text.words import plain

_SHORTEST_QUOTATION = 7  # words; a shorter sentence could match the reading by chance


class CareScreen:
    """Each passage is read in its own script's language, whatever the assignment's is."""

    def __init__(self, embed: Embed) -> None:
        """`embed` gives MiniLM's sentence vectors, which scoring has mostly made already."""
        self._embed = embed
        self._weighers: dict[LanguageCode, Weigher] = {}
        self._locks = {language: threading.Lock() for language in CARE_ENCODERS}
        self._weigher("en", has_classifier=True)

    def find(self, text: str, task: Task) -> tuple[Span, ...]:
        everything, found = list(passages(text)), []
        for language in CARE_ENCODERS:
            if own := [passage for passage in everything if passage.language == language]:
                # A line of Arabic must not start a download where only English was set up.
                found += self._weigher(language, has_classifier=is_set_up(language)).alarming(own)
        return _merged(_not_quoted(found, task))

    def _weigher(self, language: LanguageCode, *, has_classifier: bool) -> Weigher:
        with self._locks[language]:
            known = self._weighers.get(language)
            if known is None or (has_classifier and known.classifier is None):
                known = self._weighers[language] = Weigher(
                    Sieve.load(sieve_file(language)),
                    self._embed,
                    DangerClassifier(care_part(language).fetch()) if has_classifier else None,
                    CareLimits.model_validate_json(limits_file(language).read_bytes()),
                )
            return known


def _not_quoted(found: Sequence[Passage], task: Task) -> list[Passage]:
    """A memoir's "I" is not the student, though a whole class may copy its lines."""
    if not found:
        return []
    given = plain(f"{task.prompt} {task.source}")
    given = passage_of(given, 0, len(given)).text
    return [
        passage
        for passage in found
        if len(passage.text.split()) < _SHORTEST_QUOTATION
        or passage.text.strip("\"'«».") not in given
    ]


def _merged(found: Iterable[Passage]) -> tuple[Span, ...]:
    spans: list[Span] = []
    for start, end in sorted((passage.start, passage.end) for passage in found):
        if spans and start < spans[-1].end:
            last = spans.pop()
            start, end = last.start, max(end, last.end)
        spans.append(Span(start=start, end=end))
    return tuple(spans)
