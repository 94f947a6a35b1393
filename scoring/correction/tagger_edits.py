"""Turns the tagger's probabilities for a sentence into proposals on the essay's text."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from scoring.correction.clauses import (
    ends_an_opening_clause,
    is_a_whole_sentence,
    parts_two_sentences,
)
from scoring.correction.confusions import sound_alikes
from scoring.correction.proposal import Proposal
from scoring.correction.spelling import halves_of
from scoring.correction.splice import END_MARKS, match_case, splice
from scoring.correction.variety import in_the_variety_of
from scoring.encoders.tagger.inflection import inflect
from scoring.encoders.tagger.labels import ACTIONS, CASES, INFLECTIONS, is_attached
from scoring.text.document import Sentence, Word
from scoring.text.lexicon import ARTICLES, HELPING_VERBS, PREPOSITIONS, is_ordinary
from scoring.vectors import Reading

_FLOOR = 0.15
_PAUSES = (*END_MARKS, ",", ";", ":", "-")
_SURE_OF_EXTRA_THE = 0.9
_QUESTION_OPENERS = HELPING_VERBS | frozenset("who what when where why how which".split())
_AGREEING = ({"is", "are"}, {"was", "were"}, {"has", "have"}, {"does", "do"})
_FOR_THE_VERB = 0.2  # a student more often means the noun as it stands
_STAND_INS = ("Sam", "Taylor")
_CLITICS = ("'s", "'", "'re", "'m", "'ll", "'ve", "'d", "n't")


def tagger_words(sentence: Sentence) -> list[str]:
    """What the tagger reads: no one's name can sway it, and capitals read as ordinary text."""
    words: list[str] = []
    for token in sentence.tokens:
        if token.is_person:
            words.append(_STAND_INS[bool(words) and words[-1] == _STAND_INS[0]])
        elif sentence.is_shouted and token.text != "I":
            words.append(token.lower if words else token.text.capitalize())
        else:
            words.append(token.text)
    return words


def word_class(word: str) -> str:
    lower = word.lower()
    classes = {"article": ARTICLES, "preposition": PREPOSITIONS, "helper": HELPING_VERBS}
    if not any(map(str.isalnum, lower)):
        return {",": "comma", ".": "stop"}.get(lower, "mark")
    return next((name for name, words in classes.items() if lower in words), "word")


def _kind_of_swap(token: Word, word: str, *, is_a_form: bool) -> str:
    pair = {token.lower, word}
    if word in sound_alikes(token.lower):
        return "sound-alike"
    if is_a_form and token.pos == "NOUN" and token.dep != "ROOT":
        return "inflect noun"
    if pair in _AGREEING or (is_a_form and pair == {inflect(word, "VB"), inflect(word, "VBZ")}):
        return "agreement"
    return "inflect verb" if is_a_form else f"replace {word_class(word)}"


@dataclass(frozen=True)
class _Change:
    """Tokens `first` up to `last` become `words`."""

    first: int
    last: int
    words: tuple[str, ...]
    kind: str
    chance: float

    def ends_sentence_at(self, index: int) -> bool:
        return self.last == index and self.words[-1:] in [(mark,) for mark in END_MARKS]

    @property
    def is_about_words(self) -> bool:
        return not self.kind.endswith(
            ("comma", "stop", "mark", "capital", "lower", "join", "split")
        )


class TaggedSentence:
    def __init__(self, sentence: Sentence, reading: Reading, text: str) -> None:
        self.sentence, self.reading, self._text = sentence, reading, text
        self._tokens = sentence.tokens
        self._ends = [token.end for token in sentence.tokens]

    def proposals(self) -> Iterator[Proposal]:
        changes: list[_Change] = []
        for change in self._one_side_of_each_agreement(list(self._changes())):
            if change.kind == "capital" and changes and changes[-1].ends_sentence_at(change.first):
                continue  # the new sentence gets its capital along with the full stop
            if changes and self._belong_together(changes[-1], change):
                before = changes.pop()
                kind = "apostrophe" if self._is_one_word(before, change) else "phrase"
                chance = (before.chance * change.chance) ** 0.5
                change = _Change(
                    before.first, change.last, before.words + change.words, kind, chance
                )
            changes.append(change)
        return (self._on_text(self._whole(c)) for c in changes if self._makes_sense(c))

    def suspicion(self, start: int, end: int) -> float:
        """The chance that anything in this range of the text needs a change."""
        chances = [0.0]
        for index in range(self.index_at(start - 1), min(len(self._ends), self.index_at(end) + 1)):
            token = self._tokens[index]
            if token.start < end and start < token.end:
                chances += [1 - self.reading.actions[index, 0], 1 - self.reading.cases[index, 0]]
            if start <= token.end <= end:
                chances.append(self.reading.insertions.get(index + 1, ("", 0.0))[1])
        return float(max(chances))

    def unrest(self, start: int, end: int) -> float:
        """The most doubt about the two words on each side of this range."""
        first, last = self.index_at(start), self.index_at(end)
        last += last < len(self._tokens) and self._tokens[last].start < end
        keeps = self.reading.actions[:, 0]
        beside = [*keeps[max(0, first - 2) : first], *keeps[last : last + 2]]
        return float(1 - min(beside, default=1.0))

    def index_at(self, offset: int) -> int:
        """Of the first token that ends after it. A run-on may have thousands."""
        return bisect_right(self._ends, offset)

    def fits(self, index: int) -> dict[str, float]:
        """The likeliest replacements for a token."""
        fits: dict[str, float] = defaultdict(float)
        for word, chance in self.reading.replacements.get(index, {}).items():
            fits[in_the_variety_of(self._tokens[index].lower, word)] += chance
        return fits

    def chance_of_name(self, index: int) -> float:
        """For a word that no dictionary has: that it wants a capital and not another spelling."""
        capital = self.reading.cases[index, CASES.index("capital")]
        respell = self.reading.actions[index, ACTIONS.index("replace")]
        return float(capital if index > 0 else capital * (1 - respell))

    def _changes(self) -> Iterator[_Change]:
        doubts = 1 - np.minimum(self.reading.actions[:, 0], self.reading.cases[:, 0])
        for index in range(len(self._tokens) + 1):
            word, chance = self.reading.insertions.get(index, ("", 0.0))
            if chance >= _FLOOR:
                yield _Change(
                    index, index, (match_case(word, ""),), f"insert {word_class(word)}", chance
                )
            if index < len(self._tokens) and doubts[index] >= _FLOOR:
                best = max(self._options(index), key=lambda option: option.chance)
                if best.chance >= _FLOOR:
                    yield best

    def _whole(self, change: _Change) -> _Change:
        """[your running late] needs "you're", though the tagger may get only as far as "you"."""
        if len(change.words) != 1 or change.last != change.first + 1:
            return change
        short_form, after = change.words[0] + "'re", self._tokens[change.last :][:1]
        lacks_a_verb = any(word.tag in ("VBG", "JJ") or word.lower == "not" for word in after)
        if lacks_a_verb and short_form.lower() in sound_alikes(self._tokens[change.first].lower):
            return replace(change, words=(short_form,), kind="sound-alike")
        return change

    def _one_side_of_each_agreement(self, changes: list[_Change]) -> Iterator[_Change]:
        """[The problem are] needs "problems" or "is", and the two together mend nothing."""
        nouns = [change for change in changes if change.kind == "inflect noun"]
        verbs = {self._tokens[c.first].index_in_doc: c for c in changes if c.kind == "agreement"}
        rivals = []
        for noun in nouns:
            subject = self._tokens[noun.first]
            if subject.dep.startswith("nsubj") and (verb := verbs.get(subject.head_index)):
                rivals.append(noun if noun.chance < verb.chance + _FOR_THE_VERB else verb)
        return (change for change in changes if change not in rivals)

    def _options(self, index: int) -> Iterator[_Change]:
        token = self._tokens[index]
        action = dict(zip(ACTIONS, self.reading.actions[index].tolist(), strict=True))
        case = dict(zip(CASES, self.reading.cases[index].tolist(), strict=True))

        def change(word: str, kind: str, chance: float) -> _Change:
            return _Change(index, index + 1, (word,) if word else (), kind, chance)

        is_glued = token.text[0] in ",.;:" and token.text[-1].isalpha()  # ";most"
        yield change("", f"delete {word_class(token.text)}", action["delete"] * (not is_glued))
        if token.text[0].islower():
            yield change(
                token.text[0].upper() + token.text[1:], "capital", case["capital"] * action["keep"]
            )
        elif token.text.istitle() and not self.sentence.is_shouted:
            yield change(token.lower, "lower", case["lower"] * action["keep"])
        if index + 1 < len(self._tokens):
            for name, link in (("join", ""), ("hyphenate", "-")):
                joined = link.join(word.text for word in self._tokens[index : index + 2])
                if link or is_ordinary(joined.lower()):
                    yield _Change(index, index + 2, (joined,), "join", action[name])
        if action["split"] >= _FLOOR and (halves := halves_of(token.text)):
            yield _Change(index, index + 1, halves, "split", action["split"])

        chances: dict[str, float] = defaultdict(float)
        for tag in INFLECTIONS:
            if action[tag] >= _FLOOR / 4 and (form := inflect(token.lower, tag)):
                chances[form] += action[tag]
        forms = set(chances)
        for word, chance in self.fits(index).items():
            chances[word] += action["replace"] * chance
        for word, chance in chances.items():
            if word != token.lower:
                kind = _kind_of_swap(token, word, is_a_form=word in forms)
                spelled = (
                    word.capitalize() if case["capital"] > 0.5 else match_case(word, token.text)
                )
                yield change(spelled, kind, chance)

    def _is_one_word(self, before: _Change, after: _Change) -> bool:
        """As in "its" to "it" and "'s", or "you" and "'re" to "your"."""
        old = self._tokens[after.first : after.last]
        return any(
            word.lower() in (*_CLITICS, "nt") for word in (*after.words, *(t.text for t in old))
        )

    def _belong_together(self, before: _Change, after: _Change) -> bool:
        """Half of "have went" to "went" would leave a worse sentence than none."""
        alike = min(before.chance, after.chance) >= 0.5 * max(before.chance, after.chance)
        related = self._is_one_word(before, after) or (
            before.is_about_words
            and after.is_about_words
            and {"agreement", "sound-alike"}.isdisjoint([before.kind, after.kind])
        )
        return before.last == after.first and alike and related

    def _makes_sense(self, change: _Change) -> bool:
        if change.words == ("?",) and self._tokens[0].lower not in _QUESTION_OPENERS:
            return False
        # Learners overuse "the", but a native speaker's is nearly always meant.
        if not change.words and self._tokens[change.first].lower == "the":
            return change.chance >= _SURE_OF_EXTRA_THE
        if change.first == change.last:
            word = change.words[0]
            if change.first == 0:
                return word.isalpha()
            if word in _CLITICS:  # "he going" needs "is", not a contraction
                owner = self._tokens[change.first - 1]
                fitting = "'" if owner.lower.endswith("s") else "'s"
                return owner.pos in ("NOUN", "PROPN") and word == fitting
            beside = self._tokens[change.first - 1 : change.first + 1]
            is_doubled = any(token.text in _PAUSES for token in beside)
            return word.isalpha() or (word in _PAUSES and not is_doubled)
        return all(word[0].isalnum() or is_attached(word) for word in change.words)

    def _on_text(self, change: _Change) -> Proposal:
        words = [word.upper() if self.sentence.is_shouted else word for word in change.words]
        start, end, new = splice(self._tokens, change.first, change.last, words)
        kind = self._needed_mark(change) or change.kind
        return Proposal(start, end, new, kind, change.chance).trimmed(self._text)

    def _needed_mark(self, change: _Change) -> str | None:
        before, after = self._tokens[: change.first], self._tokens[change.last :]
        if change.kind == "insert comma" and ends_an_opening_clause(before, after):
            return "comma after a clause"
        if change.kind == "insert stop" and not after and is_a_whole_sentence(before):
            return "last stop"
        old = [token.text for token in self._tokens[change.first : change.last]]
        is_a_stop = change.kind in ("insert stop", "replace stop") and old in ([], [","])
        return "stop between clauses" if is_a_stop and parts_two_sentences(before, after) else None
