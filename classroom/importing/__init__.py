"""Reads the files that teachers bring: class sets, rosters and reading passages."""

from classroom.importing.files import read_document, read_files
from classroom.importing.formats import FILE_TYPES
from classroom.importing.rosters import read_pasted_roster, read_roster
from classroom.importing.uploads import (
    ClassSet,
    Columns,
    Question,
    Student,
    Submission,
    UnreadableFileError,
)

__all__ = [
    "FILE_TYPES",
    "ClassSet",
    "Columns",
    "Question",
    "Student",
    "Submission",
    "UnreadableFileError",
    "read_document",
    "read_files",
    "read_pasted_roster",
    "read_roster",
]
