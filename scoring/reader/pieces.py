"""An essay and its prompt as the encoder's pieces."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from scoring.feedback import Borrowed, Span
from scoring.reader.heads import COPIED, OWN, PROMPT, QUOTED
from scoring.reader.names import with_stand_ins

_MOST_OF_THE_PROMPT = 64
_WORD = re.compile(r"(\S+)(\s*)")
Integers = NDArray[np.int64]


class Pieces(NamedTuple):
    ids: Integers
    origins: Integers
    places: Integers  # of each one's last character in the essay; -1 for the prompt's


class Cutter:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True  # a typed "[SEP]" is only text
        self._first, self._between = map(self._tokenizer.token_to_id, ("[CLS]", "[SEP]"))

    def cut(self, text: str, not_own: Iterable[Span], names: Sequence[Span] = ()) -> Pieces:
        """Any run of spaces is read as one, and any run of line breaks as one paragraph break."""
        masked, sources = with_stand_ins(text, names)
        spaced, places = [], []
        for word in _WORD.finditer(masked):
            spaced.append(word[1] + ("\n" if "\n" in word[2] else " "))
            places += [*sources[word.start() : word.end(1)], sources[word.end(1) - 1]]
        written = self._tokenizer.encode("".join(spaced).rstrip(), add_special_tokens=False)
        lasts = np.array([places[end - 1] for _, end in written.offsets], np.int64)
        origins = np.full(len(text), OWN)
        for span in not_own:
            is_quoted = isinstance(span, Borrowed) and span.quoted
            origins[span.start : span.end] = QUOTED if is_quoted else COPIED
        return Pieces(np.array(written.ids, np.int64), origins[lasts], lasts)

    def with_prompt(self, prompt: str, essay: Pieces) -> Pieces:
        asked = self._tokenizer.encode(" ".join(prompt.split()), add_special_tokens=False).ids
        half = _MOST_OF_THE_PROMPT // 2  # the subject tends to come first, and the question last
        asked = asked if len(asked) <= 2 * half else asked[:half] + asked[-half:]
        before = [self._first, *asked, self._between]
        return Pieces(
            np.concatenate([before, essay.ids, [self._between]]),
            np.pad(essay.origins, (len(before), 1), constant_values=PROMPT),
            np.pad(essay.places, (len(before), 1), constant_values=-1),
        )
