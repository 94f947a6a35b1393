"""Tells punctuation that a sentence needs from punctuation that it could merely take."""

from collections.abc import Sequence

from scoring.text.document import Word

_SUBORDINATORS = frozenset(
    "if when whenever while although though because since after before once unless until as".split()
)
_SUBJECTS = frozenset("i you he she it we they there this".split())
_FINITE = frozenset("VBD VBP VBZ MD".split())
_TAKES_A_CLAUSE = frozenset(
    "say think know believe mean guess hope feel show see tell mind ask wish be sure admit".split()
)


def ends_an_opening_clause(before: Sequence[Word], after: Sequence[Word]) -> bool:
    """[When the bell rang ^ we ran]"""
    has_no_comma = all(token.text != "," for token in before)
    goes_on = any(token.dep.startswith("nsubj") or token.lower in _SUBJECTS for token in after[:3])
    return goes_on and before[0].lower in _SUBORDINATORS and has_no_comma and _is_a_clause(before)


def parts_two_sentences(before: Sequence[Word], after: Sequence[Word]) -> bool:
    """[It was dark ^ I could not see], but not [I think ^ it is] or [It is, I think, late]."""
    pause = max((index + 1 for index, token in enumerate(before) if token.text == ","), default=0)
    first = before[pause:]
    if len(first) < 3 or len(after) < 3 or after[0].lower not in _SUBJECTS:
        return False
    verb = next((token for token in after[1:3] if token.tag in _FINITE), None)
    is_an_aside = verb is not None and verb.lemma != "be" and verb.lemma in _TAKES_A_CLAUSE
    is_main = (
        _SUBORDINATORS.isdisjoint(token.lower for token in first[:3]) and first[0].pos != "ADP"
    )
    is_whole = _is_a_clause(first) and first[-1].lemma not in _TAKES_A_CLAUSE
    return verb is not None and is_main and is_whole and not is_an_aside


def is_a_whole_sentence(tokens: Sequence[Word]) -> bool:
    return len(tokens) > 4 and _is_a_clause(tokens) and tokens[-1].text.islower()


def _is_a_clause(tokens: Sequence[Word]) -> bool:
    has_a_subject = any(token.dep.startswith("nsubj") or token.dep == "expl" for token in tokens)
    return has_a_subject and any(token.tag in _FINITE for token in tokens)
