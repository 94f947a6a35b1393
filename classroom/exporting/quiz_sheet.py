"""A quiz's results as a table: a row for each student, with a total."""

from collections.abc import Iterable

from classroom.exporting.results import Cell
from classroom.importing.uploads import Student
from classroom.scales import Mark
from scoring.feedback import Value


class Earned(Value):
    """What one answer is worth."""

    points: float | None  # None until it has a score or a mark
    out_of: float
    flags: tuple[str, ...] = ()
    comment: str = ""

    @classmethod
    def of(
        cls, mark: Mark | None, out_of: float, flags: tuple[str, ...], comment: str = ""
    ) -> "Earned":
        """A blank earns nothing. Any other answer without a mark is left for the teacher."""
        if mark:
            return cls(points=mark.points, out_of=mark.out_of, flags=flags, comment=comment)
        return cls(
            points=0 if "empty" in flags else None, out_of=out_of, flags=flags, comment=comment
        )


class QuizResult(Student):
    class_name: str = ""
    answers: tuple[Earned, ...]

    @property
    def total(self) -> float | None:
        """One unmarked answer holds it back."""
        marked = [answer.points for answer in self.answers if answer.points is not None]
        return round(sum(marked), 2) if len(marked) == len(self.answers) else None

    @property
    def out_of(self) -> float:
        return round(sum(answer.out_of for answer in self.answers), 2)

    @property
    def percent(self) -> float | None:
        return None if self.total is None else round(100 * self.total / self.out_of, 2)


def quiz_table(results: Iterable[QuizResult]) -> list[list[Cell]]:
    rows = list(map(_cells, results))
    return [list(rows[0]) if rows else ["student"], *(list(row.values()) for row in rows)]


def _cells(result: QuizResult) -> dict[str, Cell]:
    answers = list(enumerate(result.answers, start=1))
    return {
        "student": result.name,
        "student_id": result.student_id,
        "email": result.email,
        "class": result.class_name,
        "total": result.total,
        "out_of": result.out_of,
        "percent": result.percent,
        **{f"question_{number}": answer.points for number, answer in answers},
        "flags": "; ".join(f"{n}: {' '.join(a.flags)}" for n, a in answers if a.flags),
        "comment": comments_on(result.answers),
    }


def comments_on(answers: Iterable[Earned]) -> str:
    numbered = enumerate(answers, start=1)
    return "\n".join(f"Question {n}: {answer.comment}" for n, answer in numbered if answer.comment)
