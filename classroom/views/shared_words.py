"""Words that no dictionary has and several classmates use, for the teacher to put on the list."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import select

from classroom.marking.markbook import Markbook
from classroom.storage.database import reading
from classroom.storage.tables import ClassRow
from classroom.views.excerpts import excerpts
from classroom.views.insights import Example, example_of, quotable
from scoring.correction.own_words import unknown_word
from scoring.feedback import Correction

_FEWEST_STUDENTS, _MOST_WORDS = 2, 40


@dataclass(frozen=True)
class SharedWord:
    word: str
    students: int
    example: Example


def shared_words(book: Markbook) -> list[SharedWord]:
    """Those that are still marked as misspelt, the most widely used first."""
    works = [work for work in quotable(book) if work.model]
    whole = excerpts([work.id for work in works], as_released=False)
    lists = select(ClassRow.id, ClassRow.word_list).where(ClassRow.id.in_(book.assignment.classes))
    with reading() as session:  # a word that was just added is still in the stored feedback
        listed = {key: set(words.lower().split()) for key, words in session.execute(lists)}
    uses: dict[str, dict[int, tuple[str, Correction]]] = defaultdict(dict)
    for work in works:
        if feedback := whole.get(work.id):
            for fix in feedback.corrections:
                word = unknown_word(feedback.text, fix)
                if word and word not in listed[work.pupil.class_id]:
                    uses[word].setdefault(work.pupil.id, (feedback.text, fix))
    ranked = sorted(uses.items(), key=lambda use: (-len(use[1]), use[0]))[:_MOST_WORDS]
    return [
        SharedWord(word, len(writers), example_of(*next(iter(writers.values()))))
        for word, writers in ranked
        if len(writers) >= _FEWEST_STUDENTS
    ]
