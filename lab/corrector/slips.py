"""Plants the slips of native-speaking teenagers, which learners' exam scripts seldom show."""

import random
from collections.abc import Iterator, Sequence

from lab.corrector.examples import CorrectedSentence, WordEdit

_SLIPS = {
    "their": ["there", "there", "they 're"], "there": ["their"], "they 're": ["their", "there"],
    "your": ["you 're", "you"], "you 're": ["your"], "its": ["it 's"], "it 's": ["its"],
    "too": ["to"], "two": ["to"], "than": ["then"], "then": ["than"], "were": ["where", "was"],
    "where": ["were"], "we 're": ["were"], "affect": ["effect"], "effect": ["affect"],
    "affects": ["effects"], "effects": ["affects"], "lose": ["loose"], "whether": ["weather"],
    "know": ["no", "now"], "new": ["knew"], "knew": ["new"], "write": ["right"], "hear": ["here"],
    "our": ["are"], "accept": ["except"], "whose": ["who 's"], "through": ["threw", "though"],
    "whole": ["hole"], "quite": ["quiet"], "off": ["of"], "does": ["dose"], "from": ["form"],
    "choose": ["chose"], "principal": ["principle"], "which": ["witch", "wich"], "buy": ["by"],
    "could have": ["could of"], "would have": ["would of"], "should have": ["should of"],
    "supposed": ["suppose"], "used to": ["use to"], "because": ["cause"], "break": ["brake"],
    "allowed": ["aloud"], "piece": ["peace"], "sense": ["since"], "since": ["sense"],
    "wo n't": ["want"], "let 's": ["lets"], "women": ["woman"], "passed": ["past"], "an": ["a"],
    "saw": ["seen"], "n't": ["nt"], "every day": ["everyday"], "whole lot": ["hole lot"],
}  # fmt: skip


def with_slips(
    examples: Sequence[CorrectedSentence], rate: float, rng: random.Random
) -> Iterator[CorrectedSentence]:
    """The same sentences, in which about `rate` of the chances for a slip are taken."""
    remaining = iter(examples)
    for example in remaining:
        if example.words[-1] == "." and rng.random() < rate / 3:
            following = next(remaining, None)
            example = _run_together(example, following, rng) if following else example
        yield _misspell(example, rate, rng)


def _is_untouched(example: CorrectedSentence, start: int, end: int) -> bool:
    return all(edit.end < start or edit.start > end for edit in example.edits)


def _run_together(
    first: CorrectedSentence, second: CorrectedSentence, rng: random.Random
) -> CorrectedSentence:
    """A comma splice or a run-on; if either edge is already edited, just the two sentences."""
    stop = len(first.words) - 1
    head, opener, repair = first.words, second.words[0], []
    if _is_untouched(first, stop, stop + 1) and _is_untouched(second, 0, 1) and opener.istitle():
        head = (*first.words[:-1], *rng.choice([(), (",",)]))
        opener = opener if opener == "I" else opener.lower()
        repair = [WordEdit(stop, len(head) + 1, (".", second.words[0]))]
    shifted = [WordEdit(e.start + len(head), e.end + len(head), e.words) for e in second.edits]
    return CorrectedSentence((*head, opener, *second.words[1:]), (*first.edits, *repair, *shifted))


def _misspell(example: CorrectedSentence, rate: float, rng: random.Random) -> CorrectedSentence:
    # Right to left, so that the positions still to visit do not move.
    for start in reversed(range(len(example.words))):
        for end in (start + 2, start + 1):
            right = example.words[start:end]
            wrong = _slip(right, rng) if len(right) == end - start else None
            if wrong and rng.random() < rate and _is_untouched(example, start, end):
                shift = len(wrong) - len(right)
                edits = [
                    WordEdit(e.start + shift, e.end + shift, e.words) if e.start > start else e
                    for e in example.edits
                ]
                edits.append(WordEdit(start, end + shift, right))
                example = CorrectedSentence(
                    (*example.words[:start], *wrong, *example.words[end:]),
                    tuple(sorted(edits, key=lambda edit: edit.start)),
                )
    return example


def _slip(right: tuple[str, ...], rng: random.Random) -> tuple[str, ...] | None:
    choices = _SLIPS.get(" ".join(right).lower())
    if choices:
        wrong = rng.choice(choices)
        return tuple((wrong.capitalize() if right[0].istitle() else wrong).split())
    if right[1:] == ("'s",) and right[0].islower() and len(right[0]) > 3:
        return (f"{right[0]}s",)  # "the teachers desk"
    return None
