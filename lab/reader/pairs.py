"""Model-written contrasts: on one topic and in one voice, substance against emptiness.

Rated corpora hold almost no fluent, empty essays, so they cannot teach this. The test topics, and
their manners of emptiness, appear nowhere in training.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from torch import Tensor

from lab.reader.network import MARKS
from lab.reader.scripts import LabelledWord, Script, unlabelled
from scoring.feedback import Task

FOLDER = Path(__file__).with_name("contrasts")
Topic = dict[str, Script]  # by version: concise, empty, support, filler, and perhaps story
# The first version must beat the second by so many standard deviations of the mark.
LEADS = {
    ("concise", "empty"): 0.7,
    ("support", "filler"): 0.45,
    ("concise", "filler"): 0.0,
    ("story", "concise"): 0.2,
}
_ABOUT_IDEAS = [MARKS.index("overall"), MARKS.index("content")]


def topics(part: Literal["train", "test"]) -> Iterator[Topic]:
    for file in sorted((FOLDER / part).glob("*.toml")):
        for number, written in enumerate(tomllib.loads(file.read_text("utf-8"))["topic"]):
            *body, closing = written["concise"].strip().split("\n")
            before, after = unlabelled("\n".join(body) + "\n"), unlabelled(closing)
            versions = {"concise": before + after, "empty": tuple(_empty(written["empty"]))}
            for name in filter(written.get, ("support", "filler", "story")):
                added = unlabelled(written[name].strip() + "\n")
                versions[name] = (
                    *before,
                    *(as_filler(added) if name == "filler" else added),
                    *after,
                )
            task = Task(prompt=written["prompt"], grade=written["grade"])
            yield {
                name: Script(
                    f"{file.stem} {number}", "persuade", "", task, words
                )  # its usual length
                for name, words in versions.items()
            }


def fillers() -> dict[str, list[str]]:
    """By the corpus prompt that they suit, or under "any"."""
    return tomllib.loads((FOLDER / "fillers.toml").read_text("utf-8"))


def as_filler(words: Sequence[LabelledWord]) -> tuple[LabelledWord, ...]:
    return tuple(word._replace(worth="filler") for word in words)


def shortfall(marks: dict[str, Tensor]) -> Tensor:
    """How far the versions' marks are from the leads that they should have."""
    misses = [
        (lead - marks[better] + marks[worse])[_ABOUT_IDEAS].relu().mean()
        for (better, worse), lead in LEADS.items()
        if better in marks
    ]
    return sum(misses[1:], misses[0])


def _empty(text: str) -> Iterator[LabelledWord]:
    """[[Double brackets]] hold the few sentences that do add something."""
    for place, piece in enumerate(re.split(r"\[\[|\]\]", re.sub(r"\]\](\s+)", r"\1]]", text))):
        yield from unlabelled(piece) if place % 2 else as_filler(unlabelled(piece))
