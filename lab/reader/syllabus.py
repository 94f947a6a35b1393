"""Every lesson of the reader's training, in the order in which it is given."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from statistics import fmean, median, pstdev

from tqdm import tqdm

from lab.reader.lessons import Lead, Lesson, Showing
from lab.reader.pairs import Topic, topics
from lab.reader.prompts import as_a_teacher_might_set
from lab.reader.scripts import Script
from lab.reader.showing import shown
from lab.reader.variations import Varier
from scoring.feedback import TRAITS
from scoring.reader.heads import MARKS
from scoring.reader.pieces import Cutter

_PASSES, _PERSUADE_PASSES, _CONTRAST_PASSES = 2, 3, 8
_FOR_ANOTHER_PROMPT = 0.08
_LONGEST_SHORT_SCALE = 160  # words; the overall mark of so short a response is no blend of traits
# PERSUADE has one mark, which only hints at these two traits.
_HINTS = {"content": 0.2, "organization": 0.3}
# The first version must beat the second by so many standard deviations of the mark.
_LEADS = (
    ("concise", "empty", "content", 1.2),
    ("support", "filler", "content", 0.6),
    ("concise", "filler", "content", 0.0),
    ("concise", "filler", "organization", 0.0),
    ("story", "concise", "content", 0.25),
    # An empty essay can still be tidy and well written.
    ("empty", "concise", "organization", -0.7),
    ("concise", "empty", "organization", 0.0),
    *(("empty", "concise", trait, -0.3) for trait in TRAITS[2:]),
)


class Syllabus:
    def __init__(self, scripts: Sequence[Script], cutter: Cutter) -> None:
        lengths = defaultdict(list)
        for script in scripts:
            lengths[script.scale].append(len(script.words))
        # The corpora state no lengths, so a scale's median stands for what its task expects.
        self._expected = {scale: median(found) for scale, found in lengths.items()}
        self._standards = sorted({"", *(script.prompt_name for script in scripts)})
        self._scripts, self._topics = list(_standardised(scripts)), list(topics("train"))
        written = [topic["support"] for topic in self._topics]
        self._varier, self._cutter = Varier([*self._scripts, *written]), cutter

    def lessons(self) -> list[Lesson]:
        """An essay's passes are spread over the whole run."""
        placed: list[tuple[float, Lesson]] = []
        for source in tqdm([*self._scripts, *self._topics], mininterval=30):
            if isinstance(source, Script):
                key, passes = (
                    source.key,
                    _PERSUADE_PASSES if source.scale == "persuade" else _PASSES,
                )
            else:
                key, passes = source["concise"].key, _CONTRAST_PASSES
            rng = random.Random(sha256(key.encode()).digest())
            for turn in range(passes):
                made = (
                    self._marked(source, rng)
                    if isinstance(source, Script)
                    else self._contrasted(source, rng)
                )
                placed += [((turn + rng.random()) / passes, lesson) for lesson in made]
        return [lesson for _, lesson in sorted(placed, key=lambda pair: pair[0])]

    def again(self, counts: Mapping[str, int]) -> Iterator[Lesson]:
        """So many scripts from each corpus, varied afresh."""
        rng = random.Random(0)
        for corpus, count in counts.items():
            scripts = [script for script in self._scripts if script.key.startswith(corpus)]
            for script in rng.sample(scripts, count):
                yield from self._marked(script, rng)

    def as_written(self) -> list[Showing]:
        """Each script once, with no variations."""
        return [self._shown(script) for script in self._scripts]

    def _marked(self, script: Script, rng: random.Random) -> Iterator[Lesson]:
        if rng.random() < _FOR_ANOTHER_PROMPT:
            yield self._for_another_prompt(script, rng)
        script = replace(script, task=as_a_teacher_might_set(script.task, script.prompt_name, rng))
        if variation := self._varier.vary(script, rng):
            changed = replace(variation.script, marks={})  # its original's marks anchor it
            yield Lesson((self._shown(script), self._shown(changed)), tuple(variation.leads()))
        else:
            yield Lesson((self._shown(script),))

    def _contrasted(self, topic: Topic, rng: random.Random) -> Iterator[Lesson]:
        names = list(topic)
        leads = [
            Lead(names.index(better), names.index(worse), MARKS.index(mark), margin)
            for better, worse, mark, margin in _LEADS
            if better in topic
        ]
        yield Lesson(tuple(map(self._shown, topic.values())), tuple(leads))
        yield self._for_another_prompt(rng.choice(list(topic.values())), rng)
        if rng.random() < 0.4:
            honest = topic[rng.choice([name for name in ("support", "story") if name in topic])]
            padded = self._varier.with_a_stray(honest, rng)
            yield Lesson((self._shown(honest), self._shown(padded.script)), tuple(padded.leads()))

    def _for_another_prompt(self, script: Script, rng: random.Random) -> Lesson:
        """Its passages keep their labels: relevance, not the reader, decides what this costs."""
        other = self._varier.elsewhere(script, rng)
        task = as_a_teacher_might_set(other.task, other.prompt_name, rng)
        return Lesson((self._shown(replace(script, task=task, marks={}, answers=0)),))

    def _shown(self, script: Script) -> Showing:
        expected = self._expected[script.scale]
        is_short = expected <= _LONGEST_SHORT_SCALE
        return shown(script, self._cutter, expected, _weights(script, is_short=is_short))._replace(
            standard=self._standards.index(script.prompt_name),
            looseness=float(script.scale != "persuade" and not is_short),
        )


def _weights(script: Script, *, is_short: bool) -> dict[str, float]:
    if not script.marks:
        return {}
    if script.scale == "persuade":
        return {"overall": 2.0, **_HINTS}
    names = [name for name in script.marks if name != "overall" or not is_short]
    return dict.fromkeys(names, 1.2 / max(1, len(names)) ** 0.5)


def _standardised(scripts: Sequence[Script]) -> Iterator[Script]:
    given = defaultdict(list)
    for script in scripts:
        for name, mark in script.marks.items():
            given[script.scale, name].append(mark)
    norms = {key: (fmean(marks), pstdev(marks)) for key, marks in given.items()}
    for script in scripts:
        marks = {
            name: (mark - centre) / spread
            for name, mark in script.marks.items()
            for centre, spread in [norms[script.scale, name]]
        }
        if script.scale == "persuade":
            marks |= dict.fromkeys(_HINTS, marks["overall"])
        yield replace(script, marks=marks)
