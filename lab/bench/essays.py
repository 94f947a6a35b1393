"""Essays to time. None is given out twice, so no cache has seen it."""

import csv
import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean

import pandas as pd

from classroom.importing import Submission
from lab.corpora import persuade, shuffled
from scoring.feedback import Task
from scoring.text.words import count_words

_USUAL_WORDS, _QUESTIONS = 390, 10


class Supply:
    def __init__(self, task: Task, texts: Sequence[str]) -> None:
        self.task, self._texts = task, iter(texts)

    def take(self, count: int, joined: int = 1) -> list[str]:
        """Fewer, if they run out."""
        taken = ("\n\n".join(islice(self._texts, joined)) for _ in range(count))
        return list(filter(None, taken))


def supplies(corpora: Path) -> list[Supply]:
    """PERSUADE's prompts, from the one whose essays are nearest the usual length."""
    texts: dict[Task, list[str]] = {}
    for rated in shuffled(persuade(corpora)):
        texts.setdefault(rated.task, []).append(rated.text.strip())
    tasks = sorted(texts, key=lambda t: abs(fmean(map(count_words, texts[t])) - _USUAL_WORDS))
    return [Supply(task, texts[task]) for task in tasks]


def short_answers(corpora: Path) -> list[Supply]:
    """SemEval's questions, the most answered first. A right answer is each one's model answer."""
    answers = pd.read_csv(corpora / "semeval/answers.csv.gz", keep_default_na=False)
    answers = answers.merge(pd.read_csv(corpora / "semeval/questions.csv"))
    found = []
    for question in answers["question"].value_counts().index[:_QUESTIONS]:
        own = answers[answers["question"] == question]
        task = Task(prompt=question, model_answer=own[own["label"] == "correct"]["answer"].iloc[0])
        found.append(Supply(task, list(own["answer"].unique())))
    return found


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
