"""Semantic similarity and keyword match between an essay and what it should answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from scoring.analysis import read
from scoring.document import Sentence
from scoring.encoder import Vectors, unit
from scoring.essay import Essay
from scoring.feedback import Task
from scoring.relevance.keywords import Keywords
from scoring.stages import Stages

# Words that tell a student how to write, and say nothing of what about.
_INSTRUCTIONS = frozenset(
    """address agree answer argue argument argumentative article author base body choose claim
    compare conclusion contrast convince convincing counterclaim create describe detail
    disagree discuss essay evaluate evidence example excerpt explain explanation explanatory
    follow form idea include information introduction letter multiparagraph opinion paragraph
    passage persuade persuasive plan position prompt question read reader reading reason
    relevant response revise sentence source specific story summarize summary support sure
    tell text think topic use view word write writing""".split()
)
_KEYWORDS, _ESSAY_KEYWORDS = 8, 25


@dataclass(frozen=True)
class Gist:
    meaning: Vectors
    sentences: Vectors
    keywords: dict[str, float]
    keyword_vectors: Vectors


class Comparer:
    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        self._keywords = Keywords(stages.encoder)
        self.gist_of_text = lru_cache(64)(self._gist_of_text)

    def gist_of_essay(self, essay: Essay) -> Gist:
        return self._gist(essay.sentences, essay.vectors, _ESSAY_KEYWORDS)

    def parts(self, essay: Gist, task: Task) -> dict[str, float]:
        parts = {}
        references = {"prompt": task.prompt, "answer": task.model_answer, "source": task.source}
        for name, text in references.items():
            if text.strip() and (reference := self.gist_of_text(text)).keywords:
                parts[f"{name}_similarity"] = _similarity(essay, reference)
                parts[f"{name}_keywords"] = _keyword_match(essay, reference)
        return parts

    def _gist_of_text(self, text: str) -> Gist:
        document = read(self._stages, text)
        return self._gist(document.sentences, document.vectors, _KEYWORDS)

    def _gist(self, sentences: Sequence[Sentence], vectors: Vectors, count: int) -> Gist:
        subjects = [list(_subject_words(sentence)) for sentence in sentences]
        weights = np.array([len(words) for words in subjects], np.float32)
        meaning = unit(weights @ vectors)
        candidates = sorted({word for words in subjects for word in words})
        keywords = self._keywords.extract(candidates, meaning, count)
        return Gist(
            meaning, vectors[weights > 0], keywords, self._stages.encoder.embed(list(keywords))
        )


def _subject_words(sentence: Sentence) -> Iterable[str]:
    for word in sentence.words:
        is_content = word.pos in ("NOUN", "PROPN", "VERB", "ADJ") and not word.is_stop
        if is_content and word.lemma.isalpha() and word.lemma not in _INSTRUCTIONS:
            yield word.lemma


def _similarity(essay: Gist, reference: Gist) -> float:
    """To the whole reference, or to its closest sentence: long prompts are mostly procedure."""
    closest = max(reference.meaning @ essay.meaning, (reference.sentences @ essay.meaning).max())
    return float(np.clip(closest, 0, 1))


def _keyword_match(essay: Gist, reference: Gist) -> float:
    """The keyword matrix: each of the reference's keywords against the essay's nearest."""
    if not essay.keywords:
        return 0.0
    nearest = (reference.keyword_vectors @ essay.keyword_vectors.T).max(axis=1)
    weights = np.maximum(list(reference.keywords.values()), 0.01) ** 2
    return float(np.clip(np.average(nearest, weights=weights), 0, 1))
