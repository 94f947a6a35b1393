"""Finds stray passages and loose order. `lab.reader.detectors` fits both, and sets their limits."""

from functools import cache

import numpy as np

from scoring.feedback import Span, Value
from scoring.locations import MODELS
from scoring.perceptron import Perceptron
from scoring.reader.order import OrderModel
from scoring.reader.straying import stray_signs
from scoring.text.document import Sentence, spans_of
from scoring.text.essay import Essay
from scoring.vectors import Vectors

DETECTORS_FILE = MODELS / "reader" / "detectors.json"
_FEWEST_STRAY_WORDS = 30  # in a row
_FIRST_PERSON = frozenset("i me my mine myself we us our".split())
_PERSONAL, _TOLD = 0.015, 0.06  # shares of the words: in the first person, and that or past
_FEWEST_AFTER = 25  # words
_MOST_STRAY = 0.9  # of the sentences; more is an essay off topic, which relevance judges


class Detectors(Value):
    """Every limit is in log-odds."""

    order: OrderModel
    loose_above: float
    muddled_above: float
    straying: Perceptron
    stray_above: float

    def looseness(self, essay: Essay) -> float:
        """From 0, as for nearly all honest essays, to 1 for one that is as if shuffled."""
        bounds = self.loose_above, self.muddled_above
        return float(np.interp(self.order.disorder(essay), bounds, (0, 1)))

    def strays(self, essay: Essay, prompt: Vectors) -> tuple[Span, ...]:
        """A passage is stray as far as that is likely, if it is sure for enough words in a row."""
        odds = np.full(len(essay.document.sentences), -np.inf)
        found = self.straying.at(stray_signs(essay.document, essay.appraisal, prompt))
        odds[: len(found)] = found
        sure = {
            run[0]
            for run in essay.runs(odds > self.stray_above)
            if sum(len(sentence.words) for sentence in run) >= _FEWEST_STRAY_WORDS
        }
        likely = essay.runs(odds > min(0.0, self.stray_above))
        apart = [run for run in likely if not sure.isdisjoint(run)]
        strays = [sentence for run in apart if not _is_an_anecdote(run, essay) for sentence in run]
        return spans_of(strays) if len(strays) <= _MOST_STRAY * len(essay.sentences) else ()


def _is_an_anecdote(passage: list[Sentence], essay: Essay) -> bool:
    """The writer tells of their own life, in words far from the prompt's, and then goes on."""
    words = [word for sentence in passage for word in sentence.words]
    personal = sum(word.lower in _FIRST_PERSON for word in words) / len(words)
    past = sum(word.tag == "VBD" for word in words) / len(words)
    goes_on = sum(word.start > passage[-1].end for word in essay.words) >= _FEWEST_AFTER
    return goes_on and personal >= _PERSONAL and personal + past >= _TOLD


@cache
def detectors() -> Detectors:
    return Detectors.model_validate_json(DETECTORS_FILE.read_bytes())
