"""What `marginote score` writes."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from classroom.exporting.contents import Result
from classroom.exporting.results import results_csv
from classroom.importing import Submission
from classroom.marking.drafting import drafted_rows
from classroom.schemes import MarkedRow, MarkScheme
from scoring.correction.apply import corrected_text, tagged_text
from scoring.feedback import Feedback


def result_lines(
    scored: Iterable[tuple[Submission, Feedback]], scheme: MarkScheme | None, form: str
) -> Iterator[bytes]:
    marked = ((*pair, drafted_rows(scheme, pair[1]) if scheme else ()) for pair in scored)
    if form == "csv":
        yield results_csv(_result(*each) for each in marked)
    else:
        yield from (json_line(record_of(*each)) for each in marked)


def record_of(
    essay: Submission, feedback: Feedback, rubric: tuple[MarkedRow, ...] = ()
) -> dict[str, Any]:
    return {
        "student": essay.name,
        **essay.model_dump(include={"student_id", "email", "origin"}),
        **feedback.model_dump(),
        "corrected": corrected_text(feedback.text, feedback.corrections),
        "tagged": tagged_text(feedback.text, feedback.corrections),
        "rubric": [row.model_dump() for row in rubric],
    }


def json_line(record: dict[str, Any]) -> bytes:
    return f"{json.dumps(record, ensure_ascii=False)}\n".encode()


def _result(essay: Submission, feedback: Feedback, rubric: tuple[MarkedRow, ...]) -> Result:
    return Result(
        **essay.model_dump(include={"name", "student_id", "email"}),
        feedback=feedback,
        rubric=rubric,
        overall=feedback.overall.score if feedback.overall else None,
        traits={trait: score.score for trait, score in feedback.traits.items()},
    )
