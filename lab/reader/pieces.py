"""A script as the encoder's pieces, with a label for each."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from lab.reader.network import BORROWED, MODERNBERT, OWN, PADDING, PROMPT
from lab.reader.scripts import UNKNOWN, Script
from scoring.text.borrowing import find_borrowed, find_repeats

PIECES_A_WORD = 1.2
_MOST_OF_THE_PROMPT = 96
_ROUNDED_TO = 32  # so that the matrix library meets few shapes, and compiles each once


class Pieces(NamedTuple):
    ids: Tensor
    origins: Tensor
    words: Tensor  # the word that each belongs to, or UNKNOWN

    def labels(self, of_words: list[int]) -> Tensor:
        return torch.where(
            self.words < 0, UNKNOWN, torch.tensor(of_words).long()[self.words.clamp(min=0)]
        )


def load_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(MODERNBERT.fetch() / "tokenizer.json"))
    tokenizer.encode_special_tokens = True  # a typed "[SEP]" is only text
    return tokenizer


def pieces_of(tokenizer: Tokenizer, script: Script, *, shows_prompt: bool = True) -> Pieces:
    prompt = " ".join(script.task.prompt.split()) if shows_prompt else ""
    asked = tokenizer.encode(prompt, add_special_tokens=False).ids
    half = _MOST_OF_THE_PROMPT // 2  # the subject tends to come first, and the question last
    asked = asked if len(asked) <= 2 * half else asked[:half] + asked[-half:]
    text = script.text
    written = tokenizer.encode(text, add_special_tokens=False)

    is_borrowed = np.zeros(len(text), bool)
    for span in (*find_borrowed(text, script.task), *find_repeats(text)):
        is_borrowed[span.start : span.end] = True
    lasts = np.array([end - 1 for _, end in written.offsets])
    words = np.searchsorted(list(accumulate(len(w.text) for w in script.words)), lasts, "right")

    first, between, pad = map(tokenizer.token_to_id, ("[CLS]", "[SEP]", "[PAD]"))
    before = [first, *asked, between]
    spare = -(len(before) + len(written) + 1) % _ROUNDED_TO
    origins = np.where(is_borrowed[lasts], BORROWED, OWN)
    return Pieces(
        torch.tensor([*before, *written.ids, between, *[pad] * spare]),
        torch.tensor([*[PROMPT] * len(before), *origins, PROMPT, *[PADDING] * spare]),
        torch.tensor([*[UNKNOWN] * len(before), *words, *[UNKNOWN] * (spare + 1)]),
    )
