"""The teacher's word on a key point. On a short answer, the mark follows from it."""

from classroom.marking.measures import key_points_in
from classroom.scales import Mark
from classroom.storage.database import writing
from classroom.storage.ownership import own_draft
from classroom.storage.records import Edits, Rubric
from classroom.storage.tables import AssignmentRow
from scoring.feedback import Assessment, Task
from scoring.points.splitting import key_points_of
from scoring.points.tally import JudgedPoint
from scoring.traits.from_points import is_scored_by_points, short_content

_CREDIT = {"made": 1.0, "unsure": 0.5}


def decide_point(teacher: int, draft_id: int, text: str, made: bool | None) -> None:
    """None gives the point back to the model. A mark that the teacher typed stays as it is."""
    with writing() as session:
        draft = own_draft(session, teacher, draft_id)
        row = session.get_one(AssignmentRow, draft.assignment_id)
        before = draft.edits or Edits()
        after, rubric = before.with_verdict(text, made), (draft.release or row).rubric
        if found := draft.release.scores if draft.release else draft.brief:
            was, now = (_mark_from(edits, found, row.task, rubric) for edits in (before, after))
            if before.marks.get("overall") in (None, was):
                after = after.with_marks({"overall": now})
        draft.edits = after


def _mark_from(edits: Edits, found: Assessment, task: Task, rubric: Rubric) -> Mark | None:
    """A rubric has a row of its own for the key points, which a mark would override."""
    points = {point.text: point for point in key_points_of(task)}
    ideas = key_points_in(edits.overrule(found))
    if rubric.scheme or not edits.has_word_on_points(found):
        return None
    if any(idea.text not in points for idea in ideas):  # released under other key points
        return None
    judged = [JudgedPoint(points[i.text], i, _CREDIT.get(i.status, 0.0)) for i in ideas]
    if not is_scored_by_points(judged, task):
        return None
    return rubric.scale.show(short_content(judged).score)
