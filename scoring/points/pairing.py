"""A passage and a key point as the network takes them. Training lays them out with this too."""

from collections.abc import Sequence
from typing import NamedTuple

# The network's outputs. A point that is `partly` made is left to the teacher.
OUTCOMES = ("made", "missing", "contradicted", "partly")
MOST_POINT_PIECES, MOST_STRETCH_PIECES = 60, 80
MOST_PIECES = 272  # room for a question, two stretches of the answer and a point
NETWORK_FILE = "entailment.onnx"
_OPEN, _CLOSE = 1, 2  # DeBERTa's [CLS] and [SEP]
_QUESTION_PIECES = 32  # from its end, where the asking is

Pieces = Sequence[int]


class Pair(NamedTuple):
    ids: list[int]
    places: list[tuple[int, int]]  # where each sentence stands in `ids`


def pair_up(question: Pieces, sentences: Sequence[Pieces], point: Pieces) -> Pair:
    ids = [_OPEN, *question[-_QUESTION_PIECES:], _CLOSE] if question else [_OPEN]
    places = []
    for sentence in sentences:
        places.append((len(ids), len(ids) + len(sentence)))
        ids += sentence
    return Pair([*ids, _CLOSE, *point, _CLOSE], places)
