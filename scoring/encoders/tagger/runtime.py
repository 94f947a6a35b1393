"""Runs the tagger in int8. A sentence's reading depends on that sentence alone."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import softmax
from tokenizers import Tokenizer

from scoring.encoders.embedding import open_session
from scoring.encoders.packing import packed, packs
from scoring.encoders.recent import Recent
from scoring.encoders.tagger.labels import ACTIONS, encode
from scoring.vectors import Reading, Vectors

_WINDOW, _CONTEXT = 64, 10  # words; a long sentence is read in windows that see past both ends
_WORTH_NAMING = 0.03
_REPLACEMENTS_KEPT = 20
_SENTENCES_REMEMBERED = 4000  # about five classes


@dataclass(frozen=True)
class _Window:
    words: Sequence[str]
    start: int  # of the words that this window answers for
    end: int

    def own_rows(self, first: int) -> tuple[slice, slice]:
        """Of its words and of its gaps, among outputs where its own start at `first`."""
        start, end = first + self.start, first + self.end
        return slice(start, end), slice(start, end + (self.end == len(self.words)))


class _Outputs(NamedTuple):
    actions: Vectors
    cases: Vectors
    gaps: Vectors
    replacements: list[dict[str, float]]  # for each word; empty unless it is in doubt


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
        self._recent = Recent(self._read_afresh, _SENTENCES_REMEMBERED)

    def read(self, sentences: Sequence[Sequence[str]]) -> list[Reading]:
        return self._recent.answers([tuple(words) for words in sentences])

    def _read_afresh(self, sentences: Sequence[tuple[str, ...]]) -> list[Reading]:
        windows = [_windows(words) for words in sentences]
        outputs = self._run([window for group in windows for window in group])
        return [self._reading([next(outputs) for _ in group]) for group in windows]

    def _run(self, windows: Sequence[_Window]) -> Iterator[_Outputs]:
        ids, marks = zip(*(encode(self._tokenizer, w.words) for w in windows), strict=True)
        for pack in packs(ids):
            inputs = packed(ids[pack])
            starts = inputs["lengths"].cumsum() - inputs["lengths"]
            inputs["positions"] = np.concatenate(list(map(np.add, marks[pack], starts)))
            [actions], [cases], [gaps], [queries] = self._session.run(None, inputs)
            actions, cases, gaps = (softmax(each, axis=1) for each in (actions, cases, gaps))
            replacements, first = self._name_replacements(actions, queries), 0
            for window, own in zip(windows[pack], marks[pack], strict=True):
                words, between = window.own_rows(first)
                yield _Outputs(actions[words], cases[words], gaps[between], replacements[words])
                first += len(own)

    def _name_replacements(self, actions: Vectors, queries: Vectors) -> list[dict[str, float]]:
        named: list[dict[str, float]] = [{} for _ in actions]
        doubtful = np.flatnonzero(actions[:, ACTIONS.index("replace")] >= _WORTH_NAMING)
        if len(doubtful):
            (chances,) = self._word_chooser.run(None, {"queries": queries[doubtful]})
            for index, row in zip(doubtful, chances, strict=True):
                best = np.argpartition(-row, _REPLACEMENTS_KEPT)[:_REPLACEMENTS_KEPT]
                named[index] = {self._replacements[word]: float(row[word]) for word in best}
        return named

    def _reading(self, windows: Sequence[_Outputs]) -> Reading:
        *chances, named = zip(*windows, strict=True)
        actions, cases, gaps = map(np.concatenate, chances)
        replacements = {index: words for index, words in enumerate(chain(*named)) if words}
        likeliest = gaps[:, 2:].argmax(axis=1) + 2  # past "nothing" and "a rare word"
        insertions = {
            gap: (self._insertions[word], float(gaps[gap, word]))
            for gap, word in enumerate(likeliest)
            if gaps[gap, word] >= _WORTH_NAMING
        }
        return Reading(actions, cases, replacements, insertions)
