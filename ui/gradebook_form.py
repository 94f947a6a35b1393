"""Shows, row by row, what would be written into the teacher's gradebook, and takes their word."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from classroom.exporting.contents import FilledGradebook, GradebookLine, Outcome
from classroom.importing import UnreadableFileError
from classroom.marking.markbook import Markbook, open_markbook
from classroom.views import grades, totals
from classroom.web.downloads import hold_gradebook
from ui import access, actions, choices, markup

_OUTCOMES: dict[Outcome, str] = {
    "written": "Will be written",
    "replaced": "Will be replaced",
    "kept": "Kept as it is",
    "same": "There already",
    "locked": "Locked in Moodle",
    "ungraded": "Left as it is",
}
_NO_ROW, _PAIRS_A_PAGE = 0, 20
_EXCUSED = "ex"


@dataclass
class _Answers:
    """For one upload, on one assignment."""

    about: tuple[object, ...]
    column: str = ""
    pairs: dict[int, int] = field(default_factory=dict)
    replace: dict[str, set[int]] = field(default_factory=dict)  # by column


def draw(book: Markbook) -> None:
    st.header("3. Fill your gradebook", anchor=False)
    sheet = st.file_uploader(
        "The CSV that you downloaded from the Canvas gradebook, or Moodle’s grading worksheet",
        type=("csv", "tsv", "txt"),
        key=f"gradebook-{book.assignment.id}",
    )
    if sheet is None:
        return
    from classroom.exporting.gradebook import Instructions, assignment_columns, fill_gradebook

    given = totals.gradebook_grades(access.teacher(), book)
    if not given:
        markup.notice("Only released grades go into a gradebook. Release some first.", "warning")
        return
    about = ("gradebook", sheet.file_id)
    answers = st.session_state.setdefault(actions.key_for(about), _Answers(about))
    everyone = open_markbook(access.teacher(), book.assignment.id)
    try:
        if columns := assignment_columns(sheet.name, sheet.getvalue()):
            options = {"": "The one with this assignment’s title, or a new one"}
            options |= {column: column for column in columns}
            save = partial(setattr, answers, "column")
            actions.select("Column to fill", (*about, "column"), options, answers.column, save)
        filled = fill_gradebook(
            sheet.name,
            sheet.getvalue(),
            given,
            title=book.assignment.whole_title,
            others=grades.without_grades(everyone, given),
            told=Instructions(
                column=answers.column or None,
                pairs=answers.pairs,
                replace=answers.replace.setdefault(answers.column, set()),
            ),
        )
    except UnreadableFileError as error:
        markup.notice(str(error), "problem")
        return
    names = {pupil.id: everyone.label(pupil) for pupil in book.pupils}
    markup.show("gradebook_lines", filled, names, _OUTCOMES)
    with st.container(key="gradebook-questions"):
        _ask_about_filled_cells(filled, answers)
        _ask_for_pairs(filled, answers, names)
    with st.container(key="gradebook-notes"):
        _notes(book, filled)
    st.link_button(
        "Download the filled sheet", hold_gradebook(access.teacher(), filled), type="primary"
    )


def _ask_about_filled_cells(filled: FilledGradebook, answers: _Answers) -> None:
    lines = [line for line in filled.lines if line.outcome in ("kept", "replaced")]
    if not lines:
        return
    chosen, about = answers.replace[answers.column], (*answers.about, actions.digest(filled.column))
    markup.notice("A cell that is already filled is kept, unless you choose to replace it.")
    # Excusing a student is a decision, so it is never undone along with the rest.
    graded = {line.number for line in lines if line.before.casefold() != _EXCUSED}

    def replace(rows: set[int], wanted: bool) -> None:
        (chosen.update if wanted else chosen.difference_update)(rows)

    if graded:
        label = f"Replace the {markup.count(len(graded), 'grade')} already there"
        all_of_them = (*about, "all", actions.digest(sorted(graded)))
        actions.toggle(label, all_of_them, graded <= chosen, partial(replace, graded))
    options = {line.number: _change(line, line.number in chosen) for line in lines}
    hint = "Choose a row to replace, or to keep after all"
    wanted = {number: number not in chosen for number in options}
    actions.select(
        "One row at a time",
        (*about, "one"),
        options,
        None,
        lambda number: replace({number}, wanted[number]),
        placeholder=hint,
    )


def _change(line: GradebookLine, is_replaced: bool) -> str:
    change = f"keep {line.before}" if is_replaced else f"replace {line.before} with {line.grade}"
    return f"{line.listed}: {change}"


def _ask_for_pairs(filled: FilledGradebook, answers: _Answers, names: dict[int, str]) -> None:
    if not filled.unmatched:
        return
    markup.notice(
        "These students could not be matched. Choose each one’s row, if they have one.", "warning"
    )
    row_of = {line.student: line.number for line in filled.lines}
    for key in choices.one_page(list(filled.unmatched), _PAIRS_A_PAGE):
        free = {line.number: line.listed for line in filled.lines if line.student in (None, key)}
        with st.container(horizontal=True, vertical_alignment="center", key=f"pair-{key}"):
            markup.show("plain", names[key])
            actions.select(
                "Their row in the sheet",
                (*answers.about, "pair", key),
                {_NO_ROW: "No row"} | free,
                row_of.get(key, _NO_ROW),
                partial(answers.pairs.__setitem__, key),
                label_visibility="collapsed",
                width=300,
            )


def _notes(book: Markbook, filled: FilledGradebook) -> None:
    if changed := grades.changed_since_release(book):
        note = (
            "The sheet gets the marks that these students were given. Release your changes first."
        )
        markup.show("names", "Changed since release", book.labels(w.pupil for w in changed), note)
    in_points = book.assignment.rubric.scheme or book.assignment.rubric.scale.kind == "points"
    if filled.as_points and not in_points:  # whose percents come from no table
        markup.notice(
            "This column gets the marks as they are, so your gradebook will work out its own "
            "percents. For those in your scale’s table, use a column out of 100."
        )
    done = f"Put {markup.count(filled.filled, 'released grade')} into “{filled.column}”."
    markup.notice(done, "good" if filled.filled else "warning")
