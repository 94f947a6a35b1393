"""A class's own words, such as a subject's terms, which are never corrected."""

import re
from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.coursework.rescoring import mark_waiting
from classroom.errors import RefusedError
from classroom.jobs import queue
from classroom.storage.database import reading, writing
from classroom.storage.ownership import own_class, own_draft
from classroom.storage.tables import ClassRow, DraftRow, StudentRow
from scoring.text.words import WORD

MOST_WORDS, _LONGEST_WORD = 2_000, 60


def list_words(teacher: int, class_id: int) -> list[str]:
    with reading() as session:
        return own_class(session, teacher, class_id).word_list.split()


def has_word(teacher: int, class_id: int, word: str) -> bool:
    return _by_key(word).keys() <= _by_key(" ".join(list_words(teacher, class_id))).keys()


def add_word(teacher: int, draft_id: int, word: str) -> None:
    """To the list of the class whose student wrote that draft."""
    change_words(teacher, [_class_of(teacher, draft_id)], add=word)


def remove_word(teacher: int, draft_id: int, word: str) -> None:
    change_words(teacher, [_class_of(teacher, draft_id)], remove=word)


def rewrite_words(teacher: int, class_id: int, typed: str, was: str) -> None:
    """Only the difference is saved, so a word that another window has added stays."""
    before, after = _by_key(was), _by_key(typed)
    dropped = " ".join(before.keys() - after.keys())
    added = " ".join(word for key, word in after.items() if before.get(key) != word)
    change_words(teacher, [class_id], add=added, remove=dropped)


def change_words(
    teacher: int, class_ids: Collection[int], *, add: str = "", remove: str = ""
) -> None:
    """The essays that use any of these words are scored again."""
    added, removed = _by_key(add), _by_key(remove)
    if any(len(word) > _LONGEST_WORD for word in added):
        raise RefusedError(f"A word can have up to {_LONGEST_WORD} letters.")
    drafts = []
    with writing() as session:
        for class_id in class_ids:
            row = own_class(session, teacher, class_id)
            before = _by_key(row.word_list)
            after = {key: word for key, word in (before | added).items() if key not in removed}
            if len(after) > MOST_WORDS:
                raise RefusedError(f"A word list can have up to {MOST_WORDS:,} words.")
            if after != before:
                row.word_list = " ".join(after[key] for key in sorted(after))
                drafts += _score_again(session, row, before.keys() ^ after.keys())
    queue.enqueue(drafts)


def _by_key(listed: str) -> dict[str, str]:
    return {word.casefold(): word for word in WORD.findall(listed.replace("’", "'"))}


def _class_of(teacher: int, draft_id: int) -> int:
    with reading() as session:
        writer = own_draft(session, teacher, draft_id).student_id
        return session.get_one(StudentRow, writer).class_id


def _score_again(session: Session, row: ClassRow, words: Collection[str]) -> list[int]:
    """A draft that is being scored under the old list starts again too."""
    query = select(DraftRow.id, DraftRow.waiting, DraftRow.text).join(StudentRow)
    # Anywhere in a word, since a plural or an Arabic particle is written onto it.
    used = re.compile("|".join(re.escape(word).replace("'", "['’]") for word in words))
    found = [
        draft.id
        for draft in session.execute(query.filter_by(class_id=row.id))
        if draft.waiting or (words and used.search(draft.text.casefold()))
    ]
    return mark_waiting(session, DraftRow.id.in_(found))
