"""Runs the reader in int8. An essay's verdicts depend on that essay and its prompt alone."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scoring.encoders.embedding import open_session
from scoring.feedback import Span
from scoring.reader.heads import PROMPT
from scoring.reader.pieces import Cutter, Pieces
from scoring.vectors import Vectors

# In pieces. Attention's time and memory grow with the square, so a longer essay is read in parts,
# each of which also sees a little of its neighbours.
_WINDOW, _CONTEXT = 1400, 100


class Perusal(NamedTuple):
    pieces: Pieces
    outputs: Vectors  # for `Verdicts.of`
    rates: Vectors  # for `marks_of`


class Reader:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "reader.onnx")
        self._cutter = Cutter(folder)
        self._rates = np.array(json.loads((folder / "rates.json").read_bytes()), np.float32)

    def peruse(
        self, text: str, prompt: str, not_own: Sequence[Span], names: Sequence[Span] = ()
    ) -> Perusal:
        essay = self._cutter.cut(text, not_own, names)
        count = len(essay.ids)
        size = -(-count // -(-count // _WINDOW))
        outputs = []
        for start in range(0, count, size):
            first = max(0, start - _CONTEXT)
            part = Pieces(*(column[first : start + size + _CONTEXT] for column in essay))
            ids, origins, _ = self._cutter.with_prompt(prompt, part)
            given = {"ids": ids[None], "origins": origins[None]}
            (read,) = self._session.run(None, given)
            outputs.append(read[0][origins != PROMPT][start - first :][:size])
        return Perusal(essay, np.concatenate(outputs), self._rates)
