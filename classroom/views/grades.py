"""Fills the values that spreadsheets and gradebooks are written from."""

from collections.abc import Collection, Iterator
from typing import Any

from classroom.exporting.contents import Grade, Result
from classroom.importing.uploads import Student
from classroom.marking.markbook import Markbook, Work, final_marks
from classroom.marking.work import CARE
from classroom.people.roster import Pupil
from classroom.storage.records import Edits
from classroom.views import notes
from classroom.views.rubrics import total_of
from scoring.feedback import Feedback

_READ_TOGETHER = 50


def results(book: Markbook) -> Iterator[Result]:
    """Each student's newest draft, as the class table shows it, then those who handed in none."""
    latest = book.latest
    for start in range(0, len(latest), _READ_TOGETHER):
        works = latest[start : start + _READ_TOGETHER]
        whole = book.read(works)
        yield from (_result(book, work, whole.get(work.id)) for work in works)
    yield from (Result(**row_for(book, pupil)) for pupil in book.missing)


def grades(book: Markbook) -> dict[int, Grade]:
    """By student, exactly as released, so that the gradebook and the student's copy agree."""
    given = {}
    for work in book.released:
        sent = work.release
        if sent and (mark := final_marks(sent.scores, sent.rubric, sent.edits).get("overall")):
            given[work.pupil.id] = Grade(
                **_identity(work.pupil),
                moodle_id=book.drafts[work.pupil.id][-1].moodle_id,
                points=mark.points,
                out_of=mark.out_of,
                percent=mark.percent,
                # Families read gradebooks, and a comment could give away what a student confided.
                comment="" if work.needs_care else _comment(sent.edits),
            )
    return given


def without_grades(book: Markbook, given: Collection[int]) -> list[Student]:
    """Any of them may be the student in a row that seems to fit somebody who has a grade."""
    return [Student(**_identity(pupil)) for pupil in book.pupils if pupil.id not in given]


def changed_since_release(book: Markbook) -> list[Work]:
    return [w for w in book.released if w.release and w.release.edits.grading != w.edits.grading]


def _result(book: Markbook, work: Work, feedback: Feedback | None) -> Result:
    overall = work.marks.get("overall")
    if feedback:
        as_edited = {
            "corrections": tuple(work.edits.keep(feedback.corrections)),
            "next_steps": tuple(notes.next_steps(feedback, work.edits)),
            "flags": tuple(dict.fromkeys([*work.flags, *(f for f in feedback.flags if f != CARE)])),
        }
        feedback = feedback.model_copy(update=as_edited)
        if overall and feedback.overall and not work.edits.marks and not work.rows:
            # To the last digit, which tells the writer that the model's range still applies.
            overall = overall.model_copy(update={"score": feedback.overall.score})
    return Result(
        **row_for(book, work.pupil),
        feedback=feedback,
        overall=overall.score if overall else None,
        traits={key: mark.score for key, mark in work.trait_marks.items()},
        grade=overall.short if overall else "",
        trait_grades={key: m.short for key, m in work.trait_marks.items() if m.kind != "six"},
        rubric=work.rows,
        total=total.points if (total := total_of(work)) else None,
        comment=_comment(work.edits),
    )


def row_for(book: Markbook, pupil: Pupil) -> dict[str, Any]:
    """A name is added to only if no other column tells its student from a namesake."""
    told_apart = book.details.get(pupil.id) in (pupil.detail, pupil.class_name)
    name = pupil.name if told_apart else book.label(pupil)
    return _identity(pupil) | {"name": name, "class_name": pupil.class_name}


def _identity(pupil: Pupil) -> dict[str, Any]:
    return {field: getattr(pupil, field) for field in Student.model_fields if field != "moodle_id"}


def _comment(edits: Edits) -> str:
    return "\n".join(comment.text for comment in edits.comments if not comment.passage)
