"""KeyBERT's keywords, on our own encoder and over the whole text."""

import sys
from collections.abc import Sequence
from typing import Any

from sklearn.feature_extraction.text import CountVectorizer

from scoring.encoder import SentenceEncoder, Vectors

# KeyBERT treats this package as optional but imports it when present, and torch with it: several
# seconds and half a gigabyte for a backend that we replace.
_HIDDEN = "sentence_transformers" not in sys.modules
if _HIDDEN:
    sys.modules["sentence_transformers"] = None  # type: ignore[assignment]
try:
    from keybert import KeyBERT
    from keybert.backend import BaseEmbedder
finally:
    if _HIDDEN:
        del sys.modules["sentence_transformers"]


class _Backend(BaseEmbedder):  # type: ignore[misc]
    def embed(self, documents: Sequence[str], verbose: bool = False) -> Any:
        return self.embedding_model.embed(list(documents))


class Keywords:
    def __init__(self, encoder: SentenceEncoder) -> None:
        self._keybert = KeyBERT(_Backend(encoder))

    def extract(self, candidates: Sequence[str], meaning: Vectors, count: int) -> dict[str, float]:
        """`meaning` stands for the whole text; KeyBERT's own embedding would drop the end."""
        found = (
            self._keybert.extract_keywords(
                " ".join(candidates),
                vectorizer=CountVectorizer(analyzer=str.split),
                doc_embeddings=meaning[None],
                top_n=count,
            )
            if candidates
            else []
        )
        return dict(found)
