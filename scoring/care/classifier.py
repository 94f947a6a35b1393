"""Runs the network that tells a writer's own danger from talk of danger, in int8."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from tokenizers import Tokenizer

from scoring.encoders.embedding import open_session
from scoring.encoders.packing import packed, packs
from scoring.encoders.recent import Recent

NETWORK_FILE = "danger.onnx"
_MOST_PIECES = 128  # far more than a passage of real words has


def open_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_PIECES)
    tokenizer.encode_special_tokens = True  # a typed "<s>" is only text
    return tokenizer


class DangerClassifier:
    def __init__(self, folder: Path, remembered: int = 4000) -> None:
        self._session = open_session(folder / NETWORK_FILE)
        self._tokenizer = open_tokenizer(folder)
        self.logits = Recent(self._read, remembered).answers

    def _read(self, texts: Sequence[str]) -> Iterator[float]:
        ids = [self._tokenizer.encode(text).ids for text in texts]
        for pack in packs(ids):
            inputs = packed(ids[pack])
            [by_piece] = self._session.run(None, inputs)[0]
            for own in np.split(by_piece, inputs["lengths"].cumsum()[:-1]):
                yield fmean(own.tolist())
