"""The lessons that finish the reader, all made of texts that its encoder never saw."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256

import numpy as np

from lab.reader import variations
from lab.reader.lessons import UNKNOWN, Lead, Lesson, Showing
from lab.reader.pairs import Topic, marked_essays, topics
from lab.reader.scripts import Script
from lab.reader.showing import shown
from scoring.reader.heads import MARKS
from scoring.reader.pieces import Cutter
from scoring.task.understanding import understand

# Where the raters' scale of 1 to 6 lies on the reader's. Model-labelled marks are generous.
_CENTRE, _POINTS_A_MARK, _GENEROSITY = 3.8, 1.7, 0.6
_EMPTY_MARKS = {"content": 1.4, "organization": 3.0}
_RETYPINGS = {variations.carelessly_typed: 1.0, variations.in_one_block: 0.7}  # and how often
_REAL_VARIED, _FEWEST_SENTENCES = 0.1, 8
# The least and the most by which the first version beats the second, in standard deviations.
_LEADS = (
    ("support", "filler", "content", 0.7, 1.2),
    ("support", "filler", "organization", 0.45, 1.0),
    ("support", "concise", "content", 0.3, 0.7),
    ("support", "concise", "organization", 0.1, 0.4),
    ("concise", "filler", "content", 0.0, 0.4),
    ("concise", "filler", "organization", 0.0, 0.5),
    ("story", "concise", "content", 0.25, 0.8),
    ("anecdotal", "unstoried", "content", 0.6, 1.5),
    ("anecdotal", "unstoried", "organization", 0.2, 1.0),
)


def finishing_lessons(real: Sequence[Script], cutter: Cutter) -> Iterator[Lesson]:
    """The raters' marks are not used, so the trait model can still be fitted on these essays."""
    contrasts, marked = list(topics("finishing")), list(marked_essays())
    written = [*marked, *(topic["support"] for topic in contrasts)]
    # Each borrows from its own sort, or a change of voice would give a stray passage away.
    among_real, among_written = variations.Varier(real), variations.Varier(written)

    def show(script: Script) -> Showing:
        marks = {name: _on_the_readers_scale(points) for name, points in script.marks.items()}
        expected = understand(script.task).expected_words
        return shown(replace(script, marks=marks), cutter, expected, dict.fromkeys(marks, 1.0))

    def varied(script: Script, varier: variations.Varier, share: float) -> Iterator[Lesson]:
        rng = random.Random(sha256(script.text.encode()).digest())
        script = replace(script, marks={})
        changes = {
            varier.with_a_stray: 0.8,
            variations.shuffled: 0.9,
            varier.as_nonsense: 0.4,
            variations.as_salad: 0.3,
            variations.with_errors: 0.15,
            **_RETYPINGS,
        }
        for change, chance in changes.items():
            if script.text.count(".") >= _FEWEST_SENTENCES and rng.random() < share * chance:
                variation = change(script, rng)
                pair: tuple[Script, ...] = (script, variation.script)
                pair = tuple(map(_unjudged, pair)) if change in _RETYPINGS else pair
                yield Lesson(tuple(map(show, pair)), tuple(variation.leads()))

    for script in map(_unjudged, real):
        yield Lesson((show(script),))
        yield from varied(script, among_real, _REAL_VARIED)
    for script in marked:
        yield Lesson((show(script),))
    for topic in contrasts:
        topic["empty"] = replace(topic["empty"], marks=_EMPTY_MARKS)
        yield Lesson(tuple(map(show, topic.values())), tuple(_leads(topic)))
    for script in written:
        yield from varied(script, among_written, 1.0)


def _unjudged(script: Script) -> Script:
    """Shown too many words that add something, the finish passes whatever looks like them."""
    return replace(script, words=tuple(word._replace(use=UNKNOWN) for word in script.words))


def _leads(topic: Topic) -> Iterator[Lead]:
    names = list(topic)
    for first, second, mark, least, most in _LEADS:
        if first in topic:
            yield Lead(names.index(first), names.index(second), MARKS.index(mark), least)
            yield Lead(names.index(second), names.index(first), MARKS.index(mark), -most)


def _on_the_readers_scale(points: float) -> float:
    generosity = _GENEROSITY * float(np.clip((points - 1.5) / 2, 0, 1))
    return (points - generosity - _CENTRE) / _POINTS_A_MARK
