"""Decides what a word that no dictionary has is: a slip, a name, or the student's own."""

from collections import Counter
from collections.abc import Callable, Iterator

from scoring.correction.languagetool import RuleMatch
from scoring.correction.meaning import is_made_regular
from scoring.correction.proposal import Proposal
from scoring.correction.spelling import choose_spelling, is_likely_slip, is_one_slip_from
from scoring.correction.splice import match_case
from scoring.correction.tagger_edits import TaggedSentence
from scoring.text.lexicon import commonness, is_ordinary
from scoring.text.words import WORD

SPELLING_RULE = "MORFOLOGIK_RULE_EN_US"
_LIKELY_A_NAME, _NAME_DESPITE_A_SLIP = 0.25, 0.7
_A_KNOWN_NAME, _KNOWN_INITIALS = 3.0, 3.7  # on the Zipf scale
_DOUBTED = 0.2  # below this, the tagger takes it for a real word
_SHORT = 4  # letters; every short word is near some other, as [opa] and [tio] are


class UnknownWords:
    def __init__(self, text: str, sentence_at: Callable[[int], TaggedSentence]) -> None:
        self._text, self._at = text, sentence_at
        self._uses = Counter(WORD.findall(text.lower()))

    def spellings(self, match: RuleMatch) -> Iterator[str | None]:
        """Nothing for a word of the student's own, and None for a slip with no clear fix."""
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
        best = choose_spelling(word, suggestions, self._fits(match.start))
        if best and self._is_slip_for(match.start, word, best):
            yield match_case(best, word)
        elif len(word) > _SHORT and any(
            self._is_slip_for(match.start, word, fix) for fix in suggestions
        ):
            yield None

    def is_taken_by(self, proposal: Proposal) -> bool:
        """Whether the edit would replace such a word by one that it is no likely slip for."""
        word, new = self._text[proposal.start : proposal.end].strip(), proposal.replacement
        lower = word.lower()
        if new is None or not word.isalpha() or is_made_regular(lower, new):
            return False
        if new != word and new == word.upper() and len(word) > 2:  # [poi], but not [nasa]
            return commonness(lower) < _KNOWN_INITIALS
        if is_ordinary(lower):
            return False
        if new.lower().replace("'", "").replace("-", "").strip() != lower:
            return not self._is_slip_for(proposal.start, word, new.strip())
        return new == word.capitalize() and self._is_no_name(proposal, word)

    def _is_no_name(self, proposal: Proposal, word: str) -> bool:
        """[jollof] is a dish and [thar] is "that", whatever places there may be of those names."""
        if not WORD.search(self._text, self._at(proposal.start).sentence.start, proposal.start):
            return False
        fits = self._fits(proposal.start)
        is_obscure = commonness(word) < _A_KNOWN_NAME and proposal.confidence < _NAME_DESPITE_A_SLIP
        return is_obscure or any(is_one_slip_from(word, fit) and fits[fit] > 0.3 for fit in fits)

    def _is_slip_for(self, start: int, word: str, meant: str) -> bool:
        is_doubted = self._at(start).suspicion(start, start + len(word)) >= _DOUBTED
        fit = self._fits(start).get(meant.lower(), 0.0) * is_doubted
        return is_likely_slip(word.lower(), meant, fit, self._uses[word.lower()])

    def _fits(self, start: int) -> dict[str, float]:
        tagged = self._at(start)
        return tagged.fits(tagged.index_at(start))
