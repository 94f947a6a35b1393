"""Runs the tagger in int8. A sentence's reading depends on that sentence alone."""

import json
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from cachetools import LRUCache
from scipy.special import softmax
from tokenizers import Tokenizer

from scoring.encoders.embedding import open_session
from scoring.encoders.tagger.labels import ACTIONS, encode
from scoring.vectors import Reading, Vectors

_WINDOW, _CONTEXT = 64, 10  # words; a long sentence is read in windows that see past both ends
_PIECES_PER_BATCH = 300
_WORTH_NAMING = 0.03
_REPLACEMENTS_KEPT = 20
_SENTENCES_REMEMBERED = 4000  # about five classes


@dataclass(frozen=True)
class _Window:
    words: Sequence[str]
    start: int  # of the words that this window answers for
    end: int

    def own_part(
        self, actions: Vectors, cases: Vectors, gaps: Vectors, queries: Vectors
    ) -> tuple[Vectors, ...]:
        own = slice(self.start, self.end)
        own_gaps = slice(self.start, self.end + (self.end == len(self.words)))
        return actions[own], cases[own], gaps[own_gaps], queries[own]


def _windows(words: Sequence[str]) -> list[_Window]:
    size = len(words) if len(words) <= _WINDOW + _CONTEXT else _WINDOW
    windows = []
    for start in range(0, len(words), size):
        first, end = max(0, start - _CONTEXT), min(len(words), start + size)
        windows.append(_Window(words[first : end + _CONTEXT], start - first, end - first))
    return windows


class Tagger:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "tagger.onnx")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True  # a typed "<s>" is only text
        vocabulary = json.loads((folder / "vocabulary.json").read_bytes())
        self._replacements: list[str] = vocabulary["replacements"]
        self._insertions: list[str] = vocabulary["insertions"]
        self._word_chooser = open_session(folder / "words.onnx")
        self._recent: LRUCache[tuple[str, ...], Reading] = LRUCache(_SENTENCES_REMEMBERED)
        self._lock = threading.Lock()

    def read(self, sentences: Sequence[Sequence[str]]) -> list[Reading]:
        """A revised draft costs only its changed sentences."""
        keys = [tuple(words) for words in sentences]
        with self._lock:
            known = {key: self._recent[key] for key in keys if key in self._recent}
        new = [key for key in dict.fromkeys(keys) if key not in known]
        known.update(zip(new, self._read_afresh(new), strict=True))
        with self._lock:
            self._recent.update(known)
        return [known[key] for key in keys]

    def _read_afresh(self, sentences: Sequence[Sequence[str]]) -> list[Reading]:
        windows = [_windows(words) for words in sentences]
        outputs = iter(self._run([window for group in windows for window in group]))
        return [self._reading([next(outputs) for _ in group]) for group in windows]

    def _run(self, windows: Sequence[_Window]) -> list[tuple[Vectors, ...]]:
        """Only windows of equal length share a batch: with no padding, results match to the bit."""
        encoded = [encode(self._tokenizer, window.words) for window in windows]
        by_length: dict[int, list[int]] = defaultdict(list)
        for index, (ids, _) in enumerate(encoded):
            by_length[len(ids)].append(index)
        results: dict[int, tuple[Vectors, ...]] = {}
        for length, indexes in by_length.items():
            size = max(1, _PIECES_PER_BATCH // length)
            for batch in (indexes[start : start + size] for start in range(0, len(indexes), size)):
                positions = np.zeros((len(batch), length), np.int64)
                for row, index in zip(positions, batch, strict=True):
                    row[: len(encoded[index][1])] = encoded[index][1]
                pieces = np.array([encoded[index][0] for index in batch], np.int64)
                outputs = self._session.run(None, {"ids": pieces, "positions": positions})
                for index, *heads in zip(batch, *outputs, strict=True):
                    results[index] = windows[index].own_part(*heads)
        return [results[index] for index in range(len(windows))]

    def _reading(self, windows: Sequence[tuple[Vectors, ...]]) -> Reading:
        actions, cases, gaps, queries = map(np.concatenate, zip(*windows, strict=True))
        actions, gaps = softmax(actions, axis=1), softmax(gaps, axis=1)

        replacements = {}
        doubtful = np.flatnonzero(actions[:, ACTIONS.index("replace")] >= _WORTH_NAMING)
        (chances,) = self._word_chooser.run(None, {"queries": queries[doubtful]})
        for index, row in zip(doubtful.tolist(), chances, strict=True):
            best = np.argpartition(-row, _REPLACEMENTS_KEPT)[:_REPLACEMENTS_KEPT]
            replacements[index] = {self._replacements[word]: float(row[word]) for word in best}

        likeliest = gaps[:, 2:].argmax(axis=1) + 2  # past "nothing" and "a rare word"
        insertions = {
            gap: (self._insertions[word], float(gaps[gap, word]))
            for gap, word in enumerate(likeliest)
            if gaps[gap, word] >= _WORTH_NAMING
        }
        return Reading(actions, softmax(cases, axis=1), replacements, insertions)
