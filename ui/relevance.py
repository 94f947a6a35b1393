"""One essay's relevance, and the class's ideas and themes."""

import streamlit as st

from classroom.marking.markbook import Markbook, Work
from classroom.marking.point_verdicts import decide_point
from classroom.views import coverage
from scoring.feedback import Feedback, Span
from scoring.points.splitting import key_points_of
from ui import access, actions, choices, markup

_MOST_ROWS = 200


def draw(work: Work, feedback: Feedback | None) -> tuple[Span, ...]:
    """Returns the sentence that bears on the chosen idea."""
    if not (feedback and feedback.relevance):
        markup.show("plain", "This essay has not been compared with the prompt.", True)
        return ()
    found = feedback.relevance
    chosen = choices.singled_out("idea", work.id)

    def choose(choice: str) -> None:
        action, _, place = choice.partition("-")
        if action == "show":
            choices.single_out("idea", work.id, "" if place == chosen else place)
            return
        made = {"made": True, "unmade": False, "clear": None}[action]
        decide_point(access.teacher(), work.id, found.ideas[int(place)].text, made)

    panels = coverage.idea_panels(work.edits.overrule(feedback))
    about = (work.id, actions.digest([idea.text for idea in found.ideas]))
    actions.clickable("ideas", about, choose, panels, chosen, work.edits.verdicts)
    markup.show("relevance", found)
    places = (idea.evidence for index, idea in enumerate(found.ideas) if str(index) == chosen)
    return tuple(filter(None, places))


def draw_class(book: Markbook) -> None:
    grid = coverage.idea_grid(book)
    has_points = bool(key_points_of(book.assignment.task))
    st.header("Key points" if has_points else "The prompt’s ideas", anchor=False)
    if not has_points:
        markup.show("plain", "Add a model answer in Settings to follow its key points.", True)
    if len(grid.rows) > _MOST_ROWS:
        markup.notice(f"These are the first {_MOST_ROWS}. Choose one class to see all of it.")
    if grid.ideas:
        actions.clickable(
            "idea_grid", (book.assignment.id,), choices.review, book, grid, _MOST_ROWS
        )
    st.header("Themes", anchor=False)
    markup.show("themes", book, coverage.themes(book))
