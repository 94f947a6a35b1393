"""One essay's rubric on Review. rubric_grid.js hears the clicks and keys."""

from functools import partial
from typing import Any

from classroom.marking import criteria, review
from classroom.marking.markbook import Work
from classroom.views.rubrics import GridRow, grid_rows, lightens_language, total_of
from scoring.feedback import Feedback, Span
from ui import access, actions, choices, markup


def draw(work: Work, feedback: Feedback | None) -> list[Span]:
    """Returns the passages behind the row that the teacher has chosen."""
    rows = grid_rows(work, feedback)
    chosen = choices.singled_out("criterion", work.id)
    row = next((row for row in rows if row.criterion.name == chosen), rows[0])

    def answer(sent: dict[str, Any]) -> None:
        choices.single_out("criterion", work.id, sent["row"])
        if sent["levels"]:
            criteria.set_levels(access.teacher(), work.id, sent["levels"])

    key = actions.key_for(("rubric-grid", work.id))
    html = markup.render(
        "rubric_grid", work, rows, row, total_of(work), lightens_language(work.rubric)
    )
    given = {each.criterion.name: each.marked.level if each.is_own else None for each in rows}
    markup.component("rubric_grid")(
        key=key,
        data={"html": html, "given": given, "row": row.criterion.name},
        on_change_change=actions.listener(key, "change", answer),
    )
    if any(level.least is not None for level in row.criterion.levels):
        _exact_points(work, row)
    if own := work.edits.marks.get("overall"):
        markup.notice(
            f"Your overall mark, {work.marks['overall'].long}, counts in place of the total."
        )

        def clear() -> None:
            give = partial(review.set_marks, access.teacher(), work.id)
            give({"overall": None})
            actions.offer_undo(
                f"Cleared your mark for {work.pupil.name}.", partial(give, {"overall": own})
            )

        actions.button("Use the rubric’s total", ("use-total", work.id), clear)
    return row.passages if chosen else []


def _exact_points(work: Work, row: GridRow) -> None:
    name = row.criterion.name

    def save(typed: str, _: str) -> None:
        if typed:
            criteria.set_points(access.teacher(), work.id, name, typed)
        else:
            criteria.set_levels(access.teacher(), work.id, {name: None})

    actions.text(
        "Exact points for this row",
        ("draft", work.id, "points", actions.digest(name)),
        f"{row.marked.points:g}" if row.is_own else "",
        save,
        width=175,
        autocomplete="off",
    )
