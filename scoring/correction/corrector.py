"""One sorted list of explained corrections, from every source of proposals."""

import os
from collections.abc import Sequence

from scoring.correction.candidates import Candidates
from scoring.correction.classify import error_types
from scoring.correction.explain import explain
from scoring.correction.generative import GenerativeCorrector
from scoring.correction.guards import Guards
from scoring.correction.languagetool import RuleMatch
from scoring.correction.policy import Policy
from scoring.correction.proposal import Proposal
from scoring.encoders.parser import Parser
from scoring.feedback import Correction, Span
from scoring.text.document import Document


class Corrector:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self.policy = Policy.load()
        name = os.environ.get("MARGINOTE_CORRECTOR")
        self.generative = GenerativeCorrector(name, parser.nlp) if name else None

    def propose(
        self, document: Document, matches: list[RuleMatch], borrowed: Sequence[Span]
    ) -> list[Proposal]:
        candidates = Candidates(document, Guards(document, borrowed))
        learned = self.generative.propose(document) if self.generative else candidates.from_tagger()
        return candidates.pooled(learned, matches)

    def correct(
        self, document: Document, matches: list[RuleMatch], borrowed: Sequence[Span]
    ) -> tuple[Correction, ...]:
        edits = self.policy.choose(self.propose(document, matches, borrowed))
        types = error_types(self._parser, document, edits)
        return tuple(explain(document, *pair) for pair in zip(edits, types, strict=True))
