"""Paragraphs that have little to do with the assignment or with the rest of the essay."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from scoring.relevance.comparer import TaskGists
from scoring.relevance.gist import Gist, meaning_of

_FEWEST_WORDS = 20  # a title, greeting or signature has fewer


class LinkedParagraph(NamedTuple):
    start: int
    end: int
    share: float  # of the essay's words
    link: float  # to the assignment, and to the paragraph that is nearest the assignment


def linked_paragraphs(essay: Gist, assignment: TaskGists) -> list[LinkedParagraph]:
    """All but the nearest one, by which the others are judged."""
    statements = essay.statements
    runs = groupby(range(len(statements)), lambda row: statements[row].paragraph)
    slices = [slice(rows[0], rows[-1] + 1) for _, run in runs for rows in [list(run)]]
    slices = [rows for rows in slices if sum(s.words for s in statements[rows]) >= _FEWEST_WORDS]
    if len(slices) < 2:
        return []
    meanings = np.array([meaning_of(statements[rows], essay.vectors[rows]) for rows in slices])
    targets = np.vstack([v for g in assignment.references.values() for v in (g.meaning, g.vectors)])
    nearness = (meanings @ targets.T).max(axis=1)
    anchor = nearness.argmax()
    links = (nearness + meanings @ meanings[anchor]) / 2
    return [
        LinkedParagraph(
            statements[rows][0].start,
            statements[rows][-1].end,
            sum(s.words for s in statements[rows]) / essay.words,
            float(links[index]),
        )
        for index, rows in enumerate(slices)
        if index != anchor
    ]
