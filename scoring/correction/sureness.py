"""Edits where the student is surely wrong, though an annotator often mended it another way.

Annotators part a comma splice with a semicolon, rewrite the phrase around a misspelling, and
sometimes overlook a slip. So the share of such edits that they made understates how many are right.
"""

from scoring.correction.proposal import Proposal
from scoring.locations import MODELS

_SURE_RULES = frozenset(
    rule
    for line in (MODELS / "corrector" / "sure-rules.txt").read_text("utf-8").splitlines()
    for rule in line.partition("#")[0].split()
)
_LEAST_CONFIDENCE = {
    "stop between clauses": 0.15,
    "comma after a clause": 0.3,
    "last stop": 0.5,
    "sound-alike": 0.4,
    "agreement": 0.75,
}
_NO_WORD = 0.7  # the tagger's doubt about a word that has no clear fix
_AGREED_ON = ("inflect verb", "agreement", "sound-alike")


def is_sure(proposal: Proposal) -> bool:
    kind, fix = proposal.kind, proposal.replacement
    if fix is None:
        return kind == "unknown word" and proposal.suspicion >= _NO_WORD
    if proposal.pattern or kind in ("spelling", "generated"):  # each has been vetted already
        return True
    if proposal.rule in _SURE_RULES:
        return '"' not in fix  # the spacing rules often mistake which way a quotation mark faces
    if proposal.rule and proposal.confidence and kind in _AGREED_ON:
        return True
    return proposal.confidence >= _LEAST_CONFIDENCE.get(kind, 2)
