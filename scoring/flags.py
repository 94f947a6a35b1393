"""What in a readable essay asks for the teacher's eye."""

from collections.abc import Iterable, Iterator

from scoring.analysis import Analysis
from scoring.essay import Essay
from scoring.feedback import Relevance, Span
from scoring.words import count_words

FEWEST_WORDS = 40
_HEAVY_SHARE = 0.25
_HEAVY_WORDS = {"copies_prompt": 40, "copies_source": 100}
_LONG_REPEAT = 35  # words in one repeated passage; restating a thesis takes fewer


def raise_flags(analysis: Analysis, essay: Essay, relevance: Relevance) -> Iterator[str]:
    text = analysis.document.plain

    def words_in(spans: Iterable[Span]) -> list[int]:
        return [count_words(text[span.start : span.end]) for span in spans]

    heavy = _HEAVY_SHARE * count_words(text)
    if len(essay.words) < FEWEST_WORDS:
        yield "too_short"
    if relevance.verdict == "off_topic":
        yield "off_topic"
    for origin in ("prompt", "source"):
        flag = f"copies_{origin}"
        copied = words_in(b for b in analysis.borrowed if b.origin == origin and not b.quoted)
        if sum(copied) >= min(heavy, _HEAVY_WORDS[flag]):
            yield flag
    repeated = words_in(analysis.repeats)
    if sum(repeated) >= heavy or max(repeated, default=0) >= _LONG_REPEAT:
        yield "repeats_itself"
