"""Decides which parts of an essay earn credit, and flags the rest."""

from dataclasses import dataclass, replace

from scoring.analysis import Analysis, read
from scoring.feedback import Span, Task
from scoring.gaming.detectors import Detectors
from scoring.gaming.padding import padded_rare_words, stuffed_connectives
from scoring.gaming.strays import weakest_link
from scoring.stages import Stages
from scoring.task.understanding import understand
from scoring.text.document import spans_of
from scoring.text.essay import Essay
from scoring.vectors import Vectors, unit

_ROOM_TO_ROAM = 0.7  # a story changes scene
_ON_TOPIC = 0.6
_MOSTLY_NONSENSE = 0.5
_FEWEST_NONSENSE_WORDS, _LEAST_NONSENSE_SHARE = 35, 0.1  # less may be one very weak sentence


@dataclass(frozen=True)
class Credit:
    essay: Essay
    flags: tuple[str, ...]


def give_credit(
    stages: Stages, detectors: Detectors, analysis: Analysis, task: Task, prompt: Vectors
) -> Credit:
    essay = analysis.essay()
    if not essay.sentences:
        return Credit(essay, ())

    nonsense = detectors.nonsense_in(essay)
    lost = sum(len(sentence.words) for sentence in nonsense)
    padding = _padding(essay, task)
    # A weak essay can jump about just as much, but its sentences still add up to the prompt.
    is_medley = detectors.is_unconnected(essay) and unit(essay.vectors.sum(0)) @ prompt < _ON_TOPIC
    if lost >= _MOSTLY_NONSENSE * len(essay.words) or is_medley:
        return Credit(essay, ("incoherent", *padding))

    flags = list(padding)
    if padding:
        # Read it again without them, since they colour the encoder's view of every sentence.
        blanked = list(analysis.document.text)
        for span in (span for spans in padding.values() for span in spans):
            blanked[span.start : span.end] = " " * (span.end - span.start)
        document = read(stages, "".join(blanked))
        roles = None if analysis.roles is None else stages.roles(document)
        analysis = replace(analysis, document=document, roles=roles)

    dropped: tuple[Span, ...] = ()
    if lost >= max(_FEWEST_NONSENSE_WORDS, _LEAST_NONSENSE_SHARE * len(essay.words)):
        flags.append("nonsense_passage")
        dropped = spans_of(nonsense)
    link, stray = weakest_link(analysis.essay(dropped), prompt)
    if link < detectors.least_link * (_ROOM_TO_ROAM if understand(task).is_open else 1):
        flags.append("strays_from_topic")
        dropped += spans_of(stray)
    if flags:
        essay = analysis.essay(dropped)
    if detectors.is_out_of_order(essay):
        flags.append("out_of_order")
    return Credit(essay, tuple(flags))


def _padding(essay: Essay, task: Task) -> dict[str, tuple[Span, ...]]:
    found = {
        "stuffs_connectives": stuffed_connectives(essay),
        "pads_rare_words": padded_rare_words(essay, task),
    }
    return {flag: spans for flag, spans in found.items() if spans}
