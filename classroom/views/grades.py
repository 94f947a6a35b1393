"""Fills the values that spreadsheets and gradebooks are written from."""

from collections.abc import Iterator
from typing import Any

from classroom.exporting.contents import Grade, Result
from classroom.importing.uploads import Student
from classroom.marking.markbook import Markbook, Work
from classroom.people.roster import Pupil
from scoring.feedback import Feedback

_READ_TOGETHER = 50


def results(book: Markbook) -> Iterator[Result]:
    """Each student's newest draft, as the class table shows it, then those who handed in none."""
    latest = book.latest
    for start in range(0, len(latest), _READ_TOGETHER):
        works = latest[start : start + _READ_TOGETHER]
        whole = book.read(works)
        yield from (_result(work, whole.get(work.id)) for work in works)
    yield from (Result(**_identity(pupil), class_name=pupil.class_name) for pupil in book.missing)


def grades(book: Markbook) -> list[Grade]:
    """Released drafts only, since students can see a gradebook."""
    return [
        Grade(
            **_identity(work.pupil),
            moodle_id=book.drafts[work.pupil.id][-1].moodle_id,
            points=mark.points,
            out_of=mark.out_of,
            percent=mark.percent,
            comment=_comment(work),
        )
        for work in book.released
        if (mark := work.marks.get("overall"))
    ]


def _result(work: Work, feedback: Feedback | None) -> Result:
    overall = work.marks.get("overall")
    if feedback:
        kept = tuple(work.edits.keep(feedback.corrections))
        feedback = feedback.model_copy(update={"corrections": kept})
        if overall and feedback.overall and not work.edits.marks:
            # To the last digit, which tells the writer that the model's range still applies.
            overall = overall.model_copy(update={"score": feedback.overall.score})
    return Result(
        **_identity(work.pupil),
        feedback=feedback,
        overall=overall.score if overall else None,
        traits={key: mark.score for key, mark in work.marks.items() if key != "overall"},
        grade=overall.short if overall else "",
        class_name=work.pupil.class_name,
        comment=_comment(work),
    )


def _identity(pupil: Pupil) -> dict[str, Any]:
    return {field: getattr(pupil, field) for field in Student.model_fields if field != "moodle_id"}


def _comment(work: Work) -> str:
    return "\n".join(comment.text for comment in work.edits.comments if not comment.passage)
