"""Runs the network that tells a writer's own danger from talk of danger, in int8."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from scoring.encoders.embedding import open_session

NETWORK_FILE = "danger.onnx"
_MOST_PIECES = 128  # far more than a passage of real words has


def open_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_PIECES)
    tokenizer.encode_special_tokens = True  # a typed "<s>" is only text
    return tokenizer


class DangerClassifier:
    def __init__(self, folder: Path, remembered: int | None = 4000) -> None:
        self._session = open_session(folder / NETWORK_FILE)
        self._tokenizer = open_tokenizer(folder)
        self.logit = lru_cache(remembered)(self._logit)  # a revised draft costs only what changed

    def _logit(self, text: str) -> float:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        return float(self._session.run(None, {"ids": ids})[0][0])
