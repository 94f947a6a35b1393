"""What relevance needs to know of a language."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from scoring.encoders.embedding import SentenceEncoder
from scoring.feedback import TextType
from scoring.text.document import Document, Sentence


class Term(NamedTuple):
    """A word that says something about the subject."""

    key: str  # the same for every form of the word
    word: str
    commonness: float  # on the Zipf scale


class Vocabulary(Protocol):
    encoder: SentenceEncoder
    fewest_words: int  # a true answer shorter than this may share nothing with its prompt
    fewest_answer_words: int  # the same, where a short answer is to be like a model answer
    procedure: frozenset[str]  # a prompt's sentence that has only these keys sets no subject

    def read(self, text: str) -> Document: ...

    def terms(self, sentence: Sentence) -> Iterable[Term]: ...

    def text_types(self, sentences: Sequence[Sentence]) -> frozenset[TextType]: ...
