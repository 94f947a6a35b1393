"""The prompts that relevance learns from, each with its essays and its model answers."""

import gzip
import json
import tomllib
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple
from xml.etree import ElementTree

import pandas as pd

from lab.corpora import LEFT_OUT_PROMPTS, Rated, asap, fill_placeholders, persuade, shuffled
from scoring.feedback import Task
from scoring.languages.ar.marker import folded_task
from scoring.text.folding import fold

AS_SET, ONE_LINE, NO_READING = "as set", "one line", "without the reading"
_PROMPTS = tomllib.loads(Path(__file__).with_name("prompts.toml").read_text("utf-8"))
_PER_PROMPT, _PER_RATED_PROMPT, _PER_ELLIPSE_PROMPT, _PER_ARABIC_PROMPT = 50, 300, 12, 80
_SHORT_ANSWER = 90  # words


class Text(NamedTuple):
    text: str
    mark: float | None = None  # for answering the prompt, from 0 to 1


@dataclass(frozen=True)
class Subject:
    name: str
    kind: Literal["essays", "short answers"]
    wordings: dict[str, Task]
    model_answers: tuple[str, ...]
    texts: tuple[Text, ...]


def _as_model_answers(best: Sequence[str]) -> tuple[str, ...]:
    """No essay corpus has any, so top essays stand in: one whole, and one cut to its opening."""
    return best[0], " ".join(best[1].split()[:_SHORT_ANSWER])


def english(corpora: Path) -> list[Subject]:
    by_prompt: dict[str, list[Rated]] = defaultdict(list)
    for essay in shuffled([*asap(corpora), *persuade(corpora)]):
        if essay.prompt_name not in LEFT_OUT_PROMPTS:
            by_prompt[essay.prompt_name].append(essay)
    names = sorted(by_prompt, key=lambda name: (not name.startswith("asap"), name))
    return [*(_rated_subject(name, by_prompt[name]) for name in names), *_ellipse(corpora)]


def _rated_subject(name: str, essays: list[Rated]) -> Subject:
    task = essays[0].task
    wordings = {AS_SET: task}
    if task.source:
        wordings[NO_READING] = Task(prompt=task.prompt)
    else:
        wordings[ONE_LINE] = Task(prompt=_PROMPTS["shortened"][name])
    top = max(essay.marks.get("prompt_adherence", 0) for essay in essays)
    count = _PER_RATED_PROMPT if top else _PER_PROMPT
    texts = (
        Text(e.text, e.marks["prompt_adherence"] / top if "prompt_adherence" in e.marks else None)
        for e in essays[:count]
    )
    best = sorted(essays[count:], key=lambda essay: -essay.marks["overall"])
    return Subject(name, "essays", wordings, _as_model_answers([e.text for e in best]), (*texts,))


def _ellipse(corpora: Path) -> Iterator[Subject]:
    table = pd.read_csv(corpora / "ellipse/essays.csv.gz", dtype={"text_id_kaggle": str})
    for name, prompt in _PROMPTS["ellipse"].items():
        rows = table[table.prompt == name]
        if cue := _PROMPTS["misfiled"].get(name):
            rows = rows[rows.full_text.str.count(cue) < 2]
        best = rows.nlargest(2, "Overall")
        rest = rows.drop(best.index).sort_values("text_id_kaggle", key=lambda ids: ids.map(_lot))
        yield Subject(
            name,
            "essays",
            {ONE_LINE: Task(prompt=prompt)},
            _as_model_answers([fill_placeholders(text)[0] for text in best.full_text]),
            tuple(Text(fill_placeholders(t)[0]) for t in rest.full_text[:_PER_ELLIPSE_PROMPT]),
        )


def _lot(key: str) -> int:
    return zlib.crc32(key.encode())


def zaebuc(corpora: Path) -> list[dict[str, Any]]:
    lines = (corpora / "zaebuc/essays.ar.jsonl").read_text("utf-8").splitlines()
    return sorted(map(json.loads, lines), key=lambda essay: _lot(essay["id"]))


def arabic(corpora: Path) -> list[Subject]:
    """All folded, as the Arabic scorer folds what it reads."""
    with gzip.open(corpora / "alc/texts.jsonl.gz", "rt", encoding="utf-8") as lines:
        learners = sorted(map(json.loads, lines), key=lambda essay: _lot(essay["id"]))
    graded, subjects = zaebuc(corpora), []
    for name, wordings in _PROMPTS["arabic"].items():
        if essays := [essay for essay in graded if essay["topic"] == name]:
            wordings = {AS_SET: essays[0]["prompt"], **wordings}
            best = sorted(essays, key=lambda e: e["cefr"] not in ("B2", "C1"))[:2]
            answers = [essay["corrected"] for essay in best]
            texts = [essay["raw"] for essay in essays if essay not in best]
        else:
            essays = [e for e in learners if (e["genre"], e["mode"]) == (name, "Written")]
            best = [e for e in essays if e["nativeness"] == "NAS" and int(e["length"]) > 200][:2]
            answers = [essay["text_body"] for essay in best]
            texts = [essay["text_body"] for essay in essays if essay not in best]
        subjects.append(
            Subject(
                name,
                "essays",
                {label: _arabic_task(prompt) for label, prompt in wordings.items()},
                _as_model_answers([fold(answer) for answer in answers]),
                tuple(Text(fold(text)) for text in texts[:_PER_ARABIC_PROMPT]),
            )
        )
    return [*subjects, *_ar_asag(corpora / "ar-asag")]


def _arabic_task(prompt: str) -> Task:
    return folded_task(Task(prompt=prompt, language="ar"))


def _ar_asag(folder: Path) -> Iterator[Subject]:
    def records(name: str) -> list[dict[str, str]]:
        root = ElementTree.parse(folder / name).getroot()
        return [{field.tag: (field.text or "").strip() for field in record} for record in root]

    answers = records("answers.xml")
    for question in records("questions.xml"):
        key = f"{question['Question_Type']}.{question['Question_ID']}"
        yield Subject(
            key,
            "short answers",
            {AS_SET: _arabic_task(question["Question_Arabic"])},
            (fold(question["Model_Arabic"]),),
            tuple(
                Text(fold(answer["Answer_Arabic"]), float(answer["Average_Mark"]) / 5)
                for answer in answers
                if answer["Question_ID"] == key
            ),
        )
