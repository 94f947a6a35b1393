"""A ten-minute lesson for a group, to print. It names nobody."""

from collections.abc import Sequence

from scoring.feedback import Value


class LessonSheet(Value):
    title: str
    teaching: str
    examples: tuple[str, ...]
    practice: str
    sentences: tuple[str, ...]  # the class's own


def lessons_pdf(sheets: Sequence[LessonSheet], assignment: str) -> bytes:
    from classroom.exporting.typesetting import typeset  # slow to import

    lessons = [sheet.model_dump() for sheet in sheets]
    return typeset("lessons.typ", {"assignment": assignment, "lessons": lessons})
