"""Fit BERTopic on W&I and FCE essays, which share no prompt with what relevance is measured on.

The Arabic topics come from the same English essays, through the multilingual encoder.
"""

import gzip
import json
import random
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer

from scoring.encoders.embedding import SentenceEncoder
from scoring.relevance.topics import Topics
from scoring.vectors import unit

_FILES = (*(f"wi-locness/json/{level}.train.json.gz" for level in "ABC"), "fce/fce.train.json.gz")
_PER_FILE, _WORDS = 400, 50
_TOPICS, _AXES = 60, 16
_SAYS_NOTHING = (
    "Students at school, their teachers and their classes.",
    "Dear Principal, I think that you should change this school policy.",
    "In my opinion there are many reasons why this is a good idea for people.",
)


def _passages(corpora: Path) -> list[str]:
    """From the middle of each essay, past any greeting."""
    passages = []
    for name in _FILES:
        with gzip.open(corpora / name, "rt", encoding="utf-8") as lines:
            essays = [json.loads(line)["text"].split() for line in lines]
        long_enough = [words for words in essays if len(words) >= _WORDS]
        for words in random.Random(0).sample(long_enough, _PER_FILE):
            passages.append(" ".join(words[(len(words) - _WORDS) // 3 :][:_WORDS]))
    return passages


def fit_topics(corpora: Path, encoder: SentenceEncoder) -> Topics:
    from bertopic import BERTopic

    passages = _passages(corpora)
    vectors = encoder.embed(passages)
    # In place of UMAP and HDBSCAN, which are slow to start and leave many passages with no topic.
    model = BERTopic(
        umap_model=PCA(50, random_state=0),
        hdbscan_model=KMeans(_TOPICS, n_init=3, random_state=0),
        vectorizer_model=CountVectorizer(stop_words="english"),
    ).fit(passages, vectors)
    print("The largest topics:", ", ".join(model.get_topic_info().Name[:8]), end="\n\n")
    components = PCA(_AXES, random_state=0).fit(vectors)
    common = np.linalg.qr(np.vstack([components.mean_, encoder.embed(_SAYS_NOTHING)]).T).Q.T
    return Topics(unit(model.topic_embeddings_), common, components.mean_, components.components_)
