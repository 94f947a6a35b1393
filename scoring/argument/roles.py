"""Each sentence's chance of playing each role, from its wording and the encoder's view of it."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from scoring.encoders.embedding import open_session
from scoring.feedback import ElementKind
from scoring.locations import MODELS
from scoring.text.document import Document, Sentence
from scoring.vectors import Vectors, unit

MODEL_FILE = MODELS / "argument" / "roles.onnx"
CUES_FILE = MODELS / "argument" / "cues.json"
KINDS: tuple[ElementKind, ...] = get_args(ElementKind)  # a last column stands for "none of these"
_MOST_CUES = 64
_TOKEN = re.compile(r"[a-z']+|[?\"]|\d")


def cues_in(sentence: str) -> list[str]:
    """Its opening words, then its words and their pairs."""
    words = _TOKEN.findall(sentence.lower())
    openings = ["^" + " ".join(words[:count]) for count in (1, 2, 3)]
    return list(dict.fromkeys([*openings, *words, *map(" ".join, pairwise(words))]))


def cue_ids(sentences: Sequence[Sequence[str]], known: Mapping[str, int]) -> NDArray[np.int32]:
    """One row a sentence, filled out with zeros."""
    ids = np.zeros((len(sentences), _MOST_CUES), np.int32)
    for row, cues in zip(ids, sentences, strict=True):
        found = [known[cue] for cue in cues if cue in known][:_MOST_CUES]
        row[: len(found)] = found
    return ids


def layout(sentences: Sequence[Sentence]) -> Vectors:
    """Where each sentence stands in its paragraph and in the essay."""
    paragraphs = np.array([sentence.paragraph for sentence in sentences])
    lengths = np.array([len(sentence.tokens) for sentence in sentences])
    before, after = np.cumsum(lengths) - lengths, lengths.sum() - np.cumsum(lengths)
    columns = [
        np.diff(paragraphs, prepend=-1) > 0,
        np.diff(paragraphs, append=paragraphs[-1] + 1) > 0,
        paragraphs == 0,
        paragraphs == paragraphs[-1],
        np.full(len(sentences), paragraphs[-1] == 0),
        np.linspace(0, 1, len(sentences)),
        np.log1p(before) / 2 - 2,
        np.log1p(after) / 2 - 2,
        np.log(lengths) - 3,
        np.log(np.bincount(paragraphs, lengths)[paragraphs]) - 4.5,
    ]
    return np.column_stack(columns).astype(np.float32)


def meanings(document: Document) -> Vectors:
    """The encoder's state, and each sentence's likeness to the essay and to its neighbours."""
    vectors = document.vectors
    likeness = [
        vectors @ unit(vectors.sum(axis=0)),
        *((vectors * np.roll(vectors, step, axis=0)).sum(axis=1) for step in (1, -1)),
    ]
    states = np.array([reading.state for reading in document.readings])
    return np.column_stack([states, *likeness]).astype(np.float32)


def numbered(cues: Sequence[str]) -> dict[str, int]:
    return {cue: number for number, cue in enumerate(cues, 1)}


class RoleTagger:
    def __init__(self) -> None:
        self._session = open_session(MODEL_FILE)
        self._cues = numbered(json.loads(CUES_FILE.read_bytes()))

    def chances(self, document: Document) -> Vectors:
        inputs = {
            "cues": cue_ids([cues_in(s.text) for s in document.sentences], self._cues),
            "layout": layout(document.sentences),
            "meanings": meanings(document),
        }
        return self._session.run(None, {name: rows[None] for name, rows in inputs.items()})[0][0]
