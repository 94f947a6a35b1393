"""Pools what the tagger, LanguageTool and our own rules propose, noting where they agree."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.correction.dialogue import dialogue_proposals
from scoring.correction.guards import Guards
from scoring.correction.languagetool import RuleMatch
from scoring.correction.proposal import Proposal
from scoring.correction.tagger_edits import TaggedSentence
from scoring.correction.unknown_words import SPELLING_RULE, UnknownWords
from scoring.correction.usage import usage_proposals
from scoring.text.document import Document
from scoring.text.lexicon import is_ordinary

_USUAL_DOUBT, _A_FEW_WORDS = 0.055, 60  # what a very short text is taken to be like
_Edit = tuple[int, int, str | None]


class Candidates:
    def __init__(self, document: Document, guards: Guards) -> None:
        self._document, self._text = document, document.plain
        self._guards = guards
        self._starts = [sentence.start for sentence in document.sentences]
        self._tagged = [
            TaggedSentence(sentence, reading, document.plain)
            for sentence, reading in zip(document.sentences, document.readings, strict=True)
        ]
        doubts = [
            float(1 - keep) for reading in document.readings for keep in reading.actions[:, 0]
        ]
        self._roughness = (sum(doubts) + _USUAL_DOUBT * _A_FEW_WORDS) / (len(doubts) + _A_FEW_WORDS)

    def from_tagger(self) -> list[Proposal]:
        return [proposal for tagged in self._tagged for proposal in tagged.proposals()]

    def pooled(self, learned: Sequence[Proposal], matches: Sequence[RuleMatch]) -> list[Proposal]:
        allow = self._guards.allow
        unknown = UnknownWords(self._text, self._at)
        pool = {_edit(proposal): proposal for proposal in learned}
        for match in matches:
            if options := list(filter(allow, self._from_rule(match, unknown))):
                chosen = next((option for option in options if _edit(option) in pool), options[0])
                if twin := pool.get(_edit(chosen)):
                    kind = twin.kind if chosen.kind == "rule" else chosen.kind
                    chosen = replace(twin, rule=match.rule, kind=kind)
                pool[_edit(chosen)] = chosen
                pool.pop(self._half_of(chosen), None)
        dialogue = dialogue_proposals(self._text, self._guards.quotations)
        pool |= {_edit(edit): edit for edit in (*dialogue, *usage_proposals(self._document))}
        allowed = [edit for edit in pool.values() if allow(edit) and not unknown.is_taken_by(edit)]
        return [self._in_context(proposal) for proposal in allowed]

    def _half_of(self, edit: Proposal) -> _Edit:
        """The tagger may get half way to a rule's fix: [your -> you] or [say's -> say]."""
        old, new = self._text[edit.start : edit.end], edit.replacement or ""
        with_apostrophe = new if "'" in new else old if "'" in old else ""
        stem = with_apostrophe.partition("'")[0]
        return (edit.start, edit.end, stem) if stem and stem != new else (0, 0, None)

    def _in_context(self, proposal: Proposal) -> Proposal:
        tagged, start, end = self._at(proposal.start), proposal.start, proposal.end
        return replace(
            proposal,
            sentence=tagged.sentence.start,
            suspicion=tagged.suspicion(start, end),
            roughness=self._roughness,
            unrest=tagged.unrest(start, end),
        )

    def _at(self, offset: int) -> TaggedSentence:
        return self._tagged[max(0, bisect_right(self._starts, offset) - 1)]

    def _from_rule(self, match: RuleMatch, unknown: UnknownWords) -> Iterator[Proposal]:
        fixes: Sequence[str | None] = match.suggestions[:3] or [None]
        word = self._text[match.start : match.end]
        is_no_word = word.isalpha() and not is_ordinary(word.lower())  # [alot]
        kind = "rule"
        if match.rule == SPELLING_RULE:
            fixes = list(unknown.spellings(match))
            kind = "spelling" if any(fixes) else "unknown word"
        for fix in fixes:
            edit = Proposal(match.start, match.end, fix, kind, rule=match.rule).trimmed(self._text)
            is_respelled = fix and is_no_word and edit.end > edit.start and fix.isascii()
            yield replace(edit, kind="spelling") if is_respelled else edit


def _edit(proposal: Proposal) -> _Edit:
    return proposal.start, proposal.end, proposal.replacement
