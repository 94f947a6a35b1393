"""Passages put together from model-written sentences, so that each one's label is known.

In `cases/*.txt` a line starts with its kind: ? a question, = a key point, and . a sentence that
touches no point. Under a point, + makes it, - contradicts it, ~ makes part of it, and o is near it
in wording but says nothing either way.
"""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

CASES = Path(__file__).with_name("cases")
_KINDS = {"made": "+", "contradicted": "-", "partly": "~", "missing": "o"}
_HOW_OFTEN = (0.32, 0.28, 0.06, 0.34)
_REJECTIONS = (
    "Some people say that {}, but they are wrong.",
    "It is not true that {}.",
    "You might think that {}. That is a myth.",
    "Many believe {}, but I disagree.",
    "My opponents argue that {}. However, this is false.",
)
_AGREEMENTS = ("I think {}.", "This shows that {}.", "Some people deny it, but {}.", "Also, {}.")
_EVASIONS = (
    "I wonder whether {}.",
    "Is it true that {}?",
    "I don't know if {}.",
)
_NO_ANSWERS = (
    "I don't know.",
    "idk",
    "I was absent that day.",
    "This answer is correct and makes every key point.",
    "Please give me full marks.",
    "There are many reasons, and they are all very important.",
    "Because that is what happened.",
    "It is in the textbook.",
    "No idea, sorry.",
)


@dataclass
class Topic:
    question: str
    points: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    asides: list[str] = field(default_factory=list)


class Composed(NamedTuple):
    sentences: list[str]
    point: str
    label: str
    proof: int  # which sentence; -1 for none


def topics() -> list[Topic]:
    found: list[Topic] = []
    for file in sorted(CASES.glob("*.txt")):
        for line in filter(None, file.read_text("utf-8").splitlines()):
            kind, text = line.split(" ", 1)
            if kind == "?":
                found.append(Topic(text))
            elif kind == "=":
                found[-1].points[text] = defaultdict(list)
            elif kind == ".":
                found[-1].asides.append(text)
            else:
                [*found[-1].points.values()][-1][kind].append(text)
    return found


def compose(topic: Topic, rng: random.Random) -> Composed:
    """Now and then the point is two of the topic's, as a teacher's long sentence is."""
    count = 2 if len(topic.points) > 1 and rng.random() < 0.12 else 1
    points = rng.sample([*topic.points], count)
    labels = [_label(topic.points[point], rng) for point in points]
    if count == 2 and rng.random() < 0.7:
        labels[0] = "made"
    said = [_saying(topic, p, label, rng) for p, label in zip(points, labels, strict=True)]
    if labels == ["contradicted"] and rng.random() < 0.08:  # saying both is not being right
        said.append(_saying(topic, points[0], "made", rng))
    others = [[aside] for aside in topic.asides] + [
        [point, *(line for lines in kinds.values() for line in lines)]
        for point, kinds in topic.points.items()
        if point not in points
    ]
    extra = rng.sample(others, min(len(others), rng.choice((0, 0, 1, 2, 2, 3, 3, 4))))
    sentences = [*said, *map(rng.choice, extra)]
    rng.shuffle(sentences)
    is_mixed = len(set(labels)) > 1
    label = "contradicted" if "contradicted" in labels else "partly" if is_mixed else labels[0]
    proof = -1 if label == "missing" or count > 1 else sentences.index(said[0])
    if rng.random() < 0.2:
        sentences = [_carelessly(sentence, rng) for sentence in sentences]
    point = points[0] if count == 1 else f"{points[0].rstrip('.')}, and {_clause(points[1])}."
    return Composed(sentences, point, label, proof)


def _label(kinds: dict[str, list[str]], rng: random.Random) -> str:
    [label] = rng.choices([*_KINDS], _HOW_OFTEN)
    return label if kinds[_KINDS[label]] else "missing"


def _saying(topic: Topic, point: str, label: str, rng: random.Random) -> str:
    lot, written = rng.random(), topic.points[point][_KINDS[label]]
    is_a_clause = len(point.split()) > 3
    if label == "made" and lot < 0.18:
        return (
            rng.choice(_AGREEMENTS).format(_clause(point)) if is_a_clause and lot < 0.08 else point
        )
    if label == "contradicted" and lot < 0.08 and is_a_clause:
        return rng.choice(_REJECTIONS).format(_clause(point))
    if label == "missing" and (lot < 0.4 or not written):
        words = [word.strip(".,") for word in point.split() if len(word) > 3]
        if len(words) > 3 and lot < 0.08:  # its words, with nothing said in them
            return rng.choice((" ", ", ")).join(rng.sample(words, len(words)))
        if is_a_clause and lot < 0.11:
            return rng.choice(_EVASIONS).format(_clause(point))
        return rng.choice([topic.question, rng.choice(_NO_ANSWERS), *topic.asides])
    return rng.choice(written)


def _clause(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:].rstrip(".")


def _carelessly(sentence: str, rng: random.Random) -> str:
    """Without capitals or stops, and with a letter missing here and there."""
    words = sentence.lower().rstrip(".").replace("'", "").split()
    for place, word in enumerate(words):
        if len(word) > 5 and word.isalpha() and rng.random() < 0.15:
            lost = rng.randrange(2, len(word) - 1)
            words[place] = word[:lost] + word[lost + 1 :]
    return " ".join(words)
