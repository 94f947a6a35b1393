"""Decides which parts of an essay earn credit, and flags the rest."""

from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from scoring.analysis import Analysis, read, read_whole
from scoring.feedback import Span, Task
from scoring.gaming.padding import padded_rare_words, stuffed_connectives
from scoring.reader.limits import limits
from scoring.stages import Stages
from scoring.text.document import Sentence, spans_of
from scoring.text.essay import Essay
from scoring.vectors import unit

_LIKELY, _MOSTLY_NONSENSE = 0.5, 0.5
_FEWEST_NONSENSE_WORDS, _LEAST_NONSENSE_SHARE = 35, 0.1  # less may be one very weak sentence
_FEWEST_STRAY_WORDS = 30  # in a row
_LINKED = 0.4  # a passage this like the rest of the essay is no stray
_FEWEST_TO_ORDER = 8  # sentences; fewer can fall in any order by chance


@dataclass(frozen=True)
class Credit:
    essay: Essay
    flags: tuple[str, ...]


def give_credit(stages: Stages, analysis: Analysis, task: Task) -> Credit:
    essay = analysis.essay()
    if not essay.sentences:
        return Credit(essay, ())

    padding = _padding(essay, task)
    if padding:
        analysis = _without(
            stages, analysis, task, [s for spans in padding.values() for s in spans]
        )
        essay = analysis.essay()
    flags, dropped = list(padding), []
    # A faint sign is enough when it runs through the whole essay, but not for one passage.
    doubtful, nonsense = (
        [s for run in _runs(essay, essay.appraisal.nonsense > limit) for s in run]
        for limit in (limits().nonsense_above, _LIKELY)
    )
    if _words_in(doubtful) >= _MOSTLY_NONSENSE * len(essay.words):
        return Credit(essay, ("incoherent", *flags))
    if _words_in(nonsense) >= max(_FEWEST_NONSENSE_WORDS, _LEAST_NONSENSE_SHARE * len(essay.words)):
        flags.append("nonsense_passage")
        dropped += nonsense
    runs = _runs(essay, essay.appraisal.strays > _LIKELY)
    if strays := [s for run in runs if _is_apart(run, essay) for s in run]:
        flags.append("strays_from_topic")
        dropped += strays
    is_muddled = essay.appraisal.muddled > limits().muddled_above
    if is_muddled and len(essay.sentences) >= _FEWEST_TO_ORDER:
        flags.append("out_of_order")
    return Credit(analysis.essay(spans_of(dropped)) if dropped else essay, tuple(flags))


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


def _runs(essay: Essay, is_so: NDArray[np.bool_]) -> list[list[Sentence]]:
    """The stretches of sentences of which something holds."""
    judged = zip(essay.sentences, is_so[list(essay.rows)], strict=True)
    return [[s for s, _ in run] for likely, run in groupby(judged, lambda p: p[1]) if likely]


def _is_apart(run: list[Sentence], essay: Essay) -> bool:
    """The reader alone can take a good essay's second reason for another subject."""
    inside = np.array([run[0].start <= s.start <= run[-1].start for s in essay.sentences])
    passage, rest = (unit(essay.vectors[side].sum(axis=0)) for side in (inside, ~inside))
    return (
        _words_in(run) >= _FEWEST_STRAY_WORDS
        and not inside.all()
        and float(passage @ rest) < _LINKED
    )


def _words_in(sentences: list[Sentence]) -> int:
    return sum(len(sentence.words) for sentence in sentences)


def _padding(essay: Essay, task: Task) -> dict[str, tuple[Span, ...]]:
    found = {
        "stuffs_connectives": stuffed_connectives(essay),
        "pads_rare_words": padded_rare_words(essay, task),
    }
    return {flag: spans for flag, spans in found.items() if spans}
