"""The student's own sentences, and the few of them that are likeliest to bear on a key point."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, utils

from scoring.analysis import Analysis
from scoring.feedback import Span, Task
from scoring.points.entailment import Pieces
from scoring.points.splitting import key_points_of
from scoring.text.borrowing import find_borrowed
from scoring.text.document import Sentence, overlaps
from scoring.text.words import count_words, plain
from scoring.vectors import Vectors

_LONGEST_STRETCH = 60  # tokens; an unpunctuated paragraph is read a part at a time
_MOSTLY_COPIED = 0.6
_ECHO = 92  # per cent alike
_COPY_ALLOWED = 1.5  # times the model answer's length, where that is itself from the reading
_ENOUGH, _MOST = 40, 96  # pieces; time grows with them
_FAR_BEHIND = 0.25  # in cosine, from the likeliest sentence
# [Some people say that…], whose writer's own view comes in the next sentence.
_REPORTS_A_VIEW = re.compile(
    r"\b(?:some|many|others?|people|you|critics|supporters|opponents|those|they|it is)\b"
    r"(?: \w+){0,3} (?:say|said|claim|argue|think|believe|insist|assume|suggest|feel)",
    re.IGNORECASE,
)


class Stretch(NamedTuple):
    span: Span
    text: str


def own_stretches(analysis: Analysis, task: Task) -> list[Stretch]:
    """Copying the reading or the question makes no point. Starting from the question is fine."""
    text = analysis.document.plain
    copied = [passage for passage in analysis.borrowed if passage.origin == "source"]
    if copied and _asks_for_a_line(task, count_words(text)):
        copied = []
    return [
        stretch
        for sentence in analysis.document.sentences
        if sentence.words and not _is_taken(sentence, copied, task)
        for stretch in _stretches(sentence, text)
    ]


def _asks_for_a_line(task: Task, words: int) -> bool:
    """Where the teacher's own answer is a line of the reading, so may the student's be."""
    answer = plain(" ".join(point.text for point in key_points_of(task)))
    lifted = (b.end - b.start for b in find_borrowed(answer, task) if b.origin == "source")
    is_as_brief = words <= _COPY_ALLOWED * count_words(answer)
    return is_as_brief and sum(lifted) > _MOSTLY_COPIED * len(answer)


def _is_taken(sentence: Sentence, copied: Sequence[Span], task: Task) -> bool:
    taken = sum(overlaps(word.start, word.end, copied) for word in sentence.words)
    is_the_question = fuzz.ratio(sentence.text, task.prompt, processor=utils.default_process)
    return taken > _MOSTLY_COPIED * len(sentence.words) or is_the_question >= _ECHO


def _stretches(sentence: Sentence, text: str) -> Iterator[Stretch]:
    tokens = sentence.tokens
    for rows in np.array_split(range(len(tokens)), math.ceil(len(tokens) / _LONGEST_STRETCH)):
        start, end = tokens[rows[0]].start, tokens[rows[-1]].end
        yield Stretch(Span(start=start, end=end), text[start:end])


def likeliest(
    stretches: Sequence[Stretch], pieces: Sequence[Pieces], closeness: Vectors
) -> list[int]:
    """The rows to read for one point, in the essay's order."""
    chosen: set[int] = set()
    for row in map(int, np.argsort(-closeness, kind="stable")):
        size = sum(len(pieces[taken]) for taken in chosen)
        if size >= _ENOUGH and closeness[row] < closeness.max() - _FAR_BEHIND:
            break
        has_a_reply = row + 1 < len(stretches) and _REPORTS_A_VIEW.search(stretches[row].text)
        rows = {row, row + 1} if has_a_reply else {row}
        if chosen and size + sum(len(pieces[new]) for new in rows - chosen) > _MOST:
            break
        chosen |= rows
    return sorted(chosen)
