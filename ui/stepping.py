"""Moves through the review queue. Each button holds the essays that it was drawn between."""

from collections.abc import Callable
from functools import partial

from classroom.errors import RefusedError
from classroom.marking import review
from classroom.marking.markbook import Markbook, Work
from ui import access, actions, choices, markup


def once_saved(work: Work, do: Callable[..., object]) -> Callable[..., None]:
    """For an action that would otherwise leave refused typing behind, unnoticed."""

    def careful(*values: object) -> None:
        if actions.unsaved("draft", work.id):
            raise RefusedError(
                f"What you typed for {work.pupil.name} is not saved. Correct it or clear it first."
            )
        do(*values)

    return careful


def draw(book: Markbook, queue: list[Work], work: Work) -> None:
    queue = review.including(queue, work)
    place = [other.id for other in queue].index(work.id)
    onward = queue[place + 1 :] + queue[:place]
    unchecked = next((other for other in onward if not other.checked), None)
    labels = {
        other.id: f"{number} of {len(queue)}: {book.label_draft(other)}"
        + (" ⚑" if other.needs_eye or other.needs_care else " ✓" if other.checked else "")
        for number, other in enumerate(queue, 1)
    }
    turn_to = once_saved(work, partial(choices.choose, "draft"))

    def step(label: str, to: Work) -> None:
        do = partial(turn_to, to.id)
        actions.button(label, (label, work.id), do, repeats=True, shortcut=label[0])

    def check() -> None:
        review.set_checked(access.teacher(), work.id)
        if unchecked:
            turn_to(unchecked.id)
        elif later := _later_questions(book):
            markup.flash(f"You have checked every answer to question {book.assignment.number}.")
            choices.choose("assignment", later[0])
        else:
            markup.flash("You have checked every essay.")
            choices.go("hand_back")

    step("Previous", queue[place - 1])
    actions.select(
        "Essay", ("essay-list",), labels, work.id, turn_to, label_visibility="collapsed", width=205
    )
    step("Next", queue[(place + 1) % len(queue)])
    actions.button(
        "Checked, next",
        ("check", work.id),
        once_saved(work, check),
        shortcut="D",
        type="primary",
        disabled=work.waiting,
    )


def _later_questions(book: Markbook) -> list[int]:
    quiz = book.assignment.quiz
    return list(quiz.questions)[book.assignment.number :] if quiz else []


def draw_drafts(drafts: list[Work], work: Work) -> None:
    labels = {
        draft.id: f"Draft {draft.number}"
        + (f": {draft.marks['overall'].long}" if "overall" in draft.marks else "")
        + " ⚑" * draft.needs_care
        for draft in drafts
    }
    turn_to = once_saved(work, partial(choices.choose, "draft"))
    about = ("draft-list", work.pupil.id)
    actions.select(
        "Draft", about, labels, work.id, turn_to, label_visibility="collapsed", width=200
    )
