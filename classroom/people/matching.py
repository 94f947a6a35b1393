"""Finds each name in an upload on the roster: by id, then email, then name. It never guesses."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process, utils

from classroom.importing.names import name_key, same_name
from classroom.importing.uploads import Student, Submission
from classroom.people.roster import Pupil

_NEAR_NAME, _SAME_ESSAY = 80, 70
_IDS = ("student_id", "canvas_id", "email")


@dataclass(frozen=True)
class RosterMatch:
    """With neither a student nor candidates, this is somebody new."""

    pupil: Pupil | None = None
    candidates: tuple[Pupil, ...] = ()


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
    found: dict[int, RosterMatch] = {}
    for find in (roster.by_identifier, roster.by_essay):
        for index, person in enumerate(people):
            if index not in found and (result := find(person)):
                found[index] = roster.take(result)
    left = {index: person for index, person in enumerate(people) if index not in found}
    namesakes = Counter(_letters(person.name) for person in left.values())
    for index, person in left.items():
        if result := roster.by_name(person, alone=namesakes[_letters(person.name)] == 1):
            found[index] = roster.take(result)
    return [found.get(index) or roster.near(person) for index, person in enumerate(people)]


class _Roster:
    def __init__(self, pupils: Sequence[Pupil], essays: Mapping[int, Sequence[str]]) -> None:
        self._essays = essays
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

    def by_identifier(self, person: Student) -> RosterMatch | None:
        for identifier in identifiers(person):
            holders = [p for p in self._with_id.get(identifier, ()) if could_be(person, p)]
            # A sheet's "ID" may be only a row number, and brothers may share a parent's email.
            alike = [pupil for pupil in holders if _names_agree(person, pupil)]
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

    def by_name(self, person: Student, *, alone: bool) -> RosterMatch | None:
        called = self._called(person)
        if isinstance(person, Submission) and not person.named:
            return next((RosterMatch(p) for p in called if self._revises(person, p)), None)
        called = [pupil for pupil in called if pupil.named]
        if len(called) == 1 and alone and could_be(person, called[0]):
            emails = {person.email.casefold(), called[0].email.casefold()} - {""}
            if len(emails) < 2:
                return RosterMatch(called[0])
        return RosterMatch(candidates=tuple(called)) if called else None

    def near(self, person: Student) -> RosterMatch:
        if isinstance(person, Submission) and not person.named:
            return RosterMatch()
        name = utils.default_process(person.name)
        hits = process.extract(
            name, self._names, scorer=fuzz.token_set_ratio, score_cutoff=_NEAR_NAME
        )
        near = [self._free[key] for _, _, key in hits]
        if isinstance(person, Submission) and person.text.strip():
            near += [
                p for p in self._with_essay.get(wording(person.text), ()) if p.id in self._free
            ]
        return RosterMatch(candidates=tuple(p for p in dict.fromkeys(near) if could_be(person, p)))

    def _called(self, person: Student) -> list[Pupil]:
        holders = self._with_name.get(_letters(person.name), ())
        return [p for p in holders if p.id in self._free and same_name(person.name, p.name)]

    def _revises(self, essay: Submission, pupil: Pupil) -> bool:
        earlier = self._essays.get(pupil.id, ())
        return any(fuzz.ratio(wording(essay.text), text) >= _SAME_ESSAY for text in earlier)


def _letters(name: str) -> str:
    """Narrows the search: two forms of one name have the same letters, even run together."""
    return "".join(sorted(name_key(name))).strip()


def _alike(one: Student, other: Student) -> float:
    return fuzz.token_set_ratio(one.name, other.name, processor=utils.default_process)


def _names_agree(one: Student, other: Student) -> bool:
    if not (has_real_name(one) and has_real_name(other)):
        return True
    shared = set(name_key(one.name).split()) & set(name_key(other.name).split())
    return bool(shared) or same_name(one.name, other.name) or _alike(one, other) >= _NEAR_NAME


def has_real_name(person: Student) -> bool:
    return person.name not in ("", person.email, person.student_id, person.canvas_id)
