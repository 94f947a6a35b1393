"""Which ideas of the prompt and the model answer an essay covers, and where."""

from collections.abc import Collection, Iterator
from typing import Literal

import numpy as np

from scoring.feedback import Idea, Span
from scoring.relevance.comparer import TaskGists
from scoring.relevance.gist import Gist, Statement, rarity

_MOST_IDEAS: dict[Literal["prompt", "answer"], int] = {"prompt": 5, "answer": 10}
_FEWEST_TERMS = 3
_BY_MEANING, _COVERED = 0.65, 0.35  # set by reading the matches in the sample class


def find_ideas(essay: Gist, assignment: TaskGists) -> Iterator[Idea]:
    given: Collection[str] = ()
    for origin, most in _MOST_IDEAS.items():
        if reference := assignment.references.get(origin):
            for row in _idea_rows(reference, most):
                idea = reference.statements[row]
                cosines = essay.vectors @ reference.vectors[row]
                # Any sentence on the topic is fairly near in meaning, so its own words count too.
                words = np.array([_share_used(idea, s, given) for s in essay.statements])
                closeness = _BY_MEANING * cosines + (1 - _BY_MEANING) * words
                place = None
                if closeness.max(initial=0) >= _COVERED:
                    best = essay.statements[closeness.argmax()]
                    place = Span(start=best.start, end=best.end)
                yield Idea(
                    origin=origin,
                    text=idea.text,
                    status="unsure" if place else "missing",
                    evidence=place,
                    judged_by="wording",
                )
            given = reference.terms


def _idea_rows(reference: Gist, most: int) -> list[int]:
    """The statements that say most, in their order."""
    sizes = [sum(map(rarity, set(statement.terms))) for statement in reference.statements]
    ranked = sorted(range(len(sizes)), key=lambda row: -sizes[row])
    full = [row for row in ranked if len(reference.statements[row].terms) >= _FEWEST_TERMS]
    return sorted((full or ranked)[:most])


def _share_used(idea: Statement, statement: Statement, given: Collection[str]) -> float:
    wanted = [term for term in idea.terms if term.key not in given] or idea.terms
    used = {term.key for term in statement.terms}
    return sum(rarity(term) for term in wanted if term.key in used) / sum(map(rarity, wanted))
