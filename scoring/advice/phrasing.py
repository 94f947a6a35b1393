"""Puts a finding into words for the student."""

import zlib

from scoring.advice.finding import Context, Finding
from scoring.advice.steps import EXAMPLE, STEPS, STRENGTHS
from scoring.feedback import Note
from scoring.text.lexicon import commonness
from scoring.text.words import WORD

_AN_OPENING, _A_SENTENCE = 20, 40  # the most words quoted
_ABOUT_THE_WHOLE_SENTENCE = ("check_the_facts", "be_specific", "test_your_case")
_SAVED_BY_CUTTING = 3
_INNER_MARKS = str.maketrans('"“”', "'‘’")  # the whole will stand in double ones
_EVERYDAY = 4.9  # a word as common as "town" does not show a topic


def step_note(context: Context, finding: Finding) -> Note:
    step, form = STEPS[finding.kind], context.asked.form
    wording = step.wording_for(context.task.grade, finding.case, form)
    most = _A_SENTENCE if finding.kind in _ABOUT_THE_WHOLE_SENTENCE else _AN_OPENING
    message = _filled(wording, context, finding, most)
    # An example on the assignment's own topic would write the essay for the student.
    topic = _topic_words(f"{context.task.prompt} {context.task.model_answer}")
    if examples := [e for e in step.examples_for(form) if topic.isdisjoint(_topic_words(e))]:
        # Classmates get different ones, and the same essay always gets the same.
        lot = zlib.crc32(f"{finding.kind} {context.text}".encode(errors="replace"))
        message += EXAMPLE + examples[lot % len(examples)]
    return _note(finding, message)


def strength_note(context: Context, finding: Finding) -> Note:
    praise = STRENGTHS[finding.kind].praise
    return _note(finding, _filled(praise, context, finding, _A_SENTENCE))


def _topic_words(text: str) -> set[str]:
    words = WORD.findall(text.lower())
    return {word.rstrip("s") for word in words if commonness(word) < _EVERYDAY}


def _filled(wording: str, context: Context, finding: Finding, most_words: int) -> str:
    written = context.analysis.document.text[finding.passage.start : finding.passage.end]
    words = written.translate(_INNER_MARKS).split()
    is_cut = len(words) > most_words
    quote = " ".join(words[: most_words - _SAVED_BY_CUTTING] if is_cut else words).rstrip(".,;:")
    return wording.format(quote=quote + "…" * is_cut, words=finding.words, count=finding.count)


def _note(finding: Finding, message: str) -> Note:
    passage = finding.passage
    return Note(start=passage.start, end=passage.end, kind=finding.kind, message=message)
