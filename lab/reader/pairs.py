"""Model-written contrasts: on one topic and in one voice, substance against emptiness.

Rated corpora hold almost no fluent, empty essays, so they cannot teach this. The test topics, and
their manners of emptiness, appear nowhere in training.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from lab.reader.lessons import FILLER
from lab.reader.scripts import LabelledWord, Script, unlabelled
from scoring.feedback import Task
from scoring.reader.heads import OF_IDEAS

FOLDER = Path(__file__).with_name("contrasts")
Topic = dict[str, Script]  # by version: concise, empty, support, filler, and perhaps story


def topics(part: Literal["train", "finishing", "spared", "test"]) -> Iterator[Topic]:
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
            if told := written.get("anecdotal", "").strip():  # its story is in [[double brackets]]
                versions["anecdotal"] = unlabelled(re.sub(r"\[\[|\]\]", "", told))
                versions["unstoried"] = unlabelled(re.sub(r"(?s)\[\[.*\]\]", "", told))
            task = Task(prompt=written["prompt"], grade=written["grade"])
            key = f"{file.stem} {number}"
            # A full essay's scale, and so its expected length.
            topic = {name: Script(key, "persuade", "", task, t) for name, t in versions.items()}
            topic["concise"].marks.update({m: written[m] for m in OF_IDEAS if m in written})
            yield topic


def marked_essays() -> Iterator[Script]:
    """Honest essays of every level, with model-labelled marks."""
    for file in sorted((FOLDER / "marked").glob("*.toml")):
        for essay in tomllib.loads(file.read_text("utf-8"))["essay"]:
            task = Task(prompt=essay["prompt"], grade=essay["grade"])
            marks = {name: essay[name] for name in OF_IDEAS if name in essay}
            yield Script(essay["prompt"], "", "", task, unlabelled(essay["text"]), marks)


def fillers() -> dict[str, list[str]]:
    """By the corpus prompt that they suit, or under "any"."""
    return tomllib.loads((FOLDER / "fillers.toml").read_text("utf-8"))


def as_filler(words: Sequence[LabelledWord]) -> tuple[LabelledWord, ...]:
    return tuple(word._replace(use=FILLER) for word in words)


def _empty(text: str) -> Iterator[LabelledWord]:
    """[[Double brackets]] hold the few sentences that do add something."""
    for place, piece in enumerate(re.split(r"\[\[|\]\]", re.sub(r"\]\](\s+)", r"\1]]", text))):
        yield from unlabelled(piece) if place % 2 else as_filler(unlabelled(piece))
