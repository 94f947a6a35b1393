"""ASAP, ELLIPSE, PERSUADE and the summaries, read in place into one shape."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from scoring.feedback import Span, Task

# Stand-ins for what the corpora's makers removed, so that a placeholder is never a signal.
_STAND_INS = {
    "NUM": "12", "PERCENT": "40%", "MONEY": "$20", "TIME": "noon", "DATE": "Monday", "MONTH": "May",
    "LOCATION": "Boston", "CITY": "Boston", "STATE": "Ohio", "ORGANIZATION": "Google",
    "SCHOOL": "Lincoln",
}  # fmt: skip
_PLACEHOLDER = re.compile(r"@([A-Z]+)\d*|\bGeneric_(\w+)|\b([A-Z]+)_[A-Z_]+\b")
# PERSUADE reserves these prompts. ELLIPSE shares essays with it and names no prompt in training.
_RESERVED_TOPICS = re.compile(r"community service|summer project|\bvenus\b", re.IGNORECASE)
# The reader trains on none of these, so that it can be measured on prompts that it never saw.
LEFT_OUT_PROMPTS = (
    "Driverless cars",
    "Grades for extracurricular activities",
    "Phones and driving",
)
_READINGS = {
    "Car-free cities": "car-free-cities",
    '"A Cowboy Who Rode the Waves"': "cowboy",
    "Driverless cars": "driverless-cars",
    "Does the electoral college work?": "electoral-college",
    "The Face on Mars": "face-on-mars",
    "Facial action coding system": "facial-action",
}
_NOT_ESSAYS = (9870, 10001)
ELLIPSE_TRAITS = ("Cohesion", "Syntax", "Vocabulary", "Phraseology", "Grammar", "Conventions")
TRAINING_PER_PROMPT = 110  # the reader is spared these, and the models that read it learn from them
_KEPT_PER_PROMPT = 120


@dataclass(frozen=True)
class Rated:
    corpus: str
    key: str
    prompt_name: str
    task: Task
    text: str
    stand_ins: tuple[Span, ...]
    marks: dict[str, float]
    facts: dict[str, Any] = field(default_factory=dict)


def fill_placeholders(text: str) -> tuple[str, tuple[Span, ...]]:
    filled, spans, position = "", [], 0
    for match in _PLACEHOLDER.finditer(text):
        filled += text[position : match.start()]
        stand_in = _STAND_INS.get(next(filter(None, match.groups())).upper(), "Jordan")
        spans.append(Span(start=len(filled), end=len(filled) + len(stand_in)))
        filled += stand_in
        position = match.end()
    return filled + text[position:], tuple(spans)


def shuffled(essays: list[Rated]) -> list[Rated]:
    """A fixed order in which any first few are a random sample."""
    return sorted(essays, key=lambda essay: zlib.crc32(essay.key.encode()))


def first_per_prompt(essays: list[Rated], count: int, *, skip: int = 0) -> list[Rated]:
    by_prompt: dict[str, list[Rated]] = {}
    for essay in shuffled(essays):
        by_prompt.setdefault(essay.prompt_name, []).append(essay)
    return [essay for group in by_prompt.values() for essay in group[skip : skip + count]]


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    table = pd.read_csv(path, dtype={"text_id_kaggle": str, "essay_id_comp": str})
    for row in table.to_dict("records"):
        yield {str(column): value for column, value in row.items() if pd.notna(value)}


def asap(corpora: Path) -> list[Rated]:
    tasks = {
        row["essay_set"]: Task(
            prompt=row["prompt_text"], source=row.get("source_text", ""), grade=row["grade"]
        )
        for row in _rows(corpora / "asap/prompts.csv")
    }
    return [
        Rated(
            "asap",
            str(row["essay_id"]),
            f"asap {row['essay_set']}",
            tasks[row["essay_set"]],
            *fill_placeholders(row["essay"]),
            marks={"overall": row["domain1_score"]}
            | ({"2b": row["domain2_score"]} if "domain2_score" in row else {})
            | {name[6:]: mark for name, mark in row.items() if name.startswith("trait_")},
        )
        for row in _rows(corpora / "asap/essays.csv.gz")
        if row["essay_id"] not in _NOT_ESSAYS
    ]


def kept_for_measuring(asap_essays: list[Rated]) -> list[Rated]:
    """No scoring model learns from these."""
    chosen = first_per_prompt(asap_essays, _KEPT_PER_PROMPT, skip=TRAINING_PER_PROMPT)
    return [essay for essay in chosen if essay.prompt_name not in ("asap 7", "asap 8")]


def ellipse(corpora: Path) -> list[Rated]:
    """Its two prompt names are its splits. Training rows shared with PERSUADE are left to that."""
    return [
        Rated(
            "ellipse",
            row["text_id_kaggle"],
            f"ellipse {row['set']}",
            Task(prompt=""),
            *fill_placeholders(row["full_text"]),
            marks={trait.lower(): row[trait] for trait in ELLIPSE_TRAITS},
            facts={name: row.get(name) for name in ("gender", "race_ethnicity", "SES", "Overall")},
        )
        for row in _rows(corpora / "ellipse/essays.csv.gz")
        if row["set"] == "test"
        or not (row["also_in_persuade_file"] or _RESERVED_TOPICS.search(row["full_text"]))
    ]


def task_for_learners(prompt: str = "") -> Task:
    """ELLIPSE does not publish its prompts' wording. Nearly all ask for an argument."""
    return Task(prompt=prompt or "Write an essay on a topic of your choice.", text_type="argument")


def persuade(corpora: Path, *, readings: bool = False, unsure: bool = False) -> list[Rated]:
    """With `unsure`, also essays whose mark may be another's: fit to train on, not to measure."""
    sources = {
        name: (corpora / f"persuade/readings/{file}.txt").read_text("utf-8")
        for name, file in _READINGS.items()
        if readings
    }
    tasks = {
        row["prompt_name"]: Task(
            prompt=row["assignment"],
            source=sources.get(row["prompt_name"], ""),
            # A prompt set for a range of grades, or for none, gets the default.
            grade=int(grade) if (grade := row.get("prompt_grade", "")).isdigit() else 9,
        )
        for row in _rows(corpora / "persuade/prompts.csv")
    }
    return [
        Rated(
            "persuade",
            row["essay_id_comp"],
            row["prompt_name"],
            tasks[row["prompt_name"]],
            *fill_placeholders(row["full_text"]),
            marks={"overall": row["holistic_essay_score"]},
            facts={
                "english_learner": row["also_in_ellipse"],
                "unsure": row["label_match"] != "unique",
            },
        )
        for row in _rows(corpora / "persuade/essays.csv.gz")
        if unsure or row["label_match"] == "unique"
    ]


def summaries(corpora: Path) -> list[Rated]:
    tasks = {
        row["prompt_id"]: Task(prompt=row["prompt_question"], source=row["prompt_text"])
        for row in _rows(corpora / "summaries/prompts.csv")
    }
    return [
        Rated(
            "summaries",
            row["student_id"],
            f"summaries {row['prompt_id']}",
            tasks[row["prompt_id"]],
            *fill_placeholders(row["text"]),
            marks={"content": row["content"], "wording": row["wording"]},
        )
        for row in _rows(corpora / "summaries/summaries.csv.gz")
    ]
