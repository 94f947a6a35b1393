"""Runs the entailment network in int8, on one passage and one key point at a time."""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from scoring.downloads.entailment import entailment_part
from scoring.encoders.embedding import open_session
from scoring.points.pairing import NETWORK_FILE, pair_up

Pieces = tuple[int, ...]
_LOADING = threading.Lock()


class Chances(NamedTuple):
    """In the order of `scoring.points.pairing.OUTCOMES`."""

    made: float
    missing: float
    contradicted: float
    partly: float


class Entailment:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / NETWORK_FILE)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a typed [SEP] is only text
        self.judge = lru_cache(20_000)(self._judge)

    def pieces(self, text: str) -> Pieces:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _judge(
        self, question: Pieces, sentences: Sequence[Pieces], point: Pieces
    ) -> tuple[Chances, tuple[float, ...]]:
        """Also, for each sentence, the logit that it is the proof."""
        pair = pair_up(question, sentences, point)
        [logits], [proof] = self._session.run(None, {"ids": np.array([pair.ids], np.int64)})
        odds = np.exp(logits - logits.max())
        by_sentence = tuple(float(proof[start:end].mean()) for start, end in pair.places)
        return Chances(*map(float, odds / odds.sum())), by_sentence


def entailment() -> Entailment:
    """The process's one network. A class that has no key points never fetches or loads it."""
    with _LOADING:
        return _loaded()


@cache
def _loaded() -> Entailment:
    return Entailment(entailment_part().fetch())
