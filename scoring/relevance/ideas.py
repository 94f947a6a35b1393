"""Where an essay mentions the prompt's ideas, or key points that no network can judge.

Wording cannot tell true from false, so the most that is said of an idea here is `unsure`.
"""

from collections.abc import Collection, Iterator
from typing import Literal

import numpy as np

from scoring.feedback import Idea, Span
from scoring.relevance.gist import Gist, Statement, rarity
from scoring.relevance.terms import Term
from scoring.vectors import Vectors

_MOST_IDEAS, _FEWEST_TERMS = 5, 3
_BY_MEANING, _MENTIONED = 0.65, 0.35  # set by reading the matches in the sample class


def prompt_ideas(essay: Gist, prompt: Gist) -> Iterator[Idea]:
    for row in _idea_rows(prompt):
        idea = prompt.statements[row]
        yield _idea("prompt", idea.text, _mention(essay, prompt.vectors[row], idea.terms))


def mentioned_point(essay: Gist, text: str, point: Gist, prompt: Gist | None) -> Idea:
    """Only the words that a point adds to the prompt count."""
    new = [term for key, term in point.terms.items() if not (prompt and key in prompt.terms)]
    terms = new or point.terms.values()
    return _idea("answer", text, _mention(essay, point.meaning, terms) if terms else None)


def unmentioned(idea: Idea) -> Idea:
    """For an essay on another subject, where a likeness in wording is chance."""
    return _idea(idea.origin, idea.text, None) if idea.judged_by == "wording" else idea


def _idea(origin: Literal["prompt", "answer"], text: str, place: Span | None) -> Idea:
    status: Literal["unsure", "missing"] = "unsure" if place else "missing"
    return Idea(origin=origin, text=text, status=status, evidence=place, judged_by="wording")


def _mention(essay: Gist, meaning: Vectors, terms: Collection[Term]) -> Span | None:
    # Any sentence on the topic is fairly near in meaning, so the idea's own words count too.
    words = np.array([_share_used(terms, statement) for statement in essay.statements])
    closeness = _BY_MEANING * (essay.vectors @ meaning) + (1 - _BY_MEANING) * words
    if closeness.max(initial=0) < _MENTIONED:
        return None
    best = essay.statements[closeness.argmax()]
    return Span(start=best.start, end=best.end)


def _idea_rows(prompt: Gist) -> list[int]:
    """The statements that say most, in their order."""
    sizes = [sum(map(rarity, set(statement.terms))) for statement in prompt.statements]
    ranked = sorted(range(len(sizes)), key=lambda row: -sizes[row])
    full = [row for row in ranked if len(prompt.statements[row].terms) >= _FEWEST_TERMS]
    return sorted((full or ranked)[:_MOST_IDEAS])


def _share_used(wanted: Collection[Term], statement: Statement) -> float:
    used = {term.key for term in statement.terms}
    return sum(rarity(term) for term in wanted if term.key in used) / sum(map(rarity, wanted))
