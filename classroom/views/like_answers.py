"""The class's answers to a question, in groups that say the same."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from rapidfuzz import fuzz, process
from sqlalchemy import select

from classroom.marking.answer_kinds import AnswerKind, Rightness
from classroom.marking.markbook import Markbook, Work
from classroom.scales import Scale
from classroom.storage.database import reading
from classroom.storage.ownership import own_assignment
from classroom.storage.tables import DraftRow
from scoring.points.splitting import key_points_of

_WRONG, _RIGHT = 2.0, 4.5  # a teacher's mark, on 1–6
_FEWEST_FOR_A_LESSON, _COMPARED = 2, 30
_MOST_BUTTONS = 12
_NO_IDEA = re.compile(
    r"(?i)\W*(idk|dunno|no idea|n/?a|(i('m| am)? )?(do ?n.?t know|not sure|forg[eo]t))\W*"
)


@dataclass(frozen=True)
class ShownAnswer:
    work: Work
    text: str
    is_kept_apart: bool
    phrase: str  # its own words that name the group, if they do


@dataclass(frozen=True)
class AnswerGroup:
    kind: AnswerKind
    answers: list[ShownAnswer]

    @property
    def name(self) -> str:
        """As one of them wrote it."""
        namer = max(self.answers, key=lambda answer: answer.phrase)
        written = re.search(re.escape(namer.phrase), namer.text, re.IGNORECASE)
        return written[0] if written else namer.phrase

    @property
    def ids(self) -> list[int]:
        return [answer.work.id for answer in self.answers]

    @property
    def own_mark(self) -> str | None:
        """The one that the teacher has given to them all."""
        marks = {a.work.marks["overall"].value if _own_score(a) else None for a in self.answers}
        return marks.pop() if len(marks) == 1 else None

    @property
    def comments(self) -> list[str]:
        """Those that they all have."""
        each = [[c.text for c in a.work.edits.comments if not c.passage] for a in self.answers]
        return [text for text in each[0] if all(text in own for own in each)]


@dataclass(frozen=True)
class WrongIdea:
    name: str
    students: int
    example: str
    point: str  # the key point that it goes against, if it does


@dataclass(frozen=True)
class Grouping:
    groups: list[AnswerGroup]  # right answers first, and then the largest
    wrong_idea: WrongIdea | None
    points: list[str]
    pending: int  # answers that are being scored or sorted, and are in no group yet
    in_care: list[Work]


def answer_groups(book: Markbook) -> Grouping:
    query = select(
        DraftRow.id, DraftRow.text, DraftRow.topic, DraftRow.kept_apart, DraftRow.ungrouped
    )
    with reading() as session:
        stored = {
            row.id: row
            for row in session.execute(query.filter_by(assignment_id=book.assignment.id))
        }
    members: dict[tuple[AnswerKind, str | int], list[ShownAnswer]] = defaultdict(list)
    pending = 0
    for work in book.latest:
        if work.needs_care or not (row := stored.get(work.id)):
            continue
        if work.waiting or row.ungrouped or work.model is None:
            pending += 1
            continue
        kind = AnswerKind.of(work.edits.overrule(work.model))
        topic, _, phrase = ("0" if kind.rightness == "blank" else row.topic or "").partition(" ")
        shown = ShownAnswer(work, row.text, row.kept_apart, phrase)
        members[kind, work.id if row.kept_apart or not topic else topic].append(shown)
    groups = [
        AnswerGroup(kind, sorted(answers, key=lambda a: a.text.casefold()))
        for (kind, _), answers in members.items()
    ]
    groups.sort(key=_place)
    points = [point.text for point in key_points_of(book.assignment.task)]
    in_care = [work for work in book.latest if work.needs_care]
    return Grouping(groups, _commonest_wrong_idea(groups, points), points, pending, in_care)


def still_sorting(teacher: int, assignment_id: int) -> bool:
    query = select(DraftRow.id).where(DraftRow.waiting | DraftRow.ungrouped).limit(1)
    with reading() as session:
        mine = own_assignment(session, teacher, assignment_id).id
        return session.scalar(query.filter_by(assignment_id=mine)) is not None


def quick_marks(scale: Scale) -> list[str]:
    """The few that get a button each, from the lowest."""
    if scale.bounds is None:
        return scale.letters[::-1][:_MOST_BUTTONS]
    low, high = scale.bounds
    if high - low >= _MOST_BUTTONS:
        return [scale.show(score).value for score in range(1, 7)]
    step = 0.5 if high <= 3 else 1
    steps = [low + step * number for number in range(int((high - low) / step) + 1)]
    return [f"{mark:g}" for mark in dict.fromkeys([*steps, high])]


def _place(group: AnswerGroup) -> tuple[int, int, int]:
    """By what the model made of it, so that no group moves away as it is marked."""
    kinds = (AnswerKind.of(a.work.model) for a in group.answers if a.work.model)
    first = min(get_args(Rightness).index(kind.rightness) for kind in kinds)
    return first, -len(group.answers), min(group.ids)


def _own_score(answer: ShownAnswer) -> float | None:
    is_own = "overall" in answer.work.edits.marks and "overall" in answer.work.marks
    return answer.work.marks["overall"].score if is_own else None


def _is_wrong(answer: ShownAnswer, kind: AnswerKind) -> bool:
    """The teacher's mark stands over the model's judgement."""
    own = _own_score(answer)
    if kind.rightness == "wrong":
        return own is None or own < _RIGHT
    if kind.rightness == "blank" or _NO_IDEA.fullmatch(answer.text):
        return False
    return kind.rightness == "misses" if own is None else own <= _WRONG


def _commonest_wrong_idea(groups: Sequence[AnswerGroup], points: Sequence[str]) -> WrongIdea | None:
    """Answers that contradict one key point share an idea, and so do those of one wrong group."""
    holders: dict[int | tuple[int], list[tuple[AnswerGroup, str]]] = defaultdict(list)
    for place, group in enumerate(groups):
        wrong = [(group, a.text) for a in group.answers if _is_wrong(a, group.kind)]
        for idea in group.kind.contradicted or [(place,)]:
            holders[idea] += wrong
    idea, held = max(holders.items(), key=lambda item: len(item[1]), default=(0, []))
    if len(held) < _FEWEST_FOR_A_LESSON:
        return None
    largest = Counter(id(group) for group, _ in held).most_common(1)[0][0]
    group = next(group for group, _ in held if id(group) == largest)
    texts = [text for holder, text in held if holder is group][:_COMPARED]
    starts = [text[:500] for text in texts]
    typical = texts[process.cdist(starts, starts, scorer=fuzz.token_set_ratio).sum(axis=1).argmax()]
    point = points[idea - 1] if isinstance(idea, int) and idea <= len(points) else ""
    return WrongIdea(group.name, len(held), typical, point)
