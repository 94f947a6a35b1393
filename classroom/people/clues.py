"""Looks for the roster's names and ids in a file's path and in its essay's heading."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import regex

from classroom.importing.likeness import leads_to_another
from classroom.importing.names import name_parts
from classroom.people.roster import Pupil

_MOST_WORDS, _SHORTEST_ID = 6, 4
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})")
_BETWEEN_PIECES = regex.compile(r" [-–—]+ |[–—(\[|]|__")
_VERBS = frozenset("is was has had and".split())


class ClueReader:
    def __init__(self, pupils: Sequence[Pupil]) -> None:
        self._spelled: dict[str, list[Pupil]] = defaultdict(list)
        for pupil in pupils:
            for spelling in set(_spellings(pupil)):
                self._spelled[spelling].append(pupil)

    def mentioned_in(self, clues: Sequence[str]) -> tuple[list[Pupil], list[Pupil]]:
        """Those named as the writer, and those who are only spoken of.

        The longest name counts: Ana Lee Park's file does not mention Ana Lee.
        """
        writers: dict[int, Pupil] = {}
        subjects: dict[int, Pupil] = {}
        for piece in (piece for clue in clues for piece in _BETWEEN_PIECES.split(clue)):
            words = name_parts(_HUMP.sub(" ", piece))
            reach = 0
            for start in range(len(words)):
                for end in range(min(start + _MOST_WORDS, len(words)), max(start, reach), -1):
                    if pupils := self._spelled.get("".join(words[start:end])):
                        is_subject = _is_spoken_of(words, start, end, piece.endswith("."))
                        found = subjects if is_subject else writers
                        found |= {pupil.id: pupil for pupil in pupils}
                        reach = end
                        break
        return list(writers.values()), list(subjects.values())


def _is_spoken_of(words: list[str], start: int, end: int, is_stopped: bool) -> bool:
    """As in "My Friend Ana Lee" and "Ana Lee is my hero"."""
    if words[max(0, start - 2) : start] == ["name", "is"]:
        return False
    if is_stopped and len(words) - (end - start) > 2:  # a sentence of the essay
        return True
    return leads_to_another(words[:start]) or not _VERBS.isdisjoint(words[end : end + 1])


def _spellings(pupil: Pupil) -> Iterator[str]:
    """Run together, so that "Lee, Ana", "ana_lee" and "AnaLee" are all found."""
    parts = name_parts(pupil.name) if pupil.named else []
    if len(parts) > 1:  # one word could be anybody's, or the title's
        yield from ("".join(parts[start:] + parts[:start]) for start in range(len(parts)))
    if len(school_id := "".join(name_parts(pupil.student_id))) >= _SHORTEST_ID:
        yield school_id
    if pupil.email:
        yield "".join(name_parts(pupil.email))
