"""Essays to time. None is given out twice, so no cache has seen it."""

import csv
import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean

from classroom.importing import Submission
from lab.corpora import persuade, shuffled
from scoring.feedback import Task
from scoring.text.words import count_words

_USUAL_WORDS = 390


class Supply:
    def __init__(self, task: Task, texts: Sequence[str]) -> None:
        self.task, self._texts = task, iter(texts)

    def take(self, count: int, joined: int = 1) -> list[str]:
        return ["\n\n".join(islice(self._texts, joined)) for _ in range(count)]


def supplies(corpora: Path) -> list[Supply]:
    """PERSUADE's prompts, from the one whose essays are nearest the usual length."""
    texts: dict[Task, list[str]] = {}
    for rated in shuffled(persuade(corpora)):
        texts.setdefault(rated.task, []).append(rated.text)
    tasks = sorted(texts, key=lambda t: abs(fmean(map(count_words, texts[t])) - _USUAL_WORDS))
    return [Supply(task, texts[task]) for task in tasks]


def arabic_supply(corpora: Path) -> Supply:
    lines = (corpora / "zaebuc/essays.ar.jsonl").read_text("utf-8").splitlines()
    essays = [essay for essay in map(json.loads, lines) if essay["topic"] == "Social Media"]
    return Supply(Task(prompt=essays[0]["prompt"], language="ar"), [e["raw"] for e in essays])


def named(texts: Sequence[str]) -> list[Submission]:
    return [
        Submission(name=f"Student {number}", student_id=f"s{number}", text=text, origin="bench")
        for number, text in enumerate(texts, 1)
    ]


def write_sheet(path: Path, texts: Sequence[str]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ([essay.name, essay.student_id, essay.text] for essay in named(texts))
        csv.writer(file).writerows([["Name", "Student ID", "Essay"], *rows])
    return path


def words_in(texts: Sequence[str]) -> int:
    return sum(map(count_words, texts))
