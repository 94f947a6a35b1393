"""Prepare the examples that `lab.points.fit` reads: SemEval's answers and model-written ones."""

import gzip
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

from lab.command import corpora_parser, work_folder
from lab.points import written
from lab.points.semeval import ScienceAnswer, science_answers
from scoring.downloads.hub import DEBERTA_NLI
from scoring.feedback import Task
from scoring.points.pairing import MOST_PIECES, pair_up
from scoring.points.splitting import key_points_of

_LABELS = {"correct": "made", "contradictory": "contradicted", "incorrect": "incorrect"}
_PASSAGES_A_POINT, _WRITTEN_MODULES = 60, 8
_FULL_ANSWER = 9  # words; a correct answer so long can stand in for the reference


class Example(NamedTuple):
    source: str
    module: str
    split: str
    question: str
    sentences: list[str]
    points: list[str]
    label: str
    proof: int = -1


def _from_semeval(answers: list[ScienceAnswer], rng: random.Random) -> Iterator[Example]:
    """With only 135 references to learn from, students' correct answers serve as more."""
    school = [a for a in answers if a.split == "train" and a.corpus == "sciEntsBank"]
    correct: dict[Task, list[str]] = defaultdict(list)
    for answer in school:
        if answer.label == "correct" and len(answer.text.split()) >= _FULL_ANSWER:
            correct[answer.task].append(answer.text)
    for answer in answers:
        points = [point.text for point in key_points_of(answer.task)]
        split = "train" if answer.split == "unseen_answers" else answer.split
        example = Example(
            answer.corpus,
            answer.module,
            split,
            answer.task.prompt,
            [answer.text],
            points,
            _LABELS[answer.label],
        )
        yield example
        if split != "train" or answer.corpus != "sciEntsBank":
            continue
        if others := [text for text in correct[answer.task] if text != answer.text]:
            yield example._replace(source="reworded", points=[rng.choice(others)])
        if (stray := rng.choice(school)).module != answer.module and rng.random() < 0.2:
            yield example._replace(source="unrelated", sentences=[stray.text], label="missing")


def _from_written(rng: random.Random) -> Iterator[Example]:
    for number, topic in enumerate(written.topics()):
        module = f"written-{number % _WRITTEN_MODULES}"
        for _ in range(_PASSAGES_A_POINT * len(topic.points)):
            sentences, point, label, proof = written.compose(topic, rng)
            question = topic.question if rng.random() < 0.5 else ""
            yield Example("written", module, "train", question, sentences, [point], label, proof)


def prepare(corpora: Path) -> Path:
    tokenizer = Tokenizer.from_file(str(DEBERTA_NLI.fetch() / "tokenizer.json"))
    pieces = cache(lambda text: tokenizer.encode(text, add_special_tokens=False).ids)
    rng, rows = random.Random(0), []
    for example in (*_from_semeval(science_answers(corpora), rng), *_from_written(rng)):
        question = pieces(example.question)
        sentences, points = ([*map(pieces, texts)] for texts in (example.sentences, example.points))
        if len(pair_up(question, sentences, max(points, key=len)).ids) <= MOST_PIECES:
            texts = {"question": question, "sentences": sentences, "points": points}
            rows.append(example._asdict() | texts)
    file = work_folder("points") / "examples.json.gz"
    file.write_bytes(gzip.compress(json.dumps(rows).encode()))
    return file


if __name__ == "__main__":
    print(prepare(corpora_parser(__doc__).parse_args().corpora))
