"""Reads the files that teachers bring: class sets, rosters and reading passages."""

from classroom.importing.files import read_document, read_files, read_roster
from classroom.importing.formats import FILE_TYPES
from classroom.importing.values import ClassSet, Columns, Essay, Student, UnreadableFileError

__all__ = [
    "FILE_TYPES",
    "ClassSet",
    "Columns",
    "Essay",
    "Student",
    "UnreadableFileError",
    "read_document",
    "read_files",
    "read_roster",
]
