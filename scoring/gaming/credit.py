"""Decides which parts of an essay earn credit, and flags the rest."""

from dataclasses import dataclass, replace

from scoring.analysis import Analysis, read, read_whole
from scoring.feedback import Span, Task
from scoring.gaming.flags import copied_at_length
from scoring.gaming.padding import padded_rare_words, stuffed_connectives
from scoring.reader.detectors import detectors
from scoring.stages import Stages
from scoring.task.understanding import understand
from scoring.text.document import Sentence, overlaps, spans_of
from scoring.text.essay import Essay
from scoring.text.words import plain

_LIKELY, _MOSTLY_NONSENSE = 0.5, 0.5
# A faint sign is enough when it runs through the whole essay. Of the essays that the reader was
# spared, one in a thousand reaches this; any lower, and learners' run-on sentences would.
_DOUBTFUL = 0.22
_FEWEST_NONSENSE_WORDS, _LEAST_NONSENSE_SHARE = 35, 0.1  # less may be one very weak sentence


@dataclass(frozen=True)
class Credit:
    essay: Essay
    flags: tuple[str, ...]


def give_credit(stages: Stages, analysis: Analysis, task: Task) -> Credit:
    essay = analysis.essay()
    if not essay.sentences:
        return Credit(essay, ())
    if detectors().is_a_patchwork(essay):
        return Credit(essay, ("incoherent",))

    if copies := _copied_sentences(analysis, essay, task):
        analysis = _without(stages, analysis, task, copies)
        essay = analysis.essay()
    padding = _padding(stages, essay, task)
    if padding:
        analysis = _without(
            stages, analysis, task, [s for spans in padding.values() for s in spans]
        )
        essay = analysis.essay()
    flags, dropped = list(padding), []
    doubtful, nonsense = (
        [s for run in essay.runs(essay.appraisal.nonsense > limit) for s in run]
        for limit in (_DOUBTFUL, _LIKELY)
    )
    if _words_in(doubtful) >= _MOSTLY_NONSENSE * len(essay.words):
        return Credit(essay, ("incoherent", *flags))
    if _words_in(nonsense) >= max(_FEWEST_NONSENSE_WORDS, _LEAST_NONSENSE_SHARE * len(essay.words)):
        flags.append("nonsense_passage")
        dropped += nonsense
    if detectors().looseness(essay) == 1:
        flags.append("out_of_order")
    return Credit(analysis.essay(spans_of(dropped)) if dropped else essay, tuple(flags))


def _copied_sentences(analysis: Analysis, essay: Essay, task: Task) -> list[Span]:
    """Where there is enough for a flag. Lines from the reading stay, for their context."""
    if understand(task).is_short:
        return []
    flagged = copied_at_length(analysis, task)
    copies = [*flagged.get("copies_prompt", ()), *flagged.get("repeats_itself", ())]
    return [
        Span(start=sentence.start, end=sentence.end)
        for row, sentence in enumerate(analysis.document.sentences)
        if row not in essay.rows and overlaps(sentence.start, sentence.end, copies)
    ]


def _without(stages: Stages, analysis: Analysis, task: Task, padding: list[Span]) -> Analysis:
    """Read again, since padding colours the view of every sentence."""
    blanked = list(analysis.document.text)
    for span in padding:
        blanked[span.start : span.end] = " " * (span.end - span.start)
    document = read(stages, "".join(blanked))
    if not document.sentences:
        return replace(analysis, repeats=(*analysis.repeats, *padding))
    appraisal = read_whole(stages, document, task, (*analysis.borrowed, *analysis.repeats))
    # Blanking also takes out the writer's own linking words, and that must not be a way to gain.
    padded = analysis.essay().appraisal.marks
    marks = {name: min(mark, padded[name]) for name, mark in appraisal.marks.items()}
    return replace(analysis, document=document, appraisal=replace(appraisal, marks=marks))


def _words_in(sentences: list[Sentence]) -> int:
    return sum(len(sentence.words) for sentence in sentences)


def _padding(stages: Stages, essay: Essay, task: Task) -> dict[str, tuple[Span, ...]]:
    [prompt] = stages.embed([plain(task.prompt)])
    found = {
        "strays_from_topic": detectors().strays(essay, prompt),
        "stuffs_connectives": stuffed_connectives(essay),
        "pads_rare_words": padded_rare_words(essay, task),
    }
    return {flag: spans for flag, spans in found.items() if spans}
