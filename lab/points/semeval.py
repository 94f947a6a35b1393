"""SemEval-2013's science answers, each with its question as a teacher would set it."""

import json
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from scoring.feedback import Task

LABELS = ("correct", "contradictory", "incorrect")


class ScienceAnswer(NamedTuple):
    corpus: str
    module: str
    split: str
    task: Task
    text: str
    label: str


def science_answers(corpora: Path) -> list[ScienceAnswer]:
    """Beetle has several references to a question. The first is its best."""
    answers = pd.read_csv(corpora / "semeval/answers.csv.gz", keep_default_na=False)
    return [
        ScienceAnswer(
            row["corpus"],
            row["module"],
            row["split"],
            Task(prompt=row["question"], model_answer=json.loads(row["references"])[0], grade=6),
            row["answer"],
            row["label"],
        )
        for row in answers.merge(pd.read_csv(corpora / "semeval/questions.csv")).to_dict("records")
    ]
