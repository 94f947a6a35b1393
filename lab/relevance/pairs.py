"""Essays paired with their own prompt and with others, read by the code that serves."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from tqdm import tqdm

from lab.cache import CachedStages
from lab.freshness import code_fingerprint, stage_name
from lab.relevance.subjects import AS_SET, Subject
from scoring.feedback import Task
from scoring.relevance.comparer import Comparer, TaskGists, without_corrections
from scoring.relevance.features import blocks, is_asked_type, matches
from scoring.relevance.gist import Gist
from scoring.relevance.terms import Vocabulary
from scoring.relevance.topics import Topics
from scoring.relevance.wandering import linked_paragraphs
from scoring.vectors import Numbers, Vectors, unit

FOLDS = 5
_EVERY_PROMPT_FOR = {"essays": 50, "short answers": 4}  # texts of each subject
_NEAR, _RANDOM = 2, 3


@dataclass(frozen=True)
class Pairs:
    table: pd.DataFrame
    blocks: dict[str, Numbers]  # one row for each of the table's

    def where(self, chosen: "pd.Series[bool]") -> "Pairs":
        return Pairs(self.table[chosen], {k: v[chosen.to_numpy()] for k, v in self.blocks.items()})


class _Read(NamedTuple):
    gists: dict[str, Gist]  # by wording, since what counts as copied depends on it
    plain_vector: Vectors


class _Set(NamedTuple):
    subject: int
    wording: str
    bare: TaskGists
    answered: list[TaskGists]
    plain_prompt: Vectors
    plain_answers: list[Vectors]


class Pairer:
    def __init__(
        self, stages: CachedStages, language: Vocabulary, name: str, topics: Topics
    ) -> None:
        """`name` tells this language and encoder's cache entries from another's."""
        self._stages, self._language, self._topics = stages, language, topics
        reading = stage_name(type(language).__module__, "minilm", "parser")
        self._stage = f"{name} {reading} {code_fingerprint(__name__)}"
        self._comparer = Comparer(language)

    def pairs(self, subjects: Sequence[Subject]) -> Pairs:
        sets = [
            self._set(index, subject, wording)
            for index, subject in enumerate(subjects)
            for wording in subject.wordings
        ]
        rows, pieces, rng = [], [], random.Random(0)
        for index, subject in enumerate(tqdm(subjects, mininterval=30)):
            kin = [s for s in sets if subjects[s.subject].kind == subject.kind]
            others = [s for s in kin if s.subject != index]
            for number, (text, mark) in enumerate(subject.texts):
                compute = partial(self._read, text, subject.wordings)
                read = self._stages.remember(self._stage, (text, subject.wordings), compute)
                chosen = [(s, "own") for s in kin if s.subject == index]
                if number < _EVERY_PROMPT_FOR[subject.kind]:
                    chosen += _other_prompts(read.plain_vector, others, rng)
                for target, pairing in chosen:
                    own = pairing == "own"
                    # The last wording is the barest, so the least counts as copied from it.
                    gist = read.gists[target.wording if own else [*read.gists][-1]]
                    row, piece = self._pair(gist, read.plain_vector, target, number)
                    facts = {
                        "prompt": subjects[target.subject].name,
                        "kind": subject.kind,
                        "wording": target.wording,
                        "fold": target.subject % FOLDS,
                        "essay_fold": index % FOLDS,
                        "pairing": pairing,
                        "own": own,
                        "sampled": number < _EVERY_PROMPT_FOR[subject.kind],
                        "mark": mark if own else None,
                        "words": len(text.split()),
                    }
                    rows.append(facts | row)
                    pieces.append(piece)
        blank = {name: np.zeros_like(piece) for name, piece in next(filter(None, pieces)).items()}
        stacked = {name: np.array([(p or blank)[name] for p in pieces]) for name in blank}
        return Pairs(pd.DataFrame(rows), stacked)

    def _set(self, index: int, subject: Subject, wording: str) -> _Set:
        task = subject.wordings[wording]
        answered = (task.model_copy(update={"model_answer": a}) for a in subject.model_answers)
        return _Set(
            index,
            wording,
            self._comparer.assignment(task),
            list(map(self._comparer.assignment, answered)),
            self._plain_vector(task.prompt),
            list(map(self._plain_vector, subject.model_answers)),
        )

    def _plain_vector(self, text: str) -> Vectors:
        return unit(self._language.read(text).vectors.sum(axis=0))

    def _read(self, text: str, wordings: dict[str, Task]) -> _Read:
        document = self._language.read(text)
        gists = {
            wording: self._comparer.gist_of_essay(without_corrections(document, task), task)
            for wording, task in wordings.items()
        }
        return _Read(gists, unit(document.vectors.sum(axis=0)))

    def _pair(
        self, gist: Gist, plain_vector: Vectors, target: _Set, number: int
    ) -> tuple[dict[str, Any], dict[str, Numbers]]:
        turn = number % len(target.answered)
        answered = target.answered[turn]
        is_read = bool(gist.statements and target.bare.references)
        row: dict[str, Any] = {
            "is_read": is_read,
            "is_short": gist.words < answered.fewest_words,
            "is_brief": answered.is_brief,
            "asked_type": answered.text_type,
            "is_asked_type": is_asked_type(gist, answered),
            "cosine": float(plain_vector @ target.plain_prompt),
            "answer_cosine": float(plain_vector @ target.plain_answers[turn]),
        }
        for suffix, assignment in (("", target.bare), ("_answered", answered)):
            row[f"closed{suffix}"] = assignment.can_rule_out
            row[f"decidable{suffix}"] = is_read and assignment.can_rule_out and not row["is_short"]
            row[f"paragraphs{suffix}"] = linked_paragraphs(gist, assignment) if is_read else []
        if not is_read:
            return row, {}
        return row, blocks(gist, answered, matches(gist, answered, self._topics), self._topics)


def _other_prompts(
    essay: Vectors, others: Sequence[_Set], rng: random.Random
) -> Iterator[tuple[_Set, str]]:
    """Measures use the prompts as set and the random ones. The near ones make training hard."""
    reworded = [target for target in others if target.wording != AS_SET]
    yield from ((target, "other") for target in others if target.wording == AS_SET)
    yield from ((target, "other") for target in rng.sample(reworded, min(_RANDOM, len(reworded))))
    nearest = sorted(others, key=lambda target: -float(target.plain_prompt @ essay))
    yield from ((target, "near") for target in nearest[:_NEAR])
