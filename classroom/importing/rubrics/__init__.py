"""Reads a teacher's rubric from a file or from pasted text."""

from classroom.importing.rubrics.reading import (
    read_pasted_rubric,
    read_rubric,
    retyped_rubric,
    starter_rubrics,
)

__all__ = ["read_pasted_rubric", "read_rubric", "retyped_rubric", "starter_rubrics"]
