"""One sorted list of explained corrections, from every source of proposals."""

from collections.abc import Sequence

from scoring.correction.candidates import Candidates
from scoring.correction.classify import error_types
from scoring.correction.explain import explain
from scoring.correction.guards import Guards
from scoring.correction.languagetool import RuleMatch
from scoring.correction.proposal import Proposal
from scoring.feedback import Correction, Span
from scoring.stages import Stages
from scoring.text.document import Document


def propose(
    stages: Stages, document: Document, matches: list[RuleMatch], borrowed: Sequence[Span]
) -> list[Proposal]:
    candidates = Candidates(document, Guards(document, borrowed))
    learned = stages.generative.propose(document) if stages.generative else candidates.from_tagger()
    return candidates.pooled(learned, matches)


def correct(
    stages: Stages, document: Document, matches: list[RuleMatch], borrowed: Sequence[Span]
) -> tuple[Correction, ...]:
    edits = stages.policy.choose(propose(stages, document, matches, borrowed))
    types = error_types(stages.parser, document, edits)
    return tuple(explain(document, *pair) for pair in zip(edits, types, strict=True))
