"""Numbers an essay's highlights and comments, ready for the HTML and the PDF to draw."""

from collections.abc import Sequence

from classroom.exporting.contents import Handback
from classroom.exporting.runs import Run, cut_into_runs
from scoring.feedback import Category, Correction, Note, Value


class Fix(Value):
    number: int
    category: Category
    change: str
    reason: str


class NumberedComment(Value):
    label: str
    message: str


class MarkedRun(Value):
    text: str
    fix: Fix | None  # the highlight that covers it
    fix_numbers: tuple[int, ...]  # of the highlights that end here
    set_aside: bool
    commented: bool
    comment_labels: tuple[str, ...]


class MarkedParagraph(Value):
    runs: tuple[MarkedRun, ...]
    comments: tuple[NumberedComment, ...]  # those that end in it


class MarkedEssay(Value):
    paragraphs: tuple[MarkedParagraph, ...]
    fixes: tuple[Fix, ...]


def describe_change(text: str, correction: Correction) -> str:
    """Such as: Change “their” to “there”."""
    old, new = text[correction.start : correction.end], correction.replacement
    if new is None:
        return f"Look again at {_quoted(old)}" if old else "Something is missing here"
    if not old:
        return f"Add {_quoted(new)}"
    if old.split() == new.split():
        return "Fix the spacing"
    return f"Change {_quoted(old)} to {_quoted(new)}" if new else f"Remove {_quoted(old)}"


def _quoted(words: str) -> str:
    names = {"": "a space", ",": "a comma", ".": "a period", "?": "a question mark"}
    words = " ".join(words.split())
    return names.get(words, f"“{words}”")


def mark_up(handback: Handback, highlights: Sequence[Correction]) -> MarkedEssay:
    text = handback.text
    highlights = sorted(highlights, key=lambda span: (span.start, span.end))
    notes = sorted(
        (_to_word_end(text, note) for note in handback.passage_comments), key=lambda span: span.end
    )
    lessons = {e.correction: lesson for lesson in handback.lessons for e in lesson.exercises}

    def fix(index: int, slip: Correction) -> Fix:
        if taught := lessons.get(slip):  # which gives no answer away
            number, change, reason = taught.number, taught.name, taught.rule
        else:
            number, change, reason = index + 1, describe_change(text, slip), slip.message
        return Fix(number=number, category=slip.category, change=change, reason=reason)

    fixes = {index: fix(index, slip) for index, slip in enumerate(highlights)}
    comments = {
        len(fixes) + index: NumberedComment(label=_letter(index), message=note.message)
        for index, note in enumerate(notes)
    }

    def marked(run: Run) -> MarkedRun:
        return MarkedRun(
            text=run.text,
            fix=next((fixes[index] for index in run.covering if index in fixes), None),
            fix_numbers=tuple(fixes[index].number for index in run.ending if index in fixes),
            set_aside=any(index >= len(fixes) + len(comments) for index in run.covering),
            commented=any(index in comments for index in run.covering),
            comment_labels=tuple(comments[i].label for i in run.ending if i in comments),
        )

    paragraphs = tuple(
        MarkedParagraph(
            runs=tuple(map(marked, paragraph.runs)),
            comments=tuple(
                comments[i] for run in paragraph.runs for i in run.ending if i in comments
            ),
        )
        for paragraph in cut_into_runs(text, [*highlights, *notes, *handback.set_aside])
    )
    return MarkedEssay(paragraphs=paragraphs, fixes=tuple(fixes.values()))


def _to_word_end(text: str, note: Note) -> Note:
    """A selection made with a mouse often stops inside a word, which its label would split."""
    end = len(text[: note.end].rstrip())
    while text[end : end + 1].strip():
        end += 1
    return note.model_copy(update={"end": max(end, note.start)})


def _letter(index: int) -> str:
    lap, place = divmod(index, 26)
    return chr(ord("A") + place) * (lap + 1)
