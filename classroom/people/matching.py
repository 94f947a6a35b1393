"""Finds each person in an upload on the roster: by id, email, path, then name. It never guesses."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process, utils

from classroom.importing.names import could_be_one_name, name_key, name_parts, same_name
from classroom.importing.uploads import Student, Submission
from classroom.people.clues import ClueReader
from classroom.people.roster import Pupil

_NEAR_NAME, _SAME_ESSAY = 80, 70
_COMPARED = 5_000  # characters of an essay: the cost of comparing grows with the square
_OWN_WORDS = 100  # characters: two students may well give the same shorter answer
_IDS = ("student_id", "canvas_id", "email")


@dataclass(frozen=True)
class RosterMatch:
    """With no student and no question, this is somebody new."""

    pupil: Pupil | None = None
    candidates: tuple[Pupil, ...] = ()
    is_in_doubt: bool = False  # the file does not say clearly whose it is

    @property
    def is_unsure(self) -> bool:
        return bool(self.candidates) or self.is_in_doubt


def identifiers(person: Student) -> list[tuple[str, str]]:
    values = ((field, getattr(person, field).strip().casefold()) for field in _IDS)
    return [(field, value) for field, value in values if value]


def could_be(one: Student, other: Student) -> bool:
    """Two different ids of one kind mean two people. A student may well have two emails."""
    theirs = dict(identifiers(other))
    return all(theirs.get(key, value) == value for key, value in identifiers(one) if key != "email")


def wording(text: str) -> str:
    """The same for two copies of an essay, however a file spaced it."""
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def match(
    people: Sequence[Student], pupils: Sequence[Pupil], essays: Mapping[int, Sequence[str]]
) -> list[RosterMatch]:
    """`essays` holds the wording of each student's earlier drafts of this assignment."""
    roster = _Roster(pupils, essays)
    if _are_row_numbers([person.student_id for person in people]):
        people = [roster.without_row_number(person) for person in people]
    found: dict[int, RosterMatch] = {}
    for find in (roster.by_identifier, roster.by_essay, roster.by_clues):
        for index, person in enumerate(people):
            if index not in found and (result := find(person)):
                found[index] = roster.take(result)
    left = {index: person for index, person in enumerate(people) if index not in found}
    namesakes = Counter(_letters(person.name) for person in left.values())
    for index, person in left.items():
        if result := roster.by_name(person, alone=namesakes[_letters(person.name)] == 1):
            found[index] = roster.take(result)
    return [
        roster.unless_filed_elsewhere(person, found.get(index) or roster.near(person))
        for index, person in enumerate(people)
    ]


def _are_row_numbers(ids: Sequence[str]) -> bool:
    return len(ids) > 1 and all(i == str(number) for number, i in enumerate(ids, start=1))


class _Roster:
    def __init__(self, pupils: Sequence[Pupil], essays: Mapping[int, Sequence[str]]) -> None:
        self._essays = essays
        self._clues = ClueReader(pupils)
        self._free = {pupil.id: pupil for pupil in pupils}
        self._names = {p.id: utils.default_process(p.name) for p in pupils if p.named}
        self._with_id: dict[tuple[str, str], list[Pupil]] = defaultdict(list)
        self._with_name: dict[str, list[Pupil]] = defaultdict(list)
        self._with_essay: dict[str, list[Pupil]] = defaultdict(list)
        for pupil in pupils:
            self._with_name[_letters(pupil.name)].append(pupil)
            for identifier in identifiers(pupil):
                self._with_id[identifier].append(pupil)
            for essay in essays.get(pupil.id, ()):
                self._with_essay[essay].append(pupil)

    def take(self, result: RosterMatch) -> RosterMatch:
        if result.pupil:
            self._free.pop(result.pupil.id, None)
            self._names.pop(result.pupil.id, None)
        return result

    def without_row_number(self, person: Student) -> Student:
        """Such an id counts only where the roster has the very same name beside it."""
        holders = self._with_id.get(("student_id", person.student_id), ())
        if not has_real_name(person) or any(same_name(person.name, p.name) for p in holders):
            return person
        return person.model_copy(update={"student_id": ""})

    def by_identifier(self, person: Student) -> RosterMatch | None:
        for identifier in identifiers(person):
            holders = [p for p in self._with_id.get(identifier, ()) if could_be(person, p)]
            # A sheet's "ID" may be only a row number, and brothers may share a parent's email.
            alike = [pupil for pupil in holders if names_agree(person, pupil)]
            if len(alike) == 1:
                return RosterMatch(alike[0])
            if holders:
                return self.by_essay(person) or RosterMatch(
                    candidates=(*holders, *self._called(person))
                )
        return None

    def by_essay(self, person: Student) -> RosterMatch | None:
        if not isinstance(person, Submission):
            return None
        for pupil in self._with_essay.get(wording(person.text), ()):
            same = not person.named or same_name(person.name, pupil.name)
            # An essay that the teacher once placed by hand under another spelling of the name.
            placed = bool(person.text.strip()) and _alike(person, pupil) >= _NEAR_NAME
            same = same or (placed and not self._called(person))
            if same and pupil.id in self._free and could_be(person, pupil):
                return RosterMatch(pupil)
        return None

    def by_clues(self, person: Student) -> RosterMatch | None:
        if not isinstance(person, Submission):
            return None
        found, subjects = self._clues.mentioned_in(person.clues)
        if not found:
            # An essay about a classmate is not theirs, but it may be if it names nobody else.
            is_anothers = person.named and set(self._called(person)) - set(subjects)
            return RosterMatch(candidates=tuple(subjects)) if subjects and not is_anothers else None
        is_disputed = person.named and not could_be_one_name(person.name, found[0].name)
        if len(found) == 1 and found[0].id in self._free and not is_disputed:
            return RosterMatch(found[0])
        return RosterMatch(candidates=tuple(found))

    def unless_filed_elsewhere(self, person: Student, result: RosterMatch) -> RosterMatch:
        """An essay that the teacher moved must not go back, unasked, to where it first went."""
        if not (result.pupil and isinstance(person, Submission) and len(person.text) > _OWN_WORDS):
            return result
        holders = self._with_essay.get(wording(person.text), [])
        if result.pupil in holders or not (others := [p for p in holders if p.id in self._free]):
            return result
        return RosterMatch(candidates=(*others, result.pupil))

    def by_name(self, person: Student, *, alone: bool) -> RosterMatch | None:
        called = self._called(person)
        if isinstance(person, Submission) and not person.named:
            return next((RosterMatch(p) for p in called if self._revises(person, p)), None)
        called = [pupil for pupil in called if pupil.named]
        if len(called) == 1 and alone and could_be(person, called[0]) and not _in_doubt(person):
            emails = {person.email.casefold(), called[0].email.casefold()} - {""}
            if len(emails) < 2:
                return RosterMatch(called[0])
        return RosterMatch(candidates=tuple(called)) if called else None

    def near(self, person: Student) -> RosterMatch:
        if isinstance(person, Submission) and not person.named:
            return RosterMatch(is_in_doubt=person.is_in_doubt)
        name = utils.default_process(person.name)
        hits = process.extract(
            name, self._names, scorer=fuzz.token_set_ratio, score_cutoff=_NEAR_NAME
        )
        near = [self._free[key] for _, _, key in hits]
        if isinstance(person, Submission) and person.text.strip():
            near += [
                p for p in self._with_essay.get(wording(person.text), ()) if p.id in self._free
            ]
        if _in_doubt(person):  # such as a second file from somebody who has one already
            near = [*self._with_name.get(_letters(person.name), ()), *near]
        candidates = tuple(pupil for pupil in dict.fromkeys(near) if could_be(person, pupil))
        return RosterMatch(candidates=candidates, is_in_doubt=_in_doubt(person))

    def _called(self, person: Student) -> list[Pupil]:
        holders = self._with_name.get(_letters(person.name), ())
        return [p for p in holders if p.id in self._free and same_name(person.name, p.name)]

    def _revises(self, essay: Submission, pupil: Pupil) -> bool:
        earlier = self._essays.get(pupil.id, ())
        start = wording(essay.text)[:_COMPARED]
        return any(fuzz.ratio(start, text[:_COMPARED]) >= _SAME_ESSAY for text in earlier)


def _in_doubt(person: Student) -> bool:
    return isinstance(person, Submission) and person.is_in_doubt


def _letters(name: str) -> str:
    """Narrows the search: two forms of one name have the same letters, even run together."""
    return "".join(sorted(name_key(name))).strip()


def _alike(one: Student, other: Student) -> float:
    return fuzz.token_set_ratio(one.name, other.name, processor=utils.default_process)


def names_agree(one: Student, other: Student) -> bool:
    """Of two people with one id. A shared surname is not enough, and nor is a first name alone."""
    if not (has_real_name(one) and has_real_name(other)) or same_name(one.name, other.name):
        return True
    has_two_parts = min(len(name_parts(person.name)) for person in (one, other)) > 1
    is_row_number = one.student_id.isdecimal() and len(one.student_id) < 4 and not one.email
    return could_be_one_name(one.name, other.name) and (has_two_parts or not is_row_number)


def has_real_name(person: Student) -> bool:
    return person.name not in ("", person.email, person.student_id, person.canvas_id)
