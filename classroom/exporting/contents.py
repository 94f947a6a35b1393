"""What goes into the files that teachers and students take away."""

from typing import Literal

from pydantic import Field

from classroom.exporting.lessons import Lesson
from classroom.importing.uploads import Student
from classroom.schemes import MarkedRow
from scoring.advice.patterns import Pattern, group_errors
from scoring.feedback import Correction, Element, Feedback, Note, SetAside, Trait, Value, Wandering


class Result(Student):
    """One row of results. The scores are the final ones on 1–6, after the teacher's changes."""

    feedback: Feedback | None = None  # None if the essay is not scored yet, or not handed in
    overall: float | None = None
    traits: dict[Trait, float] = Field(default_factory=dict)
    grade: str = ""  # the overall score on the teacher's scale, such as "B+"
    trait_grades: dict[Trait, str] = Field(default_factory=dict)  # likewise, unless that is 1–6
    rubric: tuple[MarkedRow, ...] = ()
    total: float | None = None  # of the rubric, where that is not simply the sum of its rows
    class_name: str = ""
    comment: str = ""


class Grade(Student):
    """`points` is written where the gradebook's maximum is `out_of`, else `percent` of its own."""

    points: float  # for a scale of letters or percent: the percent, out of 100
    out_of: float
    percent: float  # from the teacher's table, never points ÷ out_of
    comment: str = ""


Outcome = Literal["written", "replaced", "kept", "same", "locked", "ungraded"]


class GradebookLine(Value):
    """What becomes of one student's row in a gradebook."""

    number: int
    listed: str  # the student, as the sheet has them
    student: int | None  # the key of the student who is paired with it
    before: str
    grade: str  # on the column's own maximum; blank if there is none to give
    outcome: Outcome


class FilledGradebook(Value):
    file_name: str
    data: bytes
    column: str  # the header that was filled
    lines: tuple[GradebookLine, ...]
    unmatched: tuple[int, ...]  # the keys of students with a grade and no sure row
    as_points: bool  # whether a mark such as 4 of 6 went in as it is, and not as its percent

    @property
    def filled(self) -> int:
        return sum(line.outcome in ("written", "replaced") for line in self.lines)


class ShownScore(Value):
    label: str  # "Overall", "Organization"
    value: str  # "4 of 6", "B+"


class RubricLine(Value):
    criterion: str
    level: str  # empty where the points say it all
    points: str = ""  # "3 of 4"
    words: str = ""  # the level's descriptor


class OutlineLine(Value):
    label: str  # "Claim"
    quote: str = ""  # empty for a part that is missing
    note: str = ""
    quality: str = ""  # of a part of an argument


class EarlierComment(Value):
    """The teacher's words on an earlier draft."""

    draft: int
    text: str
    quote: str = ""


class Handback(Value):
    """Everything that one student may see, and nothing else."""

    student: str
    title: str
    prompt: str
    text: str
    highlights: tuple[Correction, ...] = ()
    passage_comments: tuple[Note, ...] = ()
    essay_comments: tuple[str, ...] = ()
    went_well: tuple[str, ...] = ()
    work_on: tuple[str, ...] = ()
    step_passages: tuple[Note, ...] = ()  # where in the text the steps point
    last_steps: tuple[str, ...] = ()  # how this draft met the steps given for the one before
    elements: tuple[Element, ...] = ()
    outline: tuple[OutlineLine, ...] = ()
    ideas: tuple[OutlineLine, ...] = ()  # with the model answer's words only if they are shared
    wandering: tuple[Wandering, ...] = ()
    scores: tuple[ShownScore, ...] = ()  # the overall first; empty if scores are hidden
    rubric: tuple[RubricLine, ...] = ()  # likewise
    language: str = "en"  # of the essay
    detail: str = ""  # what tells this student from another of the same name
    set_aside: tuple[SetAside, ...] = ()
    earlier_comments: tuple[EarlierComment, ...] = ()
    why_unscored: str = ""
    checklist: tuple[OutlineLine, ...] = ()
    # A brief one marks only its lessons' slips, and keeps all but the essay to one printed page.
    is_brief: bool = False
    lessons: tuple[Lesson, ...] = ()
    hints_first: bool = False
    argument_in_brief: str = ""
    points_in_brief: str = ""
    learners_note: str = ""
    is_quiz: bool = False  # its text is several answers, under questions that are set aside

    @property
    def marked(self) -> list[Correction]:
        """The highlights that are drawn."""
        taught = [each.correction for lesson in self.lessons for each in lesson.exercises]
        return taught if self.is_brief else list(self.highlights)

    @property
    def not_all_marked(self) -> str:
        """A student must not think that the rest is right."""
        note = "Only some mistakes are marked, so that you can learn a few things at a time."
        return note if len(self.marked) < len(self.highlights) else ""

    @property
    def patterns(self) -> list[Pattern]:
        return group_errors(self.highlights)


class Slip(Value):
    student: str
    link: str
    code: str
