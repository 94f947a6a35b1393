"""A model answer split into key points. Pages call this, so it loads no model or word list."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from scoring.feedback import KeyPoint, Task
from scoring.points.terms import how_many_will_do, terms_in
from scoring.text.abbreviations import ANYWHERE, BEFORE_A_LABEL, BEFORE_A_NAME
from scoring.text.words import WORD, count_words, plain

MOST_DRAFTED = 10
_FIRST_SET = "A"
_LINE = regex.compile(r"[^\n]+")
_BULLET = regex.compile(r"\s*(?:[-–*•·▪]\s*(?=\p{L})|(?:[-–*•·▪]|\(?\d{1,2}[.)]|\(?[a-z]\))\s+)?")
_STOP = regex.compile(r"""[.!?؟;؛]["')\]]*+\s+""")
_LAST_WORD = regex.compile(r"(?r)([\p{L}.]*)\.$")
# [John F. Kennedy] [F. Scott], but not [vitamin C. It] or [20 °C. The]
_INITIAL = regex.compile(r"(?r)(?:^|\b\p{Lu}\p{Ll}*\.? |\b(?:by|and) )\p{Lu}\.$")
_OPENER = regex.compile(r"(?:A|An|The|It|Its|This|These|That|They|He|She|We|If|In|So|When)\b")
_HEADING = regex.compile(r"[^.!?]{0,60}:")  # [A full answer says:]
_FEWEST_WORDS = 3  # [Yes.] and [B.] belong with the sentence that explains them
_SHORTEST_TELLING_WORD = 5


def key_points_of(task: Task) -> tuple[KeyPoint, ...]:
    """The teacher's own, or else one for each sentence or list item of the model answer.

    >>> task = Task(prompt="Why?", model_answer="Ice is less dense than water. So it floats.")
    >>> [point.text for point in key_points_of(task)]
    ['Ice is less dense than water.', 'So it floats.']
    """
    if task.key_points is not None:
        return tuple(point for point in task.key_points if WORD.search(point.text))
    if count := how_many_will_do(task.prompt, task.model_answer):
        terms = dict.fromkeys(terms_in(task.model_answer))
        return tuple(KeyPoint(text=term, one_of=_FIRST_SET * (count == 1)) for term in terms)
    return _drafted(task.model_answer)


@lru_cache(64)
def _drafted(answer: str) -> tuple[KeyPoint, ...]:
    statements = list(dict.fromkeys(statements_of(answer)))
    fullest = set(sorted(statements, key=_how_much_it_says, reverse=True)[:MOST_DRAFTED])
    return tuple(KeyPoint(text=text) for text in statements if text in fullest)


def statements_of(answer: str) -> Iterator[str]:
    """Sentences, list items and the halves of a sentence with a semicolon, as they were typed."""
    readable = plain(answer)
    lines = [line for line in _LINE.finditer(readable) if WORD.search(line[0])]
    for line in lines:
        if line is not lines[-1] and _HEADING.fullmatch(line[0].strip()):
            continue
        bullet = _BULLET.match(readable, *line.span())
        for start, end in _pieces(readable, bullet.end() if bullet else line.start(), line.end()):
            if WORD.search(readable, start, end):
                yield " ".join(answer[start:end].split()).rstrip(";؛")


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for stop in _STOP.finditer(text, start, end):
        is_whole = count_words(text[start : stop.end()]) >= _FEWEST_WORDS
        if is_whole and not _is_shortened(text[start : stop.start() + 1], text[stop.end() : end]):
            yield start, stop.end()
            start = stop.end()
    yield start, end


def _is_shortened(before: str, after: str) -> bool:
    """[Dr. King] [the U.S. Army] [Doc. 4], but not [in the U.S. The]."""
    last = _LAST_WORD.search(before)
    word = last[1].lower() if last else ""
    return (
        word in BEFORE_A_NAME
        or (word in ANYWHERE and not after[:1].isupper())
        or (word in BEFORE_A_LABEL and not after[1:2].islower())
        or (bool("." in word or _INITIAL.search(before)) and not _OPENER.match(after))
    )


def _how_much_it_says(statement: str) -> int:
    words = WORD.findall(statement.lower())
    return len({word for word in words if len(word) >= _SHORTEST_TELLING_WORD or word.isdigit()})
