"""The corpora as scripts: essays cut into words, with what the raters said of each."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

import pandas as pd

from lab import corpora
from lab.corpora import LEFT_OUT_PROMPTS, TRAINING_PER_PROMPT, Rated, first_per_prompt
from lab.reader.network import MARKS
from scoring.argument.roles import KINDS
from scoring.feedback import Task
from scoring.text.proper import EssayProper
from scoring.text.words import plain

UNKNOWN = -100  # torch's losses pass over it
_WORD = re.compile(r"\S+\s*")
_RATERS_QUALITIES = ("Ineffective", "Adequate", "Effective")
_LEFT_OUT_READING = "summaries 39c16e"
# ELLIPSE's training essays name no prompt, and some answer one that is left out.
_LEFT_OUT_TOPICS = re.compile(r"driverless|\bgrade b\b|\bb average|while driving", re.IGNORECASE)
_SPARED_FROM_ELLIPSE = 500
# Which of the reader's marks each of a corpus's teaches, where it is not the one of that name.
_TEACHES = {
    "cohesion": "organization",
    "vocabulary": "word_choice",
    "wording": "word_choice",
    "syntax": "sentence_fluency",
}


class LabelledWord(NamedTuple):
    text: str  # with the space or line break after it
    kind: int = UNKNOWN
    element: int = UNKNOWN
    quality: int = UNKNOWN
    worth: Literal["adds", "filler", "stray"] = "adds"


@dataclass(frozen=True)
class Script:
    key: str
    scale: str  # the marks of one scale can be compared
    prompt_name: str
    task: Task
    words: tuple[LabelledWord, ...]
    marks: dict[str, float] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words).rstrip()


def unlabelled(text: str) -> tuple[LabelledWord, ...]:
    found = _WORD.findall(text)
    return tuple(LabelledWord(word.strip() + ("\n" if "\n" in word else " ")) for word in found)


def load(folder: Path) -> tuple[list[Script], list[Script]]:
    """To train on, and spared: the additive model is fitted on essays that the reader never saw.

    Neither holds a prompt or a reading that is left out, nor ELLIPSE's test essays.
    """
    rated = [
        *(
            e
            for e in corpora.persuade(folder, readings=True, unsure=True)
            if e.prompt_name not in LEFT_OUT_PROMPTS
        ),
        *corpora.asap(folder),
        *(e for e in corpora.summaries(folder) if e.prompt_name != _LEFT_OUT_READING),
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
    essays = [*rated, *ellipse]
    parts: tuple[list[Script], list[Script]] = [], []
    for essay, script in zip(essays, scripts_of(folder, essays), strict=True):
        if script.words:
            parts[(essay.corpus, essay.key) in spared].append(script)
    return parts


def scripts_of(folder: Path, essays: Sequence[Rated]) -> Iterator[Script]:
    options = {"dtype": {"essay_id_comp": str}, "index_col": "essay_id_comp"}
    originals = pd.read_csv(folder / "persuade/essays.csv.gz", **options).full_text
    elements = defaultdict(list)
    for key, *element in pd.read_csv(folder / "persuade/elements.csv.gz", **options).itertuples():
        elements[key].append(element)
    for essay in essays:
        proper = EssayProper.of(essay.text)
        words = unlabelled(plain(proper.text))
        if essay.corpus == "persuade":
            words = tuple(_labelled(proper, originals[essay.key], elements[essay.key]))
        marks = {_TEACHES.get(name, name): mark for name, mark in essay.marks.items()}
        yield Script(
            f"{essay.corpus} {essay.key}",
            "persuade" if essay.corpus == "persuade" else essay.prompt_name,
            essay.prompt_name,
            essay.task,
            words,
            {name: mark for name, mark in marks.items() if name in MARKS},
        )


def _labelled(
    proper: EssayProper,
    original: str,
    elements: Sequence[tuple[int, str, int, int, str]],
) -> Iterator[LabelledWord]:
    """Filling in placeholders moves characters but not words, so labels travel by word."""
    filled = [word.start() for word in re.finditer(r"\S+", proper.original)]
    middles = [sum(word.span()) // 2 for word in re.finditer(r"\S+", original)]
    text = plain(proper.text)
    for word, place in zip(unlabelled(text), _WORD.finditer(text), strict=True):
        middle = middles[bisect_right(filled, proper.origins[place.start()][0]) - 1]
        labelled = word._replace(kind=len(KINDS))
        for index, name, start, end, rating in elements:
            if start <= middle < end:
                kind = name.lower().replace("concluding statement", "conclusion")
                quality = _RATERS_QUALITIES.index(rating) if isinstance(rating, str) else UNKNOWN
                labelled = LabelledWord(word.text, KINDS.index(kind), index, quality)
        yield labelled
