"""The review queue, and the teacher's changes to a draft."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from sqlalchemy import Text, select, type_coerce

from classroom.errors import RefusedError
from classroom.marking.markbook import Markbook, Work
from classroom.marking.work import CARE, contradicted
from classroom.scales import Mark
from classroom.storage.database import erasing, reading, writing
from classroom.storage.ownership import own_draft
from classroom.storage.records import Aspect, Comment, Edits
from classroom.storage.tables import AssignedRow, AssignmentRow, DraftRow, StudentRow
from scoring.feedback import Category, Span
from scoring.traits.calibration import essays_to_mark
from scoring.traits.overall import margin_of

MARKS_WANTED = 5
_RECENT_DRAFTS, _LONGEST_COMMENT = 500, 5_000
# As `Work.needs_care`, but without unpacking the scores of every essay that a teacher has.
_NEEDS_CARE = ~DraftRow.care_cleared & (
    DraftRow.brief.is_not(None)
    & type_coerce(DraftRow.brief, Text).contains(f'"{CARE}"', autoescape=True)
)


def review_queue(book: Markbook) -> list[Work]:
    """Every draft that needs care, then each student's newest. Marking never reshuffles it.

    Among the newest, the flagged come first, then those that may be wrong or off the topic, then
    those with a wide range.
    """

    def place(work: Work) -> tuple[bool, bool, bool, float]:
        overall = work.model.overall if work.model else None
        doubt = round(margin_of(overall), 1) if overall else 0.0
        is_in_doubt = work.uncertain or bool(contradicted(work.scores))
        return work.scores is None, not work.flags, not is_in_doubt, -doubt

    return book.in_need_of_care + sorted((w for w in book.latest if not w.needs_care), key=place)


def first_to_read(queue: list[Work]) -> Work:
    return next((work for work in queue if not work.checked), queue[0])


def care_elsewhere(teacher: int, book: Markbook | None) -> list[tuple[int, int, str]]:
    """Unchecked drafts that need care in other assignments and classes than the open ones.

    Each is a draft's id, with its assignment's id and title.
    """
    query = select(DraftRow.id, AssignmentRow.id, AssignmentRow.title).join_from(
        DraftRow, AssignmentRow
    )
    query = query.filter_by(teacher_id=teacher).join(AssignedRow)
    query = query.join(StudentRow, StudentRow.id == DraftRow.student_id)
    query = query.where(StudentRow.class_id == AssignedRow.class_id, ~DraftRow.checked, _NEEDS_CARE)
    here = {work.id for work in book.every} if book else set()
    with reading() as session:
        found = session.execute(query.order_by(DraftRow.id))
        return [
            (draft, assignment, title) for draft, assignment, title in found if draft not in here
        ]


def including(queue: list[Work], work: Work) -> list[Work]:
    """An earlier draft that is open takes a place just before the student's newest."""
    if any(other.id == work.id for other in queue):
        return queue
    place = max(index for index, other in enumerate(queue) if other.pupil == work.pupil)
    return [*queue[:place], work, *queue[place:]]


def worth_marking(book: Markbook) -> list[Work]:
    """The essays whose marks would show the teacher's standard soonest."""
    if book.marked >= MARKS_WANTED or not book.follows_marks:
        return []
    scored = [
        (work, work.model.overall)
        for work in book.latest
        if work.model and work.model.overall and not work.flags
    ]
    chosen = essays_to_mark([overall for _, overall in scored], MARKS_WANTED)
    works = [scored[place][0] for place in chosen]
    return [work for work in works if "overall" not in work.edits.marks and not work.edits.levels]


def read_text(teacher: int, draft_id: int) -> str:
    with reading() as session:
        return own_draft(session, teacher, draft_id).text


def care_passages(teacher: int, draft_id: int) -> list[Span]:
    """From the latest screening, which may be newer than what was released."""
    with reading() as session:
        feedback = own_draft(session, teacher, draft_id).feedback
        return list(feedback.care_passages) if feedback else []


def set_opened(teacher: int, draft_id: int) -> None:
    with writing() as session:
        own_draft(session, teacher, draft_id).opened = True


def set_checked(teacher: int, draft_id: int) -> None:
    with writing() as session:
        draft = own_draft(session, teacher, draft_id)
        draft.checked = not draft.waiting


def set_marks(teacher: int, draft_id: int, marks: Mapping[Aspect, Mark | None]) -> None:
    """None gives that score back to the model."""
    _edit(teacher, draft_id, lambda edits: {"marks": edits.with_marks(marks).marks})
    if marks.get("overall"):
        set_checked(teacher, draft_id)


def set_verdict(teacher: int, draft_id: int, text: str, verdict: bool | None) -> None:
    """On the demand with this text. None gives it back to the model."""
    _edit(teacher, draft_id, lambda edits: {"verdicts": edits.with_verdict(text, verdict).verdicts})


def dismiss(
    teacher: int, draft_id: int, spans: Sequence[Span], kind: Category | None = None
) -> list[Span]:
    """Gives those that were not dismissed already.

    With a kind, pass its highlights too: a later model may call them something else.
    """
    places = [Span(start=span.start, end=span.end) for span in spans]
    before = _edit(
        teacher,
        draft_id,
        lambda edits: {
            "dismissed": tuple(dict.fromkeys([*edits.dismissed, *places])),
            "hidden_kinds": edits.hidden_kinds | ({kind} if kind else set()),
        },
    )
    return [place for place in places if place not in before.dismissed]


def undismiss(teacher: int, draft_id: int, places: Sequence[Span], kind: Category | None) -> None:
    _edit(
        teacher,
        draft_id,
        lambda edits: {
            "dismissed": [place for place in edits.dismissed if place not in places],
            "hidden_kinds": edits.hidden_kinds - {kind},
        },
    )


def restore_highlights(teacher: int, draft_id: int) -> None:
    _edit(teacher, draft_id, lambda _: {"dismissed": (), "hidden_kinds": frozenset()})


def add_comment(teacher: int, draft_id: int, text: str, passage: Span | None = None) -> None:
    if not text.strip():
        raise RefusedError("Write a comment, or choose one that you used before.")
    if passage and not 0 <= passage.start < passage.end <= len(read_text(teacher, draft_id)):
        raise RefusedError("Select a passage of the essay.")
    comment = Comment(text=short_enough(text), passage=passage)
    _edit(teacher, draft_id, lambda edits: {"comments": (*_without(edits, comment), comment)})


def remove_comment(teacher: int, draft_id: int, comment: Comment) -> None:
    _edit(teacher, draft_id, lambda edits: {"comments": _without(edits, comment)})


def used_comments(teacher: int) -> list[str]:
    """From every class and assignment, the most used first.

    What was said to a student in danger is never offered for a classmate.
    """
    query = select(DraftRow.edits).join(AssignmentRow).filter_by(teacher_id=teacher)
    query = query.where(DraftRow.edits.is_not(None), ~_NEEDS_CARE)
    query = query.order_by(-DraftRow.id).limit(_RECENT_DRAFTS)
    with reading() as session:
        uses = Counter(c.text for edits in session.scalars(query) if edits for c in edits.comments)
    return [text for text, _ in uses.most_common()]


def delete_draft(teacher: int, draft_id: int) -> None:
    with erasing() as session:
        session.delete(own_draft(session, teacher, draft_id))


def short_enough(text: str) -> str:
    if len(text) > _LONGEST_COMMENT:
        raise RefusedError(f"A comment can have up to {_LONGEST_COMMENT:,} characters.")
    return text.strip()


def _edit(teacher: int, draft_id: int, change: Callable[[Edits], dict[str, object]]) -> Edits:
    """Gives the edits as they stood before."""
    with writing() as session:
        draft = own_draft(session, teacher, draft_id)
        edits = draft.edits or Edits()
        draft.edits = edits.but(**change(edits))
        return edits


def _without(edits: Edits, comment: Comment) -> tuple[Comment, ...]:
    return tuple(other for other in edits.comments if other != comment)
