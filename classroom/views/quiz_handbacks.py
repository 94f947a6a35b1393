"""A student's answers to a quiz as one hand-back, with each question's feedback in the margin."""

from collections.abc import Collection, Iterator, Sequence

from classroom.exporting.contents import Handback, ShownScore
from classroom.marking.markbook import Markbook
from classroom.views.handbacks import released_handbacks
from classroom.views.totals import TotalRow, is_blank, released_totals, total_rows
from scoring.feedback import Note, SetAside

_BREAK = "\n\n"  # a single one before a small letter would be taken for a wrapped line


def quiz_handbacks(books: Sequence[Markbook], drafts: Collection[int]) -> list[Handback]:
    """One for each student who wrote any of these released drafts. No other answer is shown."""
    shown = []
    for book in books:
        works = [work for work in book.released if work.id in drafts]
        pages = released_handbacks(book, works)
        shown.append({work.pupil.id: page for work, page in zip(works, pages, strict=True)})
    totals = released_totals(books) if books[0].assignment.policy.show_scores else {}
    handbacks = []
    for row in total_rows(books):
        pages_of = [question.get(row.pupil.id) for question in shown]
        if first := next(filter(None, pages_of), None):
            total = totals.get(row.pupil.id)
            value = f"{total.points:g} of {total.out_of:g}" if total else ""
            scores = (ShownScore(label="Total", value=value),) * bool(value)
            handbacks.append(_joined(books, row, pages_of, first, scores))
    return handbacks


def _joined(
    books: Sequence[Markbook],
    row: TotalRow,
    pages: Sequence[Handback | None],
    first: Handback,
    scores: tuple[ShownScore, ...],
) -> Handback:
    text, questions, notes = "", list[SetAside](), list[Note]()
    for number, (book, work, page) in enumerate(zip(books, row.works, pages, strict=True), 1):
        start = len(text)
        text += f"{number}. {' '.join(book.assignment.task.prompt.split())}"
        if page and page.scores:
            text += f" ({page.scores[0].value})"
        answered = len(text) + len(_BREAK)
        if page and page.text.strip():
            questions.append(SetAside(start=start, end=len(text), kind="heading"))
            text += _BREAK + page.text.rstrip()
        else:
            text += _BREAK + ("(No answer.)" if is_blank(work) else "(Not back yet.)")
            questions.append(SetAside(start=start, end=len(text), kind="heading"))
        if page:
            notes += [Note(start=answered, end=len(text), message=m) for m in _remarks(page)]
            notes += [
                Note(start=answered + note.start, end=answered + note.end, message=note.message)
                for note in page.passage_comments
            ]
        text += _BREAK
    return Handback(
        student=first.student,
        detail=first.detail,
        language=first.language,
        title=books[0].assignment.whole_title,
        prompt="",
        text=text.rstrip(),
        set_aside=tuple(questions),
        passage_comments=tuple(notes),
        scores=scores,
        is_quiz=True,
    )


def _remarks(page: Handback) -> Iterator[str]:
    yield from page.essay_comments
    yield from page.work_on[:1] or page.went_well
    if page.why_unscored and page.text.strip():
        yield page.why_unscored
