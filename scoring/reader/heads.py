"""What the reader says of each piece of text, and how that adds up to marks.

Training passes torch's tensors through here, and serving passes numpy's arrays.
"""

from itertools import accumulate, pairwise
from typing import Any, NamedTuple, get_args

from scoring.feedback import TRAITS, ElementKind, Quality

KINDS: tuple[ElementKind, ...] = get_args(ElementKind)
QUALITIES: tuple[Quality, ...] = get_args(Quality)
MARKS = (*TRAITS, "prompt_adherence")
# Only these grow with how much is said. A sentence's language is as good alone as among many.
OF_IDEAS = ("content", "organization", "prompt_adherence")
PROMPT, OWN, COPIED, QUOTED, PADDING = range(5)  # where a piece comes from
PIECES_A_WORD = 1.2
# What a piece on the topic counts toward the amount if it adds nothing: an empty essay can be tidy.
_ANYWAY = {"organization": 0.35}


class Verdicts(NamedTuple):
    """Each has a row for every piece. All but `worth` are logits."""

    kinds: Any  # a last column stands for "none of these"
    qualities: Any
    worth: Any  # a column for each mark
    opens: Any  # an element starts here
    adds: Any  # it adds something to the essay
    strays: Any  # it is about something else altogether
    nonsense: Any
    answers: Any  # averaged over the essay: it was written for this prompt
    muddled: Any  # averaged over the essay: its order is chance's

    @classmethod
    def of(cls, outputs: Any) -> "Verdicts":
        wide = [outputs[..., start:end] for start, end in pairwise([0, *accumulate(_WIDE)])]
        return cls(*wide, *(outputs[..., column] for column in range(sum(_WIDE), OUTPUTS)))


_WIDE = (len(KINDS) + 1, len(QUALITIES), len(MARKS))
OUTPUTS = sum(_WIDE) + len(Verdicts._fields) - len(_WIDE)


def marks_of(verdicts: Verdicts, own: Any, expected_words: Any, rates: Any, maths: Any) -> Any:
    """The mean worth of what adds something, plus credit for how much of that there is.

    A piece counts by its chance of adding something, so padding earns nothing. `rates` holds each
    mark's credit for the amount, and how that changes past the length expected. `maths` is numpy
    or torch.
    """
    adds, strays, nonsense = (
        0.5 + 0.5 * maths.tanh(logit / 2)
        for logit in (verdicts.adds, verdicts.strays, verdicts.nonsense)
    )
    idle = (1 - adds) * (1 - strays) * (1 - nonsense)
    weights, idle = (adds * own)[..., None], (idle * own).sum(-1)
    total = weights.sum(-2) + 1
    counted = total + maths.stack([_ANYWAY.get(mark, 0) * idle for mark in MARKS], -1)
    amount = maths.log(counted / (PIECES_A_WORD * expected_words))
    mean = (weights * verdicts.worth).sum(-2) / total
    return mean + amount * rates[0] + amount.clip(0, None) * rates[1]
