"""Sentence embeddings in int8, from MiniLM unless another encoder is given."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from scoring.downloads.hub import MINILM
from scoring.downloads.part import Part
from scoring.vectors import Vectors, unit

NETWORK_FILE = Path("onnx", "model_quantized.onnx")
_WINDOW = 126


def open_session(path: Path) -> onnxruntime.InferenceSession:
    """One thread a call: the cores are better spent on one essay each."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it keeps a plan for every length of text that it meets
    options.enable_cpu_mem_arena = False  # each session would keep all that it ever needed
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


class SentenceEncoder:
    """Runs each text alone: int8 scales come from the batch, so company would change a vector."""

    def __init__(self, part: Part = MINILM) -> None:
        folder = part.fetch()
        self._session = open_session(folder / NETWORK_FILE)
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._width = self._run([0]).shape[1]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._remembered = lru_cache(20_000)(self._embed_one)

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = [self._remembered(text) for text in texts]
        return np.array(vectors, np.float32).reshape(-1, self._width)

    def _embed_one(self, text: str) -> Vectors:
        begin, *pieces, end = self._tokenizer.encode(text).ids
        total = np.zeros(self._width, np.float32)
        for start in range(0, len(pieces), _WINDOW):
            total += self._run([begin, *pieces[start : start + _WINDOW], end]).sum(axis=0)
        return unit(total)

    def _run(self, pieces: list[int]) -> Vectors:
        ids = np.array([pieces], np.int64)
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states: Vectors = self._session.run(None, {name: known[name] for name in self._inputs})[0]
        return states.reshape(len(pieces), -1)
