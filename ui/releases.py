"""Updating or taking back what was released: of one assignment, or of every question of a quiz."""

from collections.abc import Sequence
from functools import partial

from classroom.marking import release
from classroom.marking.markbook import Markbook
from ui import access, actions, markup


def offer_update(books: Sequence[Markbook]) -> None:
    outdated = {book.assignment.id: ids for book in books if (ids := release.outdated(book))}
    if not outdated:
        return

    def update() -> None:
        if held := sum(release.refresh(access.teacher(), *each) for each in outdated.items()):
            markup.flash(
                f"Took back {markup.count(held, noun)} with a new flag or a doubtful fact, for you "
                "to check and release again."
            )

    noun = "released answer" if books[0].assignment.quiz else "released essay"
    markup.notice(
        f"{markup.count(sum(map(len, outdated.values())), noun)} would score differently with "
        "today’s marks, settings and model. Released scores stay as they are unless you "
        "update them."
    )
    actions.button("Update released scores", ("refresh", actions.digest(outdated)), update)


def offer_take_back(books: Sequence[Markbook]) -> None:
    released = [work for book in books for work in book.every if work.release]
    if not released:
        return
    ids, students = [work.id for work in released], {work.pupil.id for work in released}
    about = ("take-back", actions.digest(ids))
    warning = (
        f"{markup.count(len(students), 'student')} will no longer see their feedback on "
        f"“{books[0].assignment.whole_title}”. Your marks and comments are kept. When you release "
        "again, their work gets today’s scores."
    )

    def take_back() -> None:
        release.take_back(access.teacher(), ids)

    ask = partial(
        actions.confirm, "Take all back?", warning, "Yes, take them back", about, take_back
    )
    actions.button("Take all back", about, ask)
