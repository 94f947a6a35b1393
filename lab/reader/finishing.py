"""The lessons of the reader's second, shorter course.

The corpora hold no short essay that is good, and the first course's contrasts teach only which of
two is better. So these give brief writing a level, from model-labelled marks, and show that the
level follows the ideas and not the typing. Rated essays come between them, so none is forgotten.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256

import numpy as np

from lab.reader import variations
from lab.reader.lessons import Lead, Lesson, Showing
from lab.reader.pairs import Topic, marked_essays, topics
from lab.reader.scripts import Script
from lab.reader.showing import shown
from lab.reader.syllabus import Syllabus
from scoring.reader.heads import MARKS
from scoring.reader.pieces import Cutter
from scoring.task.understanding import understand

_RATED_AGAIN = {"persuade": 5000, "asap": 700, "ellipse": 350, "summaries": 500}
_PASSES, _VARIATIONS, _FEWEST_SENTENCES = 3, 2, 8
_MISTYPED, _FOR_ANOTHER_PROMPT = 0.35, 0.25  # shares of the lessons
# Where the raters' scale of 1 to 6 lies on the reader's. Model-labelled marks are generous.
_CENTRE, _POINTS_A_MARK, _GENEROSITY = 3.8, 1.7, 0.6
_EMPTY_MARKS = {"content": 1.4, "organization": 3.0}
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


def finishing_lessons(syllabus: Syllabus, cutter: Cutter) -> list[Lesson]:
    """A text's passes are spread over the whole course."""
    rng = random.Random(0)
    placed = [(rng.random(), lesson) for lesson in syllabus.again(_RATED_AGAIN)]
    fresh = [*topics("finishing"), *({"marked": essay} for essay in marked_essays())]
    sources = [(topic, _PASSES) for topic in fresh] + [(topic, 1) for topic in topics("train")]
    # Strays come from written texts too, or a change of voice would give them away.
    varier = variations.Varier([_honest(topic)[0] for topic, _ in sources])
    for topic, passes in sources:
        rng = random.Random(sha256(_honest(topic)[0].text.encode()).digest())
        for turn in range(passes):
            made = _written_lessons(topic, varier, cutter, rng)
            placed += [((turn + rng.random()) / passes, lesson) for lesson in made]
    return [lesson for _, lesson in sorted(placed, key=lambda pair: pair[0])]


def _written_lessons(
    topic: Topic, varier: variations.Varier, cutter: Cutter, rng: random.Random
) -> Iterator[Lesson]:
    if "empty" in topic:
        topic = topic | {"empty": replace(topic["empty"], marks=_EMPTY_MARKS)}
    if rng.random() < _MISTYPED:
        topic = {name: variations.mistyped(script, rng) for name, script in topic.items()}
    scripts, leads = list(topic.values()), list(_leads(topic))
    changes = {
        varier.with_a_stray: 1.0,
        variations.shuffled: 1.0,
        variations.carelessly_typed: 0.8,
        variations.in_one_block: 0.6,
        varier.as_nonsense: 0.4,
    }
    for change in rng.choices(list(changes), list(changes.values()), k=_VARIATIONS):
        original = rng.choice(_honest(topic))
        if original.text.count(".") >= _FEWEST_SENTENCES:
            variation = change(replace(original, marks={}), rng)
            leads += variation.leads(scripts.index(original), len(scripts))
            scripts.append(variation.script)
    yield Lesson(tuple(_shown(script, cutter) for script in scripts), tuple(leads))
    if rng.random() < _FOR_ANOTHER_PROMPT:
        script = rng.choice(list(topic.values()))
        astray = replace(script, task=varier.elsewhere(script, rng).task, marks={}, answers=0)
        yield Lesson((_shown(astray, cutter),))


def _honest(topic: Topic) -> Sequence[Script]:
    return [topic[name] for name in ("marked", "support", "story", "anecdotal") if name in topic]


def _shown(script: Script, cutter: Cutter) -> Showing:
    marks = {name: _on_the_readers_scale(points) for name, points in script.marks.items()}
    expected = understand(script.task).expected_words
    return shown(replace(script, marks=marks), cutter, expected, dict.fromkeys(marks, 1.0))


def _leads(topic: Topic) -> Iterator[Lead]:
    names = list(topic)
    for first, second, mark, least, most in _LEADS:
        if first in topic:
            yield Lead(names.index(first), names.index(second), MARKS.index(mark), least)
            yield Lead(names.index(second), names.index(first), MARKS.index(mark), -most)


def _on_the_readers_scale(points: float) -> float:
    generosity = _GENEROSITY * float(np.clip((points - 1.5) / 2, 0, 1))
    return (points - generosity - _CENTRE) / _POINTS_A_MARK
