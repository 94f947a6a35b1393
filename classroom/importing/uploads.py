"""What comes out of a teacher's files."""

from classroom.importing.limits import MAX_ESSAYS
from scoring.feedback import Value


class UnreadableFileError(ValueError):
    """Its message is one sentence that names the file and the cause, fit to show a teacher."""


class TooManyEssaysError(UnreadableFileError):
    """Stops the whole upload, where another error costs only its own file."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} goes past the limit of {MAX_ESSAYS:,} essays at a time, so split the upload."
        )


class Student(Value):
    """Whatever a file says about who somebody is. Any part may be blank."""

    name: str = ""
    student_id: str = ""
    email: str = ""
    canvas_id: str = ""
    moodle_id: str = ""  # the participant number, which Moodle changes with each assignment


class Submission(Student):
    """The name is never blank: it falls back to the email, the id or the row number."""

    text: str
    origin: str  # the file's name
    path: str = ""  # that name with its folders, if it lay in a zip
    row: int | None = None  # in its sheet, as a spreadsheet numbers it
    mark: str = ""  # the teacher's own mark, as typed
    named: bool = True  # False if the name is only a row number or a file's, and is nobody's
    is_in_doubt: bool = False  # the name is a guess, so the teacher is asked
    clues: tuple[str, ...] = ()  # where else a name may be: the path's parts, the heading's lines
    answers: tuple[str, ...] = ()  # to each of `Columns.questions`; the text is them all


class Columns(Value):
    """Which header holds what. None means no column, and a field that is not passed is guessed."""

    essay: str | None = None  # several are joined as "Introduction + Body"
    name: str | None = None
    first_name: str | None = None
    last_name: str | None = None
    student_id: str | None = None
    email: str | None = None
    mark: str | None = None
    questions: tuple[str, ...] = ()  # in place of one essay, the columns of a quiz's answers


class Question(Value):
    """A column of answers, and whatever its sheet says of them."""

    header: str = ""
    prompt: str = ""
    model_answer: str = ""
    points: float | None = None
    is_written: bool = True  # False for a column of choices, or one that may be no question


class ClassSet(Value):
    """The last fields describe the first sheet, and are empty if there was none."""

    essays: tuple[Submission, ...] = ()
    problems: tuple[str, ...] = ()  # one sentence for each thing that was left out
    suggested_prompt: str = ""
    headers: tuple[str, ...] = ()  # distinct and never blank
    columns: Columns | None = None
    essay_choices: tuple[str, ...] = ()  # if several columns hold essays: ask the teacher which
    questions: tuple[Question, ...] = ()  # those that were chosen, or else all that could be
    is_quiz: bool = False  # it looks more like several questions than like one essay

    @property
    def has_answers(self) -> bool:
        """Whether it was read as a quiz."""
        return bool(self.columns and self.columns.questions)

    @property
    def doubts(self) -> tuple[str, ...]:
        """For where nobody can be asked. A file that names no one is listed by its own name."""
        return tuple(
            f"Row {essay.row} of {essay.origin} is another answer from somebody called "
            f"{essay.name}, so delete the earlier row if they are one student."
            if essay.row
            else f"{essay.path} does not say clearly whose it is and is listed as "
            f"“{essay.name}”, so name the file after its student if that is wrong."
            for essay in self.essays
            if essay.is_in_doubt
        )
