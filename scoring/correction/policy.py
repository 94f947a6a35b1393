"""Keeps an edit if it is sure, or if edits like it have proved right often enough."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np

from scoring.correction.proposal import Proposal
from scoring.correction.sureness import is_sure
from scoring.feedback import Value
from scoring.locations import MODELS

POLICY_FILE = MODELS / "corrector" / "policy.json"
_GENERATED, _SURE, _BY_OUR_OWN_RULE = 0.8, 0.7, 1.0
_PLAINLY_WRONG = 0.95  # "my brother go": only the fix is in doubt, "goes" or "went"
_TIDY, _ROUGH = 0.035, 0.065  # a text's roughness
# A teacher often accepts what an exam's annotator reworded, so these count as first marks.
_MATTERS_OF_WORDING = (
    "replace",
    "delete",
    "insert helper",
    "insert word",
    "inflect verb",
    "phrase",
)


def _log_odds(chance: float) -> float:
    bounded = min(0.99, max(0.01, chance))
    return math.log(bounded / (1 - bounded))


def _misreads_a_pause(proposal: Proposal, before: Proposal) -> bool:
    """A rule read across a missing comma: [If it ends later then we go], where "then" is right."""
    is_at_a_pause = before.kind.endswith(("comma", "clause")) and before.end + 1 == proposal.start
    return is_at_a_pause and proposal.replacement == "than"


def evidence(proposal: Proposal) -> dict[str, float]:
    source = (
        "both" if proposal.rule and proposal.confidence else "rule" if proposal.rule else "tagger"
    )
    clues = {
        f"kind {proposal.kind}": 1.0,
        source: 1.0,
        f"{source} suspicion": _log_odds(proposal.suspicion),
        "unrest": proposal.unrest,
    }
    if proposal.confidence:
        clues[f"{source} confidence"] = _log_odds(proposal.confidence)
    if source == "rule" and proposal.kind == "rule":
        clues[f"rule {proposal.rule}"] = 1.0
    return clues


class Policy(Value):
    """A logistic model of "an annotator made this very edit", and the least that is shown."""

    weights: dict[str, float]
    bias: float
    # Marking a sound sentence costs the most trust, so a sentence's first mark must be surer,
    # and surer still in a text with few faults, where most sentences are sound.
    least_for_first: float
    least_when_tidy: float
    least_for_more: float

    @classmethod
    def load(cls) -> "Policy":
        return cls.model_validate_json(POLICY_FILE.read_bytes())

    def precision(self, proposal: Proposal) -> float:
        if proposal.pattern:
            return _BY_OUR_OWN_RULE
        if proposal.kind == "generated":
            return _GENERATED
        clues = evidence(proposal)
        odds = self.bias + sum(self.weights.get(name, 0.0) * clues[name] for name in clues)
        return max(1 / (1 + math.exp(-odds)), _SURE * is_sure(proposal))

    def choose(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        """In the order of the text. Where two clash, one with a fix stays, or the likelier."""
        kept: dict[int, list[Proposal]] = defaultdict(list)
        for proposal in sorted(
            proposals, key=lambda p: (p.replacement is None, -self.precision(p))
        ):
            others = kept[proposal.sentence]
            if self._is_shown(proposal, others) and not any(map(proposal.clashes_with, others)):
                others.append(proposal)
        chosen: list[Proposal] = []
        for proposal in sorted(chain(*kept.values()), key=lambda p: (p.start, p.end)):
            if chosen and _misreads_a_pause(proposal, chosen[-1]):
                continue
            if not chosen or chosen[-1].end <= proposal.start:  # a rule can reach across sentences
                chosen.append(proposal)
        return chosen

    def _is_shown(self, proposal: Proposal, others: Sequence[Proposal]) -> bool:
        if is_sure(proposal):
            return True
        limits = self.least_when_tidy, self.least_for_first
        least = float(np.interp(proposal.roughness, (_TIDY, _ROUGH), limits))
        if proposal.suspicion >= _PLAINLY_WRONG:
            least = self.least_for_more if others or proposal.roughness > _TIDY else least
        elif others and not proposal.kind.startswith(_MATTERS_OF_WORDING):
            least = self.least_for_more
        return proposal.replacement is not None and self.precision(proposal) >= least
