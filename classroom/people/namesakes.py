"""Tells apart students who share a name."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from classroom.people.roster import Pupil


def namesake_details(pupils: Iterable[Pupil]) -> dict[int, str]:
    """By id, what tells each student from the others of that name. Most have no entry."""
    namesakes: dict[str, list[Pupil]] = defaultdict(list)
    for pupil in sorted(pupils, key=lambda pupil: pupil.id):
        namesakes[pupil.name.casefold()].append(pupil)
    details = {}
    for group in (group for group in namesakes.values() if len(group) > 1):
        uses = Counter(text for pupil in group for text in {pupil.detail, pupil.class_name})
        for number, pupil in enumerate(group, 1):
            own = (text for text in (pupil.detail, pupil.class_name) if uses[text] == 1)
            details[pupil.id] = next(filter(None, own), f"no. {number}")
    return details
