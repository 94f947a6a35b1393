"""The MLP's inputs: topic, keyword and similarity measures, text type, and the embeddings."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from scoring.relevance.comparer import TaskGists
from scoring.relevance.gist import Gist, rarity
from scoring.relevance.topics import Topics
from scoring.vectors import Numbers, Vectors, unit

_UNRELATED_WORDS = 0.4  # the cosine that any two words reach
_ALIKE = (50, 90)  # per cent, from unrelated spellings to two forms of one word
_GIVEN_WEIGHT = 0.15  # of a word that the prompt already has
_BEST_SHARE = 1 / 6  # of an essay's statements; the rest may be examples and asides


class Match(NamedTuple):
    """An essay against one reference: the prompt, the reading or the model answer."""

    topic: float
    topic_lead: float  # how much nearer the essay is to the reference than to any stock topic
    keywords: float  # the keyword matrix by rows: the reference's keywords found in the essay
    own_keywords: float  # and by columns
    keywords_dwelt_on: float
    keyword_cosine: float
    terms_used: float
    term_cosine: float
    pairs_used: float
    trigrams_used: float
    terms_together: float  # in one statement
    terms_together_often: float
    similarity: float
    distinctive_similarity: float
    closest_statement: float  # long prompts are mostly background
    closest_pair: float
    coverage: float  # of the reference's statements
    deep_coverage: float
    focus: float  # of the essay's
    best_focus: float
    best_similarity: float


# The columns of the two feature blocks.
FEATURE_NAMES = {
    "prompt_features": (*Match._fields, "text_type", "prompt_size", "terms", "log_words", "words"),
    "answer_features": (
        *Match._fields,
        "new_terms_used",
        "new_terms_neared",
        "new_meaning",
        "answer_size",
        "relative_size",
    ),
}


class _Profile(NamedTuple):
    """A gist without what all school writing shares, which makes near prompts look alike."""

    meaning: Vectors
    vectors: Vectors
    mixture: Vectors
    nearest_topic: float
    keyword_shares: Numbers
    keyword_centre: Vectors


@lru_cache(64)  # for the prompts; each essay that it holds costs a third of a megabyte
def _profile(gist: Gist, topics: Topics) -> _Profile:
    meaning = topics.distinctive(gist.meaning)
    centrality = np.maximum(gist.keyword_vectors @ meaning, 0.02) ** 2
    sizes = centrality * np.array([gist.weights[term.key] for term in gist.keywords])
    return _Profile(
        meaning,
        topics.distinctive(gist.vectors),
        topics.mixture(gist.meaning),
        float((topics.distinctive(topics.centroids) @ meaning).max()),
        sizes / sizes.sum(),
        unit(sizes @ gist.keyword_vectors),
    )


def match(essay: Gist, reference: Gist, topics: Topics) -> Match:
    own, given = _profile(essay, topics), _profile(reference, topics)
    cosines = reference.keyword_vectors @ essay.keyword_vectors.T
    matrix = np.clip((cosines - _UNRELATED_WORDS) / (1 - _UNRELATED_WORDS), 0, 1)
    uses = np.array([essay.counts[term.key] for term in reference.keywords])
    mentions = np.maximum(matrix**2 @ [essay.counts[term.key] for term in essay.keywords], uses)
    often = max(1.0, essay.counts.total() / 100)
    shared = [key for key in reference.weights if key in essay.weights]
    product = sum(reference.weights[key] * essay.weights[key] for key in shared)
    best = max(1, round(_BEST_SHARE * len(essay.statements)))
    together = np.sort([reference.term_cosine(terms) for terms in essay.statement_terms])
    statements = given.vectors @ own.vectors.T
    distinctive = float(own.meaning @ given.meaning)
    return Match(
        topic=np.sqrt(own.mixture * given.mixture).sum(),
        topic_lead=distinctive - own.nearest_topic,
        keywords=float(reference.keyword_shares @ np.maximum(matrix.max(axis=1), uses > 0)),
        own_keywords=float(own.keyword_shares @ matrix.max(axis=0)),
        keywords_dwelt_on=float(given.keyword_shares @ (mentions / (mentions + often))),
        keyword_cosine=float(own.keyword_centre @ given.keyword_centre),
        terms_used=sum(reference.weights[key] for key in shared) / sum(reference.weights.values()),
        term_cosine=np.sqrt(product / (reference.weight_norm * essay.weight_norm)),
        pairs_used=len(reference.pairs & essay.pairs) / max(1, len(reference.pairs)),
        trigrams_used=len(reference.trigrams & essay.trigrams) / len(reference.trigrams),
        terms_together=together[-1],
        terms_together_often=together[-best:].mean(),
        similarity=float(essay.meaning @ reference.meaning),
        distinctive_similarity=distinctive,
        closest_statement=(given.vectors @ own.meaning).max(),
        closest_pair=statements.max(),
        coverage=reference.shares @ statements.max(axis=1),
        deep_coverage=reference.shares @ np.sort(statements)[:, -best:].mean(axis=1),
        focus=essay.shares @ statements.max(axis=0),
        best_focus=np.sort(statements.max(axis=0))[-best:].mean(),
        best_similarity=np.sort(own.vectors @ given.meaning)[-best:].mean(),
    )


def matches(essay: Gist, assignment: TaskGists, topics: Topics) -> dict[str, Match]:
    return {name: match(essay, gist, topics) for name, gist in assignment.references.items()}


def is_asked_type(essay: Gist, assignment: TaskGists) -> bool:
    return assignment.text_type in (None, *essay.text_types)


def blocks(
    essay: Gist, assignment: TaskGists, found: dict[str, Match], topics: Topics
) -> dict[str, Numbers]:
    """The pieces of the combined vector. A reading can only add to the match with its prompt."""
    setting = [name for name in found if name != "answer"] or ["answer"]
    prompt = assignment.references[setting[0]]
    pieces = {
        "essay": topics.shorten(essay.meaning),
        "prompt": topics.shorten(prompt.meaning),
        "prompt_features": [
            *np.max([found[name] for name in setting], axis=0),
            is_asked_type(essay, assignment),
            np.log(len(prompt.terms)),
            np.log(len(essay.terms)),
            np.log(essay.words),
            np.sqrt(essay.words),
        ],
    }
    if answer := assignment.answer:
        pieces["answer"] = topics.shorten(answer.meaning)
        pieces["answer_features"] = [
            *found["answer"],
            _new_terms_used(essay, answer, assignment.prompt),
            _new_terms_neared(essay, answer, assignment.prompt),
            _new_meaning(essay, answer, assignment.prompt),
            np.log(len(answer.terms)),
            min(1.0, len(essay.terms) / len(answer.terms)),
        ]
    return {name: np.array(piece, float) for name, piece in pieces.items()}


def _new_terms_used(essay: Gist, answer: Gist, prompt: Gist | None) -> float:
    """Of what the model answer adds to the prompt, since repeating the question shows nothing."""
    new = [term for key, term in answer.terms.items() if not (prompt and key in prompt.terms)]
    return sum(rarity(t) for t in new if t.key in essay.terms) / max(0.5, sum(map(rarity, new)))


def _new_terms_neared(essay: Gist, answer: Gist, prompt: Gist | None) -> float:
    """The same in spite of spelling. By the root, since raters pay most for the first few."""
    alike = process.cdist([*answer.terms], [*essay.terms], scorer=fuzz.ratio).max(axis=1)
    weights = [_GIVEN_WEIGHT if prompt and key in prompt.terms else 1 for key in answer.terms]
    return float(np.sqrt(np.average(np.interp(alike, _ALIKE, (0, 1)), weights=weights)))


def _new_meaning(essay: Gist, answer: Gist, prompt: Gist | None) -> float:
    """How alike the two are once the prompt's meaning is taken out of both."""
    both = np.array([essay.meaning, answer.meaning])
    own, given = unit(both - np.outer(both @ prompt.meaning, prompt.meaning) if prompt else both)
    return float(own @ given)
