"""Everyday errors that follow a plain rule, and that both checkers can miss."""

from collections.abc import Iterator, Sequence

import regex

from scoring.correction.proposal import Proposal
from scoring.correction.splice import match_case
from scoring.text.document import Document, Word

# What begins with a vowel when it is said aloud: [8-year-old] [11th] [F] [MRI] [X-ray].
_A_BEFORE_A_VOWEL = regex.compile(
    r"""(?:(?<=\p{Ll},?\ )a|(?<=^|[.!?]\ |\n)A)(?=\ (?:
          8|1[18](?:\d\d(?!\d)|(?!\d))
        | [AEFHILMNORSX](?:[+-]|[ .,!?]|$)(?!\ ?\p{Lu})
        | (?:[FHLMNRSX][B-DF-HJ-NP-TV-XZ]{1,3}|[FHLMNRSX][B-DF-HJ-NP-TV-XZ][AI]|SUV|SOS)\b
    ))""",
    regex.VERBOSE,
)
_AS_SUBJECT = {"me": "I", "him": "he", "her": "she", "them": "they", "us": "we"}
_OPENS_A_CLAUSE = frozenset(
    """, when because so but then if while once today yesterday now sometimes whenever although
    that think said day night time year summer week weekend morning""".split()
)
_BEFORE_WE_ARE = regex.compile(
    r"""(?: ^(?:now|today|tomorrow|tonight|soon|so|but|(?:this|next)\ \w+)?(?:\ ,)?
          | (?:^|(?:but|and|so|because|,)\ )(?:i|we)\ (?:think|hope|know|guess)
          | \b(?:think|hope|know|knew|glad|sure|means|shows)\ that
          | \b(?:because|when|if|while|until|unless)
        )$""",
    regex.VERBOSE,
)
_SHARED_OBJECT = regex.compile(r"\b(?:to|for|with|at|about|between|from) (?:my |our )?\w+ and$")
_OBJECTS = frozenset("me you him her us them everyone everybody people many".split())
_IN_A_NAME = frozenset("DET PRON ADJ NOUN PROPN NUM PART".split())
_LONGEST_PARTNER = 5  # words, as in [two of my best friends]


def usage_proposals(document: Document) -> Iterator[Proposal]:
    for match in _A_BEFORE_A_VOWEL.finditer(document.plain):
        yield Proposal(match.start(), match.end(), match[0] + "n", "usage", pattern="a_or_an")
    for sentence in document.sentences:
        for index, token in enumerate(sentence.tokens):
            if token.lower == "were" and _lacks_its_subject(sentence.tokens, index):
                fix = match_case("we're", token.text)
                yield Proposal(token.start, token.end, fix, "usage", pattern="contraction")
            if token.text in ("I", "I.") and _ends_a_shared_object(sentence.tokens, index):
                yield Proposal(token.start, token.start + 1, "me", "usage", pattern="pronoun")
            if token.lower.startswith("effect") and _takes_an_object(sentence.tokens, index):
                fix = match_case(f"a{token.lower[1:]}", token.text)
                yield Proposal(token.start, token.end, fix, "usage", pattern="sound_alike")
            if token.lower in _AS_SUBJECT and _opens_a_clause(sentence.tokens, index):
                yield from _shared_subject(document.plain, sentence.tokens[index:])


def _lacks_its_subject(tokens: Sequence[Word], index: int) -> bool:
    """[I think were late], but not [the dogs that were late] or [If so, were they late?]."""
    before = " ".join(token.lower for token in tokens[:index][-5:])
    after = tokens[index + 1 :]
    goes_on = after and (after[0].tag in ("VBG", "JJ", "IN", "RB") or after[0].lower == "all")
    return bool(goes_on and tokens[-1].text != "?" and _BEFORE_WE_ARE.search(before))


def _ends_a_shared_object(tokens: Sequence[Word], index: int) -> bool:
    """[a card for my brother and I.], but not [I ran to Sam and I hid]."""
    before = " ".join(token.lower for token in tokens[:index][-5:])
    is_last = [token.text for token in tokens[index + 1 : index + 2]] in ([], ["."], ["!"], ["?"])
    return bool(_SHARED_OBJECT.search(before)) and (is_last or before.endswith("between you and"))


def _takes_an_object(tokens: Sequence[Word], index: int) -> bool:
    """[Noise effects our sleep], but not [the side effects our pills have]."""
    before, after = tokens[index - 1], tokens[index + 1 : index + 2]
    is_described = index > 1 and before.pos == "ADJ"  # the parser takes [Sleep] for one
    is_a_noun = not index or is_described or before.pos in ("ADP", "DET", "PART")
    has_an_object = any(token.tag == "PRP$" or token.lower in _OBJECTS for token in after)
    is_a_form = tokens[index].lower in ("effect", "effects", "effected", "effecting")
    ends_the_clause = all(token.pos not in ("VERB", "AUX") for token in tokens[index + 1 :][:3])
    return (
        is_a_form and has_an_object and ends_the_clause and not is_a_noun and before.lower != "side"
    )


def _opens_a_clause(tokens: Sequence[Word], index: int) -> bool:
    return index == 0 or tokens[index - 1].lower in _OPENS_A_CLAUSE


def _shared_subject(text: str, tokens: Sequence[Word]) -> Iterator[Proposal]:
    """[Me and my friend went -> My friend and I went] [Him and I -> He and I]"""
    partner = _partner(tokens[2:]) if [t.lower for t in tokens[1:2]] == ["and"] else ()
    if not partner:
        return
    first, other = tokens[0], text[partner[0].start : partner[-1].end]
    other, subject = _AS_SUBJECT.get(other.lower(), other), _AS_SUBJECT[first.lower]
    if subject == "I" and other != "I":
        pair = f"{other[0].upper() if first.text.istitle() else other[0]}{other[1:]} and I"
        yield Proposal(first.start, partner[-1].end, pair, "usage", pattern="pronoun_order")
    elif subject != "I":
        pair = f"{match_case(subject, first.text)} and {other}"
        edit = Proposal(first.start, partner[-1].end, pair, "usage", pattern="pronoun")
        yield edit.trimmed(text)


def _partner(tokens: Sequence[Word]) -> Sequence[Word]:
    """The words before the verb, if they name somebody and the verb makes a clause of it."""
    for index, token in enumerate(tokens[: _LONGEST_PARTNER + 1]):
        if index and (token.pos in ("VERB", "AUX", "ADV") or token.lower in ("both", "all")):
            verb = next((t for t in tokens[index : index + 3] if t.pos in ("VERB", "AUX")), None)
            is_named = tokens[index - 1].pos in ("NOUN", "PROPN", "PRON")
            return tokens[:index] if is_named and verb and verb.tag != "VBG" else ()
        if (token.pos not in _IN_A_NAME and token.lower != "of") or token.lower == "to":
            break
    return ()
