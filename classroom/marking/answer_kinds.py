"""What the key points say of one answer. Two answers that differ in this never share a group."""

from dataclasses import dataclass
from typing import Literal, Self

from classroom.storage.database import writing
from classroom.storage.ownership import own_draft
from scoring.feedback import Assessment, IdeaStatus, Task
from scoring.points.splitting import key_points_of
from scoring.task.understanding import understand

# In the order that they are shown.
Rightness = Literal["right", "partly", "wrong", "unsure", "misses", "unjudged", "blank"]


@dataclass(frozen=True)
class AnswerKind:
    rightness: Rightness
    made: tuple[int, ...] = ()  # the key points' numbers, from 1
    contradicted: tuple[int, ...] = ()

    @classmethod
    def of(cls, scores: Assessment) -> Self:
        if "empty" in scores.flags:
            return cls("blank")
        ideas = scores.relevance.ideas if scores.relevance else ()
        points = [idea for idea in ideas if idea.origin == "answer" and idea.judged_by]

        def those(status: IdeaStatus) -> tuple[int, ...]:
            return tuple(n for n, point in enumerate(points, start=1) if point.status == status)

        made, contradicted = those("made"), those("contradicted")
        if contradicted:
            return cls("wrong", made, contradicted)
        if made:
            is_whole = all(point.status == "made" or not point.is_needed for point in points)
            return cls("right" if is_whole else "partly", made)
        return cls("unsure" if those("unsure") else "misses" if points else "unjudged")


def is_grouped(task: Task, *, in_quiz: bool) -> bool:
    """Essays say too many things for one mark to fit several."""
    return in_quiz or understand(task).is_short


def lacks_a_key(task: Task) -> bool:
    """A short question with nothing to tell a right answer from a wrong one."""
    asked = understand(task)
    return asked.is_short and not (asked.is_opinion or task.source or key_points_of(task))


def keep_apart(teacher: int, draft_id: int, *, apart: bool) -> None:
    """Takes an answer out of its group, or puts it back. It outlasts any new sorting."""
    with writing() as session:
        own_draft(session, teacher, draft_id).kept_apart = apart
