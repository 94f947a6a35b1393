"""Sorts answers by what they say. BERTopic finds the groups, and KeyBERT names them.

Import it before essays are being scored: for a moment, it hides torch from every thread.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
import regex
from sklearn.cluster import AgglomerativeClustering
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from scoring.encoders.lean_imports import import_without
from scoring.text.words import WORD, plain
from scoring.vectors import Vectors

import_without(
    "bertopic", "umap", "hdbscan", "torch", "transformers", "sentence_transformers", "matplotlib"
)
import keybert.backend  # noqa: E402
from bertopic import BERTopic  # noqa: E402
from bertopic.backend import BaseEmbedder  # noqa: E402

Embed = Callable[[Sequence[str]], Vectors]
Clash = Callable[[str, str], bool]  # whether the first answer contradicts the second
# The mean distance between two groups' unit vectors, below which they are one. Answers that make
# or contradict the same key points already say much the same, so their wording may differ more.
_CLOSE, _CLOSE_IF_JUDGED = 0.72, 0.95
_DIMENSIONS, _FAR_APART = 60, 100.0
_SHORTEST_NAME, _LONGEST_NAME, _CANDIDATES, _ANSWERS_FOR_A_NAME = 4, 10, 30, 12
_MOST_CHARACTERS, _MOST_SIDES = 3_000, 4
_CLAUSE = regex.compile(
    r"[.,;:!?؟،؛](?!\d)|\n|\b(?:because|but|so|which|in my opinion|i (?:think|believe)(?: that)?)\b"
)
_DENIAL = regex.compile(r"no|not|never|without|cannot|nothing|nobody|(?:do|does|did)nt|\w+n't")
_FILLERS = frozenset(word for word in ENGLISH_STOP_WORDS if not _DENIAL.fullmatch(word))


class Said(NamedTuple):
    text: str
    kind: Hashable  # answers of two kinds never share a group
    is_judged: bool  # it makes or contradicts a key point


class Cluster(NamedTuple):
    name: str
    members: list[int]  # positions among the answers
    named_by: list[int]  # those of them whose own words the name is


class _Backend(BaseEmbedder, keybert.backend.BaseEmbedder):  # type: ignore[misc]
    """Our int8 encoder, which reads a whole text, for both libraries."""

    def embed(self, documents: Sequence[str], verbose: bool = False) -> Any:
        return self.embedding_model(list(documents))


class _Reduction:
    """In place of UMAP, which wanders on a class's few answers. It sets the kinds far apart."""

    def __init__(self, answers: Sequence[Said]) -> None:
        kinds = {kind: place for place, kind in enumerate(dict.fromkeys(a.kind for a in answers))}
        self._places = np.array([[_FAR_APART * kinds[answer.kind]] for answer in answers])
        self._reach = np.array([[_CLOSE_IF_JUDGED if a.is_judged else _CLOSE] for a in answers])

    def fit(self, vectors: Vectors, y: object = None) -> Self:
        with np.errstate(invalid="ignore"):  # identical answers have no variance to share out
            self._pca = PCA(min(_DIMENSIONS, len(vectors)), svd_solver="full").fit(vectors)
        return self

    def transform(self, vectors: Vectors) -> Vectors:
        return np.hstack([self._pca.transform(vectors) / self._reach, self._places])


class _Clustering:
    """In place of HDBSCAN. It parts "faster when hot" from "faster when cold", which lie close."""

    def __init__(self, texts: Sequence[str], clash: Clash) -> None:
        self._texts, self._clash = texts, clash

    def fit(self, points: Vectors, y: object = None) -> Self:
        near = AgglomerativeClustering(None, linkage="average", distance_threshold=1.0)
        labels, leaders = near.fit_predict(points), np.arange(len(points))
        for label in np.unique(labels):
            places = np.flatnonzero(labels == label)
            distances = np.linalg.norm(points[places] - points[places].mean(axis=0), axis=1)
            sides: list[int] = []  # each is led by the most typical answer that takes it
            for place in places[np.argsort(distances.round(4), kind="stable")]:
                agreeing = (side for side in sides[:_MOST_SIDES] if self._agree(place, side))
                leaders[place] = next(agreeing, place)
                if leaders[place] == place:
                    sides.append(place)
        self.labels_ = np.unique(leaders, return_inverse=True)[1]
        return self

    def _agree(self, place: int, other: int) -> bool:
        one, two = self._texts[place], self._texts[other]
        return one == two or not self._clash(one, two)


def cluster(answers: Sequence[Said], question: str, embed: Embed, clash: Clash) -> list[Cluster]:
    """Groups of two or more. Nothing is random, and the answers' order does not matter."""
    if len(answers) < 2:
        return []
    order = sorted(range(len(answers)), key=lambda place: answers[place].text)
    texts = [plain(answers[place].text[:_MOST_CHARACTERS]).strip() + "." for place in order]
    phrases = partial(_phrases, asked=frozenset(WORD.findall(question.lower())))
    backend = _Backend(embed)
    model = BERTopic(
        embedding_model=backend,
        umap_model=_Reduction([answers[place] for place in order]),
        hdbscan_model=_Clustering([answers[place].text for place in order], clash),
        vectorizer_model=CountVectorizer(analyzer=phrases),
        top_n_words=_CANDIDATES,
    )
    members = defaultdict(list)
    for place, topic in enumerate(model.fit_transform(texts)[0]):
        members[topic].append(place)
    namer, clusters = keybert.KeyBERT(backend), []
    for topic, places in sorted(members.items()):
        if len(places) > 1:
            # BERTopic knows which phrases set the group apart, and KeyBERT which one sums it up.
            candidates = [phrase for phrase, _ in model.get_topic(topic) if phrase]
            sample = places[:: -(-len(places) // _ANSWERS_FOR_A_NAME)]
            ranked = candidates and namer.extract_keywords(
                " ".join(texts[place] for place in sample),
                vectorizer=CountVectorizer(analyzer=phrases, vocabulary=candidates),
                top_n=1,
            )
            name = ranked[0][0] if ranked else ""
            named_by = [order[place] for place in places if name in phrases(texts[place])]
            clusters.append(Cluster(name, [order[place] for place in places], named_by))
    return clusters


def _phrases(text: str, asked: frozenset[str]) -> Iterator[str]:
    """The ends of clauses, where they add to the question. None leaves out its clause's "not"."""
    yield ""  # BERTopic fails on a vocabulary of one
    for clause in _CLAUSE.split(text.lower()):
        words = [word for piece in clause.split() if (word := piece.strip("\"'()"))]
        denial = next((i for i, word in enumerate(words) if _DENIAL.fullmatch(word)), len(words))
        last_start = min(denial, len(words) - _SHORTEST_NAME)
        runs = [words[i:] for i in range(max(0, len(words) - _LONGEST_NAME), last_start + 1)]
        runs = [run for run in runs if run == words or run[0] not in _FILLERS]
        telling = [run for run in runs if set(run) - asked - _FILLERS]
        if words:
            yield from map(" ".join, telling or [words[: 2 * _LONGEST_NAME]])
