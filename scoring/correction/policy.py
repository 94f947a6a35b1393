"""Keeps an edit only if edits like it have proved right often enough."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from scoring.correction.proposal import Proposal
from scoring.feedback import Value
from scoring.locations import MODELS

POLICY_FILE = MODELS / "corrector" / "policy.json"
_SURE_RULES = frozenset(
    rule
    for line in POLICY_FILE.with_name("sure-rules.txt").read_text("utf-8").splitlines()
    for rule in line.partition("#")[0].split()
)
_GENERATED, _BY_OUR_OWN_RULE = 0.8, 1.0
_PLAINLY_WRONG = 0.95  # "my brother go": only the fix is in doubt, "goes" or "went"
_SURELY_A_FAULT = {"spelling": 0.5, "unknown word": 0.8}  # the suspicion that each needs


def _log_odds(chance: float) -> float:
    bounded = min(0.99, max(0.01, chance))
    return math.log(bounded / (1 - bounded))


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
    """A logistic model of "an annotator made this very edit".

    That is not quite "the student is wrong", so an edit that is sure on other grounds is always
    shown, unless a likelier one takes its place.
    """

    weights: dict[str, float]
    bias: float
    # Marking a sound sentence costs the most trust, so a sentence's first mark must be surer.
    least_for_first: float
    least_for_more: float

    @classmethod
    def load(cls) -> "Policy":
        return cls.model_validate_json(POLICY_FILE.read_bytes())

    def precision(self, proposal: Proposal) -> float:
        if proposal.pattern:
            return _BY_OUR_OWN_RULE
        if proposal.kind == "generated":
            return _GENERATED
        # A word that neither the dictionary nor the tagger accepts is wrong, even where the
        # annotator rewrote the whole phrase.
        is_no_word = proposal.suspicion >= _SURELY_A_FAULT.get(proposal.kind, math.inf)
        if proposal.kind == "unknown word":
            return self.least_for_first * is_no_word
        clues = evidence(proposal)
        odds = self.bias + sum(self.weights.get(name, 0.0) * clues[name] for name in clues)
        # The spacing rules often mistake which way a quotation mark faces.
        is_sure = proposal.rule in _SURE_RULES and '"' not in (proposal.replacement or "")
        is_wrong = is_no_word or (is_sure and proposal.replacement is not None)
        return max(1 / (1 + math.exp(-odds)), self.least_for_first * is_wrong)

    def choose(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        """In the order of the text. Where two clash, one with a fix stays, or the likelier."""
        kept: dict[int, list[Proposal]] = defaultdict(list)
        for proposal in sorted(
            proposals, key=lambda p: (p.replacement is None, -self.precision(p))
        ):
            others = kept[proposal.sentence]
            is_faulty = bool(others) or proposal.suspicion >= _PLAINLY_WRONG
            least = self.least_for_more if is_faulty else self.least_for_first
            if self.precision(proposal) >= least and not any(map(proposal.clashes_with, others)):
                others.append(proposal)
        chosen: list[Proposal] = []
        for proposal in sorted(chain(*kept.values()), key=lambda p: (p.start, p.end)):
            if not chosen or chosen[-1].end <= proposal.start:  # a rule can reach across sentences
                chosen.append(proposal)
        return chosen
