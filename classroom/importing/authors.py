"""Works out whose a document is, from the way that each system names its downloads."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from classroom.importing.names import same_name
from classroom.importing.text import one_line
from classroom.importing.uploads import Student

_CANVAS = re.compile(
    r"(?P<name>[^\sA-Z_]*)_(?:(?:LATE|late)_)?"
    # In essay_2026_10_maya.docx and grade_9_3_maya.docx the numbers are not two ids.
    r"(?!20\d\d_\d\d?_|\d\d?_(?:\d\d?|20[23]\d)_|20[23]\d[01]\d[0-3]\d_)"
    r"(?P<id>\d+)_(?:\d+_.+|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_")
_DASH = re.compile(" [-–] ")


def platform_author(path: PurePosixPath) -> Student | None:
    for part in path.parts:
        if match := _MOODLE.match(part):
            name = f"Participant {match['id']}" if match["name"] == "Participant" else match["name"]
            return Student(name=name, moodle_id=match["id"])
    if match := _CANVAS.fullmatch(path.name):
        return Student(name=match["name"] or match["id"], canvas_id=match["id"])
    return None


def is_typed_into_canvas(path: PurePosixPath) -> bool:
    return bool(_CANVAS.fullmatch(path.name)) and path.name.endswith("_text.html")


def is_canvas_link(path: PurePosixPath) -> bool:
    return bool(_CANVAS.fullmatch(path.name)) and path.name.endswith("_link.html")


def with_full_name(author: Student, heading: str) -> Student:
    """Canvas heads a typed entry "Assignment: Maya Rivera", where its file says "riveramaya"."""
    name = heading.rpartition(": ")[2]
    return author.model_copy(update={"name": name}) if same_name(name, author.name) else author


def loose_names(paths: Sequence[PurePosixPath]) -> list[str]:
    """The name is the part that differs: of "Name - Title", "Title - Name" or "Name/essay"."""
    halves = [_DASH.split(path.stem, maxsplit=1) for path in paths]
    split = [parts for parts in halves if len(parts) == 2]
    # "Ana - Essay" and "Ana - Essay(1)" are two students with one name, not one title.
    endings = {re.sub(r" ?\(\d+\)$", "", parts[1]) for parts in split}
    title_first = len({parts[0] for parts in split}) == 1 and len(endings) > 1
    in_folder = Counter(path.parent for path in paths)
    folder_each = len(in_folder) > 1 and max(in_folder.values()) == 1
    names = [parts[-1 if title_first else 0] for parts in halves]
    repeats = Counter(names)
    return [
        one_line(
            (path.parent.name if folder_each and repeats[name] > 1 else "")
            or name.replace("_", " ")
        )
        or path.name
        for path, name in zip(paths, names, strict=True)
    ]
