"""Sentence embeddings from MiniLM, in int8."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from scoring.downloads.hub import MINILM

Vectors = NDArray[np.float32]
WIDTH = 384
_WINDOW = 126


def open_session(path: Path) -> onnxruntime.InferenceSession:
    """One thread a call: the cores are better spent on one essay each."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def unit(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return (vectors / np.maximum(lengths, 1e-9)).astype(np.float32)


class SentenceEncoder:
    """Runs each text alone: int8 scales come from the batch, so company would change a vector."""

    def __init__(self) -> None:
        folder = MINILM.fetch()
        self._session = open_session(folder / "onnx" / "model_quantized.onnx")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._remembered = lru_cache(20_000)(self._embed_one)

    def embed(self, texts: Sequence[str]) -> Vectors:
        return np.array([self._remembered(text) for text in texts], np.float32).reshape(-1, WIDTH)

    def _embed_one(self, text: str) -> Vectors:
        begin, *pieces, end = self._tokenizer.encode(text).ids
        total = np.zeros(WIDTH, np.float32)
        for start in range(0, len(pieces), _WINDOW):
            ids = np.array([[begin, *pieces[start : start + _WINDOW], end]], np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            total += self._session.run(None, inputs)[0][0].sum(axis=0)
        return unit(total)
