"""Sends each file to the reader for its kind."""

from collections.abc import Sequence

from classroom.importing.values import ClassSet, Columns, Student

FILE_TYPES = ("csv", "tsv", "xlsx", "xls", "ods", "docx", "pdf", "txt", "html", "htm", "zip")


def read_files(files: Sequence[tuple[str, bytes]], columns: Columns | None = None) -> ClassSet:
    """Raises UnreadableFileError if no essay at all could be read, or past a limit."""
    raise NotImplementedError


def read_roster(name: str, data: bytes) -> tuple[Student, ...]:
    raise NotImplementedError


def read_document(name: str, data: bytes) -> str:
    raise NotImplementedError
