"""Sentence boundaries as the student punctuated them.

A parser would quietly split a run-on into tidy sentences, hiding the fault from every later stage.
"""

import re
from typing import Any, cast

from spacy.attrs import SENT_START
from spacy.tokens import Doc, Token

from scoring.text.abbreviations import ANYWHERE, BEFORE_A_LABEL, BEFORE_A_NAME
from scoring.text.lexicon import is_ordinary

_END_MARK = re.compile(r"[.!?…؟]+")
_CLOSERS = frozenset("\"'”’)]")
_LABEL = re.compile(r"(?:\d[\w-]*|[A-H]|[IVX]{2,4})\.?")
_ENDS_A_PHRASE = frozenset(["a.m.", "p.m.", "etc."])
# After these a letter is a thing, as in [an A.], and not the start of a name, as in [by J. Brown].
_BEFORE_A_LETTER = frozenset(
    ". a an average doc document grade group option plan point source than vitamin".split()
)


def mark_sentences(doc: Doc) -> Doc:
    """Fix every boundary, so that the parser works inside them."""
    ended = seen_word = False
    starts = doc.to_array(SENT_START).astype(int)
    for token in doc:
        opens = seen_word and ended and not token.is_space and not _closes(token)
        starts[token.i] = 1 if opens or token.i == 0 else -1
        ended = ended and not opens
        seen_word = seen_word or not token.is_space
        if seen_word and ("\n" in token.text or _ends_a_sentence(token)):
            ended = True
    # All at once: setting one token's boundary makes spaCy look through the whole text.
    return doc.from_array([SENT_START], cast(Any, starts.astype("uint64"))) if len(doc) else doc


def _closes(token: Token) -> bool:
    attached = not token.nbor(-1).whitespace_ and not token.nbor(-1).is_space
    return bool(_END_MARK.fullmatch(token.text)) or (attached and token.text in _CLOSERS)


def _ends_a_sentence(token: Token) -> bool:
    if token.text[-1] not in ".!?…؟":
        return False
    doc = token.doc
    before = doc[token.i - 1] if token.i else None
    following = [t for t in doc[token.i + 1 : token.i + 4] if not t.is_space]
    if not following:
        return True
    if not _END_MARK.fullmatch(token.text):
        return token.text[-1] == "." and _abbreviation_ends_one(token, before, following[0])
    if token.text in ("?", "!"):  # ["Why?" she asked.]
        return not (len(following) > 1 and following[0].text in _CLOSERS and following[1].is_lower)
    is_spaced_dots = "." in (before and before.text, following[0].text) and token.text == "."
    if token.text in ("...", "…") or is_spaced_dots:  # [I was... not ready.]
        return not following[0].is_lower and following[0].text != "."
    return not (token.text == "." and before and _is_shortened(before, following[0]))


def _is_shortened(word: Token, following: Token) -> bool:
    """[approx. forty] [Doc. A] [Sgt. Lee], where the tokenizer took the stop for a word."""
    if word.whitespace_:
        return False
    if word.lower_ in BEFORE_A_LABEL and _LABEL.fullmatch(following.text):
        return word.lower_ != "no" or following.text[0].isdigit()
    if word.lower_ in BEFORE_A_NAME and word.is_title:
        return not following.is_stop
    return word.lower_ in ANYWHERE and not following.text[0].isupper() and not following.is_quote


def _abbreviation_ends_one(token: Token, before: Token | None, following: Token) -> bool:
    """[at 7 a.m. Most] and [an A. My], but not [the U.S. Army] or [A. C. Bradley]."""
    if token.lower_[:-1] in BEFORE_A_NAME or not (following.is_title and following.is_alpha):
        return False
    if before is None or before.is_space:  # [A. The first reason], in a list
        return False
    is_a_thing = len(token) == 2 and (token.text == "I." or before.lower_ in _BEFORE_A_LETTER)
    is_complete = is_a_thing or token.lower_ in _ENDS_A_PHRASE
    return bool(following.is_stop or (is_complete and is_ordinary(following.lower_)))
