"""An essay, parsed once and embedded once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from spacy.tokens import Doc, Token

from scoring.feedback import Span
from scoring.text.lexicon import commonness, is_ordinary, is_slip_of_a_common_word
from scoring.vectors import Reading, Vectors

_NAME_ROLES = frozenset(["nsubj", "nsubjpass", "poss", "compound", "conj", "npadvmod", "ROOT"])


class Word(NamedTuple):
    """A spaCy token's facts as plain values, which are many times quicker to read."""

    start: int
    end: int
    text: str
    lower: str
    lemma: str
    pos: str
    tag: str
    dep: str
    index_in_doc: int
    head_index: int
    is_stop: bool
    is_name: bool
    is_person: bool


@dataclass(frozen=True)
class Sentence:
    tokens: tuple[Word, ...]  # punctuation included, spaces not
    text: str
    paragraph: int

    @property
    def is_shouted(self) -> bool:
        return len(self.words) > 2 and self.text.isupper()

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return tuple(token for token in self.tokens if any(map(str.isalnum, token.text)))


@dataclass(frozen=True)
class Document:
    text: str
    plain: str
    doc: Doc
    sentences: tuple[Sentence, ...]
    vectors: Vectors  # one row a sentence
    readings: tuple[Reading, ...]  # the tagger's, one a sentence


def spans_of(pieces: Iterable[Word | Sentence | Span]) -> tuple[Span, ...]:
    return tuple(Span(start=piece.start, end=piece.end) for piece in pieces)


def overlaps(start: int, end: int, spans: Sequence[Span]) -> bool:
    """An empty range overlaps a span only from strictly inside it."""
    return any(start < span.end and span.start < end for span in spans)


def read_sentences(doc: Doc) -> tuple[Sentence, ...]:
    capitalised = {t.text for t in doc if t.text[0].isupper() and not _opens_clause(t)}
    text = doc.text
    sentences: list[Sentence] = []
    paragraph = 0
    for span in doc.sents:
        tokens = tuple(_word(token, capitalised) for token in span if not token.is_space)
        if tokens:
            if sentences and "\n" in text[sentences[-1].end : tokens[0].start]:
                paragraph += 1
            sentences.append(Sentence(tokens, text[tokens[0].start : tokens[-1].end], paragraph))
    return tuple(sentences)


def _word(token: Token, capitalised: set[str]) -> Word:
    is_name = _is_name(token, capitalised)
    return Word(
        token.idx,
        token.idx + len(token),
        token.text,
        token.lower_,
        token.lemma_.lower(),
        token.pos_,
        token.tag_,
        token.dep_,
        token.i,
        token.head.i,
        token.is_stop,
        is_name,
        # The entity tagger misses names that its training data lacked; rarity catches those.
        is_name and (token.ent_type_ == "PERSON" or commonness(token.lower_) < 3.5),
    )


def _opens_clause(token: Token) -> bool:
    if token.is_sent_start or token.i == 0:
        return True
    before = token.nbor(-1)
    return (
        before.is_quote or before.text in (":", "(") or (before.is_space and _opens_clause(before))
    )


def _is_name(token: Token, capitalised: set[str]) -> bool:
    if not token.text[0].isupper() or token.is_stop:
        return False
    proper = token.pos_ == "PROPN" or token.ent_type_ == "PERSON"
    if token.text.isupper():  # capitals say nothing in a shouted essay, but "NASA" is a name
        if token.sent.text.isupper() and is_slip_of_a_common_word(token.lower_):
            return False
        return not is_ordinary(token.lower_) and (proper or token.text in capitalised)
    if token.text in capitalised:
        return proper or not is_ordinary(token.lower_)
    return proper and token.dep_ in _NAME_ROLES and not is_ordinary(token.lower_)
