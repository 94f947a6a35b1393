"""Sentence boundaries as the student punctuated them.

A parser would quietly split a run-on into tidy sentences, hiding the fault from every later stage.
"""

import re

from spacy.tokens import Doc, Token

_END_MARK = re.compile(r"[.!?…؟]+")
_CLOSERS = frozenset("\"'”’)]")


def mark_sentences(doc: Doc) -> Doc:
    """Fix every boundary, so that the parser works inside them."""
    ended = False
    seen_word = False
    for token in doc:
        starts = seen_word and ended and not token.is_space and not _closes(token)
        token.is_sent_start = starts or token.i == 0
        if starts:
            ended = False
        seen_word = seen_word or not token.is_space
        if seen_word and (_END_MARK.fullmatch(token.text) or "\n" in token.text):
            ended = not _quotation_runs_on(token)
    return doc


def _closes(token: Token) -> bool:
    attached = not token.nbor(-1).whitespace_ and not token.nbor(-1).is_space
    return bool(_END_MARK.fullmatch(token.text)) or (attached and token.text in _CLOSERS)


def _quotation_runs_on(mark: Token) -> bool:
    """As in: "Why?" she asked."""
    following = mark.doc[mark.i + 1 : mark.i + 3]
    return (
        mark.text in ("?", "!")
        and len(following) == 2
        and following[0].text in _CLOSERS
        and following[1].is_lower
    )
