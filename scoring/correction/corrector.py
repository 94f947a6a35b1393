"""From LanguageTool's matches to one sorted list of corrections."""

from collections.abc import Sequence

from scoring.correction.guards import Guards
from scoring.correction.languagetool import RuleMatch
from scoring.correction.proposal import Proposal
from scoring.document import Document
from scoring.feedback import Category, Correction, Span
from scoring.lexicon import is_ordinary

_CATEGORIES: dict[str, Category] = {
    "TYPOS": "spelling",
    "COMPOUNDING": "spelling",
    "PUNCTUATION": "punctuation",
    "TYPOGRAPHY": "punctuation",
    "CASING": "capitalization",
    "CONFUSED_WORDS": "word_use",
    "COLLOCATIONS": "word_use",
}


def correct(
    document: Document, matches: Sequence[RuleMatch], borrowed: Sequence[Span]
) -> tuple[Correction, ...]:
    guards = Guards(document, borrowed)
    kept: list[Proposal] = []
    for match in matches:
        word = document.plain[match.start : match.end]
        if match.rule.startswith("MORFOLOGIK") and is_ordinary(word.lower()):
            continue
        fix = match.suggestions[0] if match.suggestions else None
        proposal = Proposal(match.start, match.end, fix, match.category, 0.0, match.message)
        proposal = proposal.trimmed(document.plain)
        if guards.allow(proposal) and not any(map(proposal.clashes_with, kept)):
            kept.append(proposal)
    return tuple(
        Correction(
            start=edit.start,
            end=edit.end,
            replacement=edit.replacement,
            operation="M" if edit.start == edit.end else "U" if edit.replacement == "" else "R",
            category=_CATEGORIES.get(edit.kind, "grammar"),
            message=edit.rule_message,
        )
        for edit in sorted(kept, key=lambda edit: (edit.start, edit.end))
    )
