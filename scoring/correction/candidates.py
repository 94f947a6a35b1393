"""Pools what the tagger and LanguageTool propose, noting where they agree."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.correction.guards import Guards
from scoring.correction.languagetool import RuleMatch
from scoring.correction.meaning import is_made_regular
from scoring.correction.proposal import Proposal
from scoring.correction.spelling import choose_spelling, is_likely_slip, is_one_slip_from
from scoring.correction.splice import match_case
from scoring.correction.tagger_edits import TaggedSentence
from scoring.text.document import Document
from scoring.text.lexicon import commonness, is_ordinary
from scoring.text.words import WORD

_SPELLING_RULE = "MORFOLOGIK_RULE_EN_US"
_LIKELY_A_NAME, _NAME_DESPITE_A_SLIP = 0.25, 0.7
_A_KNOWN_NAME = 3.0  # on the Zipf scale
_SHORT = 4  # letters; every short word is near some other, as [opa] and [tio] are
_Edit = tuple[int, int, str | None]


class Candidates:
    def __init__(self, document: Document, guards: Guards) -> None:
        self._text, self._guards = document.plain, guards
        self._uses = Counter(WORD.findall(document.plain.lower()))
        self._starts = [sentence.start for sentence in document.sentences]
        self._tagged = [
            TaggedSentence(sentence, reading, document.plain)
            for sentence, reading in zip(document.sentences, document.readings, strict=True)
        ]

    def from_tagger(self) -> list[Proposal]:
        return [proposal for tagged in self._tagged for proposal in tagged.proposals()]

    def pooled(
        self, learned: Sequence[Proposal], matches: Sequence[RuleMatch], plain: Sequence[Proposal]
    ) -> list[Proposal]:
        """`plain` comes from rules of our own."""
        pool = {_edit(proposal): proposal for proposal in learned}
        for match in matches:
            options = list(filter(self._guards.allow, self._from_rule(match)))
            if options:
                chosen = next((option for option in options if _edit(option) in pool), options[0])
                if twin := pool.get(_edit(chosen)):
                    kind = twin.kind if chosen.kind == "rule" else chosen.kind
                    chosen = replace(twin, rule=match.rule, kind=kind)
                pool[_edit(chosen)] = chosen
        pool |= {_edit(proposal): proposal for proposal in plain}
        return [self._in_context(p) for p in pool.values() if self._is_fit_to_offer(p)]

    def _is_fit_to_offer(self, proposal: Proposal) -> bool:
        return self._guards.allow(proposal) and not self._takes_an_own_word(proposal)

    def _takes_an_own_word(self, proposal: Proposal) -> bool:
        """A word that no dictionary has is replaced only by one that it is a likely slip for."""
        word, new = self._text[proposal.start : proposal.end].strip().lower(), proposal.replacement
        if new is None or not word.isalpha() or is_ordinary(word) or is_made_regular(word, new):
            return False
        if new.lower().replace("'", "").replace("-", "").strip() == word:  # [thats] [monday]
            is_capitalised = new.strip() == word.capitalize() and self._has_words_before(proposal)
            return is_capitalised and commonness(word) < _A_KNOWN_NAME and proposal.confidence < 0.6
        return not self._is_slip_for(proposal.start, word, new.strip())

    def _has_words_before(self, proposal: Proposal) -> bool:
        return bool(
            WORD.search(self._text, self._at(proposal.start).sentence.start, proposal.start)
        )

    def _is_slip_for(self, start: int, word: str, meant: str) -> bool:
        fit = self._at(start).chance_of_word(start, meant.lower())
        return is_likely_slip(word, meant, fit, self._uses[word])

    def _in_context(self, proposal: Proposal) -> Proposal:
        tagged, start, end = self._at(proposal.start), proposal.start, proposal.end
        return replace(
            proposal,
            sentence=tagged.sentence.start,
            suspicion=tagged.suspicion(start, end),
            unrest=tagged.unrest(start, end),
        )

    def _at(self, offset: int) -> TaggedSentence:
        return self._tagged[max(0, bisect_right(self._starts, offset) - 1)]

    def _from_rule(self, match: RuleMatch) -> Iterator[Proposal]:
        fixes: Sequence[str | None] = match.suggestions[:3] or [None]
        word = self._text[match.start : match.end]
        kind = "spelling" if word.isalpha() and not is_ordinary(word.lower()) else "rule"  # "alot"
        if match.rule == _SPELLING_RULE:
            fixes = list(self._respell(match))
            kind = "spelling" if any(fixes) else "unknown word"
        for fix in fixes:
            yield Proposal(match.start, match.end, fix, kind, rule=match.rule).trimmed(self._text)

    def _respell(self, match: RuleMatch) -> Iterator[str | None]:
        word = self._text[match.start : match.end]
        recased = [fix for fix in match.suggestions if fix.lower() == word.lower()]
        if is_ordinary(word.lower()):  # British, or only short of a capital
            yield from recased[:1]
            return
        for fix in match.suggestions:
            is_contraction = "'" in fix and not fix.endswith("'s")  # "im" is "I'm", not a name
            if is_contraction and fix.replace("'", "").lower() == word.lower():
                yield match_case(fix, word)
                return
        tagged = self._at(match.start)
        index = tagged.index_at(match.start) % len(tagged.sentence.tokens)
        name = tagged.chance_of_name(index) if word.islower() else 0.0
        is_a_slip = any(is_one_slip_from(word, fix) for fix in match.suggestions)
        if name > (_NAME_DESPITE_A_SLIP if is_a_slip else _LIKELY_A_NAME):
            yield recased[0] if recased else word.capitalize()
            return
        suggestions = [
            fix if word.islower() or fix in recased else fix.lower()
            for fix in match.suggestions
            if not (is_a_slip and fix in recased)  # "thar" is "that", not the desert
        ]
        best = choose_spelling(word, suggestions, tagged.fits(index))
        if best and self._is_slip_for(match.start, word.lower(), best):
            yield match_case(best, word)
        elif len(word) > _SHORT and any(
            self._is_slip_for(match.start, word.lower(), fix) for fix in suggestions
        ):
            yield None


def _edit(proposal: Proposal) -> _Edit:
    return proposal.start, proposal.end, proposal.replacement
