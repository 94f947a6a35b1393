"""Whose a file is, where Canvas, Moodle or Teams has said so in its name."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from classroom.importing.likeness import Likeness, is_ordinary, likeness
from classroom.importing.names import same_name
from classroom.importing.text import one_line
from classroom.importing.uploads import Student

_CANVAS_ENDING = r"(?:(?P<file>\d+)_.+|(?:text|link)\.html)"
_CANVAS = re.compile(
    r"(?P<name>[^\sA-Z_]*)_(?:(?:LATE|late)_)?"
    # In essay_2026_10_maya.docx and grade_9_3_maya.docx the numbers are not two ids.
    r"(?!20\d\d_\d\d?_|\d\d?_(?:\d\d?|20[23]\d)_|20[23]\d[01]\d[0-3]\d_)"
    rf"(?P<id>\d+)_{_CANVAS_ENDING}"
)
_ANONYMOUS = re.compile(rf"(?:LATE_)?anon_(?:LATE_)?(?P<code>[A-Za-z0-9]+)_{_CANVAS_ENDING}")
_MOODLE = re.compile(r"(?P<name>.{1,200}?)_(?P<id>\d+)_assignsubmission_")
_GROUP = re.compile(r"(?i)\b(gr[ou]+pp?[eoa]?|team|table|pair|equipo|équipe)(\b|\d)|مجموعة")
_TEAMS_FOLDERS = ("working files", "submitted files")
_TEAMS_VERSION = re.compile(r"(?i)version (\d{1,4})")


@dataclass(frozen=True)
class Author:
    key: tuple[str, str]  # the same for all the files of one hand-in
    student: Student
    named: bool = True
    version: int = 0  # a later one replaces an earlier


def platform_authors(paths: Sequence[PurePosixPath]) -> list[Author | None]:
    """Of files that lie side by side, since one can show what the others' names mean."""
    canvas = [_CANVAS.fullmatch(path.name) for path in paths]
    # Canvas numbers each file anew, where eng_101_3_ana and eng_101_3_ben share their numbers.
    uses = Counter(match.group("id", "file") for match in canvas if match and match["file"])
    moodle = [next(filter(None, map(_MOODLE.match, path.parts)), None) for path in paths]
    by_groups = any(_GROUP.search(match["name"]) for match in moodle if match)
    authors: list[Author | None] = []
    for path, in_canvas, in_moodle in zip(paths, canvas, moodle, strict=True):
        if in_moodle:
            authors.append(_moodle_author(in_moodle["name"], in_moodle["id"], by_groups))
        elif anonymous := _ANONYMOUS.fullmatch(path.name):
            student = Student(name=f"Anonymous {anonymous['code']}")
            authors.append(Author(("anonymous", anonymous["code"]), student, named=False))
        elif (
            in_canvas
            and not _is_course_code(in_canvas)
            and uses[in_canvas.group("id", "file")] <= 1
        ):
            student = Student(name=in_canvas["name"] or in_canvas["id"], canvas_id=in_canvas["id"])
            authors.append(Author(("canvas", in_canvas["id"]), student))
        else:
            authors.append(_teams_author(path))
    return authors


def _is_course_code(match: re.Match[str]) -> bool:
    """Canvas runs the two names together, which seldom makes a word."""
    name, file = match["name"], match["file"]
    return bool(name and file) and (is_ordinary(name) or (len(name) <= 4 and len(file) <= 2))


def _moodle_author(name: str, number: str, by_groups: bool) -> Author:
    """A group's number would pass for that of some participant in the grading worksheet."""
    if name == "Participant":
        return Author(("moodle", number), Student(name=f"Participant {number}", moodle_id=number))
    is_person = not by_groups and likeness(name.split()) >= Likeness.LIKELY
    return Author(("moodle", number), Student(name=one_line(name), moodle_id=number * is_person))


def _teams_author(path: PurePosixPath) -> Author | None:
    """Submitted files/<student>/<assignment>/Version 2/<file>."""
    folders = path.parts[:-1]
    for place, folder in enumerate(folders[:-2]):
        if folder.casefold() in _TEAMS_FOLDERS:
            is_submitted = folder.casefold() == _TEAMS_FOLDERS[1]
            # The assignment is part of the key: essays for two of them are not one hand-in.
            key = ("teams", "/".join(folders[place + 1 : place + 3]))
            student = Student(name=one_line(folders[place + 1]))
            return Author(key, student, version=version_of(path) if is_submitted else -1)
    return None


def version_of(path: PurePosixPath) -> int:
    version = _TEAMS_VERSION.fullmatch(path.parent.name)
    return int(version[1]) if version else 0


def is_from_canvas(path: PurePosixPath, ending: str) -> bool:
    """Canvas ends a typed entry "_text.html", and a link "_link.html"."""
    match = _ANONYMOUS.fullmatch(path.name) or _CANVAS.fullmatch(path.name)
    return bool(match and not match["file"]) and path.name.endswith(ending)


def with_full_name(student: Student, heading: str) -> Student:
    """Canvas heads a typed entry "Assignment: Maya Rivera", where its file says "riveramaya"."""
    name = heading.rpartition(": ")[2]
    return student.model_copy(update={"name": name}) if same_name(name, student.name) else student
