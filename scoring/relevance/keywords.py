"""KeyBERT's keywords, on our own encoder and over the whole text."""

from collections.abc import Sequence
from typing import Any

from keybert import KeyBERT
from keybert.backend import BaseEmbedder
from sklearn.feature_extraction.text import CountVectorizer

from scoring.encoders.embedding import SentenceEncoder
from scoring.vectors import Vectors


class _Backend(BaseEmbedder):  # type: ignore[misc]
    def embed(self, documents: Sequence[str], verbose: bool = False) -> Any:
        return self.embedding_model.embed(list(documents))


class Keywords:
    def __init__(self, encoder: SentenceEncoder) -> None:
        self._keybert = KeyBERT(_Backend(encoder))

    def extract(self, candidates: Sequence[str], meaning: Vectors) -> dict[str, float]:
        """`meaning` stands for the whole text; KeyBERT's own embedding would drop the end."""
        found = (
            self._keybert.extract_keywords(
                " ".join(candidates),
                vectorizer=CountVectorizer(analyzer=str.split),
                doc_embeddings=meaning[None],
                top_n=len(candidates),
            )
            if candidates
            else []
        )
        return dict(found)
