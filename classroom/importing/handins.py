"""Takes one essay from each student's files."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from classroom.importing.authors import guess_authors
from classroom.importing.headers import plain
from classroom.importing.names import name_key
from classroom.importing.platforms import Author, version_of
from classroom.importing.text import one_line
from classroom.importing.uploads import Submission

_BESIDE_AN_ESSAY = frozenset("rubric instructions checklist outline notes sources".split())


@dataclass(frozen=True)
class Paper:
    """One file that a student handed in."""

    path: PurePosixPath
    shown: str  # what a message calls it
    text: str
    author: Author | None
    is_sheet: bool = False


def one_essay_each(papers: Mapping[int, Paper]) -> tuple[dict[int, Submission], list[str]]:
    """By their places in the upload. Also a sentence for each file that was left out."""
    loose = [(paper.path, paper.text) for paper in papers.values() if paper.author is None]
    guesses = iter(guess_authors(loose))
    handins: dict[Hashable, list[tuple[Paper, Submission]]] = defaultdict(list)
    places: dict[Hashable, int] = {}
    first_with: dict[str, Hashable] = {}
    for place, paper in papers.items():
        essay = Submission(text=paper.text, origin=_origin(paper), path=paper.shown)
        key: Hashable
        if paper.author:
            key, details = paper.author.key, dict(paper.author.student, named=paper.author.named)
            if (
                paper.author.key[0] == "teams"
            ):  # a download can hold one student's work for two assignments
                first = first_with.setdefault(name_key(paper.author.student.name), key)
                details["is_in_doubt"] = first != key
        else:
            guess = next(guesses)
            key = (guess.is_sure and guess.folder) or place
            details = {"name": guess.name, "named": guess.is_person, "clues": guess.clues}
            # A name's second file may be a list of sources, a revision, or a namesake's essay.
            is_second = first_with.setdefault(name_key(guess.name), key) != key
            details["is_in_doubt"] = is_second or not guess.is_sure
        places.setdefault(key, place)
        handins[key].append((paper, essay.model_copy(update=details)))
    essays, problems = {}, []
    for key, files in handins.items():
        (paper, essay), *others = sorted(files, key=lambda file: _rank(file[0]), reverse=True)
        essays[places[key]] = essay
        problems += [
            f"{other.shown} was left out, as {essay.name} also handed in the "
            f"{_difference(paper, other)}{paper.shown}."
            for other, _ in others
            if other.text or other.is_sheet
        ]
    return essays, problems


def _origin(paper: Paper) -> str:
    """Moodle gives everybody's file the same name, in a folder that says whose it is."""
    in_own_folder = "_assignsubmission_" in paper.path.parent.name
    return one_line("/".join(paper.path.parts[-1 - in_own_folder :]))


def _version(paper: Paper) -> int:
    return paper.author.version if paper.author else version_of(paper.path)


def _rank(paper: Paper) -> tuple[bool, bool, int, float]:
    return bool(paper.text), not paper.is_sheet, _version(paper), len(paper.text) * _weight(paper)


def _weight(paper: Paper) -> float:
    """A file's name counts beside its length: an edited essay is often shorter than its draft."""
    words = set(plain(re.sub(r"\d", " ", paper.path.stem)).split())
    if words & _BESIDE_AN_ESSAY and not words & {"with", "and"}:
        return 0.25
    return 2 if words & {"final", "revised"} and "reflection" not in words else 1


def _difference(taken: Paper, other: Paper) -> str:
    if other.is_sheet and not taken.is_sheet:
        return "document "
    if _version(taken) > _version(other):
        return "later "
    return "longer " if len(taken.text) > len(other.text) else "file "
