"""SemEval's three labels from an answer's key points, and how well they agree with its raters'."""

from collections.abc import Sequence
from statistics import fmean

from sklearn.metrics import f1_score

from scoring.feedback import Idea

MEASURES = (
    "Answers",
    "Macro F1 over correct, contradictory and incorrect",
    "Contradictory answers passed as right",
    "“Contradicted” is right, when shown to the student",
    "The same, counting any wrong answer as right to question",
    "Contradictory answers that the student is asked to check",
    "Answers with a point that is unsure",
)


def label_of(points: Sequence[Idea]) -> str:
    statuses = {point.status for point in points}
    if "contradicted" in statuses:
        return "contradictory"
    return "correct" if statuses == {"made"} else "incorrect"


def macro_f1(truth: Sequence[str], given: Sequence[str]) -> float:
    return float(f1_score(truth, given, average="macro"))


def agreement(truth: Sequence[str], answers: Sequence[Sequence[Idea]]) -> list[object]:
    """A figure for each of `MEASURES`."""
    rated = list(zip(truth, answers, strict=True))
    contradictory = [points for label, points in rated if label == "contradictory"]
    shown = [label for label, points in rated if any(point.is_to_check for point in points)]
    shares = (
        [label_of(points) == "correct" for points in contradictory],
        [label == "contradictory" for label in shown],
        [label != "correct" for label in shown],
        [any(point.is_to_check for point in points) for points in contradictory],
        [any(point.status == "unsure" for point in points) for points in answers],
    )
    return [
        len(truth),
        macro_f1(truth, [*map(label_of, answers)]),
        *(f"{fmean(share):.1%}" if share else "none" for share in shares),
    ]
