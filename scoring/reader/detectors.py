"""Finds stray passages, loose order and patchworks. `lab.reader.detectors` fits them all."""

from functools import cache

import numpy as np

from scoring.feedback import Span, Value
from scoring.locations import MODELS
from scoring.perceptron import Perceptron
from scoring.reader.order import OrderModel
from scoring.reader.patchwork import patchwork_signs
from scoring.reader.straying import stray_signs
from scoring.text.anecdotes import is_an_anecdote
from scoring.text.document import spans_of
from scoring.text.essay import Essay
from scoring.vectors import Vectors

DETECTORS_FILE = MODELS / "reader" / "detectors.json"
_FEWEST_STRAY_WORDS = 30  # in a row
_MOST_STRAY = 0.9  # of the sentences; more is an essay off topic, which relevance judges


class Detectors(Value):
    """Every limit is in log-odds."""

    order: OrderModel
    loose_above: float
    muddled_above: float
    straying: Perceptron
    stray_above: float
    patchwork: Perceptron
    patchwork_above: float

    def looseness(self, essay: Essay) -> float:
        """From 0, as for nearly all honest essays, to 1 for one that is as if shuffled."""
        bounds = self.loose_above, self.muddled_above
        return float(np.interp(self.order.disorder(essay), bounds, (0, 1)))

    def is_a_patchwork(self, essay: Essay) -> bool:
        """A story can roam, so any sign of order clears it."""
        disorder = self.order.disorder(essay)
        return disorder > 0 and bool(
            self.patchwork.at(patchwork_signs(essay, disorder)[None])[0] > self.patchwork_above
        )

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
        untold = [r for r in apart if not is_an_anecdote(r[0].start, r[-1].end, essay.words)]
        strays = [sentence for run in untold for sentence in run]
        return spans_of(strays) if len(strays) <= _MOST_STRAY * len(essay.sentences) else ()


@cache
def detectors() -> Detectors:
    return Detectors.model_validate_json(DETECTORS_FILE.read_bytes())
