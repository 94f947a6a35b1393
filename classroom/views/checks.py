"""Whether an essay did what was asked, and whether it says something false."""

from classroom.exporting.contents import OutlineLine
from classroom.marking.measures import key_points_in
from classroom.storage.records import Edits
from classroom.views.coverage import quote
from scoring.feedback import Feedback

_FAR_APART = 1.0  # on 1–6


def points_in_brief(feedback: Feedback, edits: Edits) -> str:
    """A count names no answer. It is given only if it is sure, and fits the teacher's own mark."""
    own, drafted = edits.marks.get("overall"), feedback.overall
    if own and drafted and abs(own.score - drafted.score) > _FAR_APART:
        return ""
    points = [point for point in key_points_in(feedback) if point.is_needed and point.share]
    is_sure = all(p.status in ("made", "missing") or p.is_to_check for p in points)
    if not points or not is_sure:
        return ""
    made = sum(point.status == "made" for point in points)
    if len(points) == 1:
        return "You made the key point." if made else "The key point is not there yet."
    return f"You made {made} of the {len(points)} key points."


def checklist_lines(feedback: Feedback, edits: Edits) -> tuple[OutlineLine, ...]:
    """For the student, who is asked to check for themselves what the model could not.

    An item that the teacher overruled has no proof, since its passages showed the opposite.
    """
    notes = {True: "Done", False: "Not yet", None: "Check it yourself"}
    return tuple(
        OutlineLine(
            label=item.demand,
            note=notes[item.met],
            quote=quote(feedback.text, item.spans[0])
            if item.met and item.spans and item.demand not in edits.verdicts
            else "",
        )
        for item in feedback.checklist
    )
