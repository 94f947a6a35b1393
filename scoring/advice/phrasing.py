"""Puts a finding into words for the student."""

import zlib

from scoring.advice.finding import Context, Finding
from scoring.advice.steps import EXAMPLE, STEPS, STRENGTHS
from scoring.feedback import Note
from scoring.text.lexicon import commonness
from scoring.text.words import WORD

_QUOTED_IN_A_STEP, _QUOTED_IN_PRAISE = 12, 34  # words
_SAVED_BY_CUTTING = 3
_EVERYDAY = 4.9  # a word as common as "town" does not show a topic


def step_note(context: Context, finding: Finding) -> Note:
    step, form = STEPS[finding.kind], context.asked.form
    wording = step.wording_for(context.task.grade, finding.case, form)
    message = _filled(wording, context, finding, _QUOTED_IN_A_STEP)
    # An example on the assignment's own topic would write the essay for the student.
    topic = _topic_words(f"{context.task.prompt} {context.task.model_answer}")
    if examples := [e for e in step.examples_for(form) if topic.isdisjoint(_topic_words(e))]:
        # Classmates get different ones, and the same essay always gets the same.
        lot = zlib.crc32(f"{finding.kind} {context.text}".encode(errors="replace"))
        message += EXAMPLE + examples[lot % len(examples)]
    return _note(finding, message)


def strength_note(context: Context, finding: Finding) -> Note:
    praise = STRENGTHS[finding.kind].praise
    return _note(finding, _filled(praise, context, finding, _QUOTED_IN_PRAISE))


def _topic_words(text: str) -> set[str]:
    words = WORD.findall(text.lower())
    return {word.rstrip("s") for word in words if commonness(word) < _EVERYDAY}


def _filled(wording: str, context: Context, finding: Finding, most_words: int) -> str:
    words = context.text_of(finding.passage).replace('"', "'").split()
    is_cut = len(words) > most_words
    quote = " ".join(words[: most_words - _SAVED_BY_CUTTING] if is_cut else words).rstrip(".,;:")
    return wording.format(quote=quote + "…" * is_cut, words=finding.words, count=finding.count)


def _note(finding: Finding, message: str) -> Note:
    passage = finding.passage
    return Note(start=passage.start, end=passage.end, kind=finding.kind, message=message)
