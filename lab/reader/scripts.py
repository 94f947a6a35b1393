"""The corpora as scripts: essays cut into words, with what the raters said of each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lab import corpora
from lab.corpora import (
    LEFT_OUT_PROMPTS,
    TRAINING_PER_PROMPT,
    Rated,
    first_per_prompt,
    task_for_learners,
)
from lab.reader.annotations import Annotated, annotated
from lab.reader.lessons import ADDS, UNKNOWN
from lab.reader.prompts import likely_prompt
from scoring.feedback import Task
from scoring.reader.heads import MARKS
from scoring.text.proper import EssayProper
from scoring.text.words import plain

_WORD = re.compile(r"\S+\s*")
LEFT_OUT_READING = "summaries 39c16e"
# ELLIPSE's training essays name no prompt, and some answer one that is left out.
_LEFT_OUT_TOPICS = re.compile(
    r"driverless|while driving|\bgrade \W?[bc]\b|\b[bc]\W* average|average \W?[bc]\b", re.IGNORECASE
)
_SPARED_FROM_ELLIPSE = 500
# Which of the reader's marks each of a corpus's teaches, where it is not the one of that name.
_TEACHES = {
    "cohesion": "organization",
    "vocabulary": "word_choice",
    "syntax": "sentence_fluency",
}


class LabelledWord(NamedTuple):
    text: str  # with the space or line break after it
    kind: int = UNKNOWN
    element: int = UNKNOWN
    quality: int = UNKNOWN
    use: int = ADDS


@dataclass(frozen=True)
class Script:
    key: str
    scale: str  # the marks of one scale can be compared
    prompt_name: str
    task: Task
    words: tuple[LabelledWord, ...]
    marks: dict[str, float] = field(default_factory=dict)
    answers: int = 1  # it was written for this task
    muddled: int = 0

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words).rstrip()


def unlabelled(text: str) -> tuple[LabelledWord, ...]:
    found = _WORD.findall(text)
    return tuple(LabelledWord(word.strip() + ("\n" if "\n" in word else " ")) for word in found)


def divided(folder: Path) -> tuple[list[Rated], list[Rated]]:
    """To train on, and spared: the additive model is fitted on essays that the reader never saw.

    Neither holds a prompt or a reading that is left out, nor any essay kept for measuring.
    """
    asap = corpora.asap(folder)
    kept_back = {essay.key for essay in corpora.kept_for_measuring(asap)}
    rated = [
        *(
            e
            for e in corpora.persuade(folder, readings=True, unsure=True)
            if e.prompt_name not in LEFT_OUT_PROMPTS
        ),
        *(e for e in asap if e.key not in kept_back),
        *(e for e in corpora.summaries(folder) if e.prompt_name != LEFT_OUT_READING),
    ]
    ellipse = [
        essay
        for essay in corpora.ellipse(folder)
        if essay.prompt_name == "ellipse train" and not _LEFT_OUT_TOPICS.search(essay.text)
    ]
    sure = [essay for essay in rated if not essay.facts.get("unsure")]
    spared = {
        (essay.corpus, essay.key)
        for essay in (
            *first_per_prompt(sure, TRAINING_PER_PROMPT),
            *first_per_prompt(ellipse, _SPARED_FROM_ELLIPSE),
        )
    }
    parts: tuple[list[Rated], list[Rated]] = [], []
    for essay in (*rated, *ellipse):
        parts[(essay.corpus, essay.key) in spared].append(essay)
    return parts


def spared_essays(folder: Path) -> list[Rated]:
    """Each with a prompt, as the product is given one."""
    return [
        replace(essay, task=task_for_learners(likely_prompt(essay.text)))
        if essay.corpus == "ellipse"
        else essay
        for essay in divided(folder)[1]
        if essay.corpus != "summaries"
    ]


def spared_scripts(folder: Path) -> list[Script]:
    """Without their marks."""
    return [
        Script(
            e.key, e.corpus, e.prompt_name, e.task, unlabelled(plain(EssayProper.of(e.text).text))
        )
        for e in spared_essays(folder)
    ]


def scripts_of(folder: Path, essays: Sequence[Rated]) -> Iterator[Script]:
    arguments = [essay for essay in essays if essay.corpus == "persuade"]
    truths = iter(annotated(folder, arguments))
    for essay in essays:
        proper = EssayProper.of(essay.text)
        words = unlabelled(plain(proper.text))
        if essay.corpus == "persuade":
            words = tuple(_labelled(proper, next(truths)))
        marks = {_TEACHES.get(name, name): mark for name, mark in essay.marks.items()}
        yield Script(
            f"{essay.corpus} {essay.key}",
            "persuade" if essay.corpus == "persuade" else essay.prompt_name,
            essay.prompt_name,
            Task(prompt=likely_prompt(essay.text)) if essay.corpus == "ellipse" else essay.task,
            words,
            {name: mark for name, mark in marks.items() if name in (*MARKS, "overall")},
        )


def _labelled(proper: EssayProper, truth: Annotated) -> Iterator[LabelledWord]:
    text = plain(proper.text)
    places = [proper.origins[word.start()][0] for word in _WORD.finditer(text)]
    rows = np.searchsorted(truth.starts, places, "right") - 1
    labels = np.column_stack([truth.kinds, truth.elements, truth.qualities])[rows].tolist()
    return (LabelledWord(w.text, *row) for w, row in zip(unlabelled(text), labels, strict=True))
