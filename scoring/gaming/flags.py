"""What in a readable essay asks for the teacher's eye."""

from collections.abc import Iterable, Iterator, Sequence

from scoring.analysis import Analysis
from scoring.feedback import Relevance, Span, Task
from scoring.task.understanding import understand
from scoring.text.essay import Essay
from scoring.text.words import WORD, count_words

FEWEST_WORDS, _FEWEST_IN_A_SHORT_ANSWER = 40, 3
_HEAVY_SHARE = 0.25
_HEAVY_FROM_SOURCE = 100  # words
_WHOLE_PROMPT, _SHORTEST_PROMPT = 0.85, 12
_PARAGRAPH = 15  # words
_LONG_REPEAT = 65  # words in one repeated passage; restating a thesis takes fewer


def raise_flags(
    analysis: Analysis, essay: Essay, task: Task, relevance: Relevance
) -> Iterator[str]:
    if understand(task).is_short:  # a copy of the reading gets the lowest score, and not none
        is_too_short = count_words(analysis.document.plain) < _FEWEST_IN_A_SHORT_ANSWER
    else:
        is_too_short = len(essay.words) < FEWEST_WORDS
    if is_too_short:
        yield "too_short"
    if relevance.verdict == "off_topic":
        yield "off_topic"
    yield from copied_at_length(analysis, task)


def copied_at_length(analysis: Analysis, task: Task) -> dict[str, Sequence[Span]]:
    """The passages behind each flag for copying."""
    text, found = analysis.document.plain, dict[str, Sequence[Span]]()
    heavy = _HEAVY_SHARE * count_words(text)

    def words_in(spans: Iterable[Span]) -> list[int]:
        return [count_words(text[span.start : span.end]) for span in spans]

    from_prompt = _joined((p for p in analysis.borrowed if p.origin == "prompt"), text)
    from_source = [p for p in analysis.borrowed if p.origin == "source" and not p.quoted]
    whole_prompt = max(_SHORTEST_PROMPT, _WHOLE_PROMPT * count_words(task.prompt))
    if max(words_in(from_prompt), default=0) >= whole_prompt or sum(words_in(from_prompt)) >= heavy:
        found["copies_prompt"] = from_prompt
    if sum(words_in(from_source)) >= min(heavy, _HEAVY_FROM_SOURCE):
        found["copies_source"] = from_source
    repeated = words_in(analysis.repeats)
    paragraphs = [line.strip() for line in text.split("\n") if count_words(line) >= _PARAGRAPH]
    is_long = sum(repeated) >= heavy or max(repeated, default=0) >= _LONG_REPEAT
    if is_long or len(set(paragraphs)) < len(paragraphs):
        found["repeats_itself"] = analysis.repeats
    return found


def _joined(passages: Iterable[Span], text: str) -> list[Span]:
    """A prompt's own quotation marks cut a copy of it into pieces."""
    joined: list[Span] = []
    for passage in passages:
        follows = joined and not WORD.search(text, joined[-1].end, passage.start)
        joined.append(Span(start=joined.pop().start if follows else passage.start, end=passage.end))
    return joined
