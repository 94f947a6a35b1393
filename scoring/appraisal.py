"""What the reader makes of an essay."""

from dataclasses import dataclass

from scoring.feedback import Element
from scoring.vectors import Vectors


@dataclass(frozen=True)
class Appraisal:
    """Each array has a row for every sentence of the document."""

    elements: tuple[Element, ...]  # as if an argument had been asked for
    roles: Vectors  # the chance of each kind of element, and last of none
    adds: Vectors  # the chance that it adds something
    strays: Vectors  # the chance that it is about something else altogether
    nonsense: Vectors
    substance: Vectors  # its words that add something, and are the student's own
    worth: dict[str, Vectors]  # to each mark, for each of those words
    # In standard deviations of raters' marks. Each is the mean worth plus `for_amount`.
    marks: dict[str, float]
    for_amount: dict[str, float]
    expected_words: int
    answers: float  # the logit that it was written for this prompt
    muddled: float  # the logit that its sentences are in chance's order
