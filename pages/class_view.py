"""The class as a whole: what to teach next, and to whom."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from classroom.marking.answer_kinds import is_grouped
from classroom.marking.markbook import Markbook
from classroom.people.roster import list_pupils
from classroom.storage.records import Aspect
from classroom.views import insights
from classroom.views.handbacks import aspect_name
from scoring.wording import CATEGORY_NAMES
from ui import access, charts, choices, class_work, group_marking, markup, relevance

_ROWS_A_PAGE = 35  # a class; Plotly takes a second to draw five


def traits(book: Markbook) -> None:
    aspects: list[Aspect] = ["overall", *book.traits]
    works = [work for work in book.latest if "overall" in work.marks]
    if not works:
        markup.show("empty", "No scores", "Your own marks show here. See also the Ideas tab.")
        return
    works.sort(key=lambda work: -work.marks["overall"].score)
    works = choices.one_page(works, _ROWS_A_PAGE)
    rows = [{**work.trait_marks, **work.marks} for work in works]
    cells = [[(m[a].score, m[a].short) if a in m else None for a in aspects] for m in rows]
    charts.heatmap(book.labels(w.pupil for w in works), list(map(aspect_name, aspects)), cells)


def errors(book: Markbook, class_id: int | None) -> None:
    kinds = insights.common_errors(book)
    if not kinds:
        markup.show("empty", "No errors were marked", "There is nothing to teach from here.")
        return
    chart, examples = st.columns([2, 3], gap="medium")
    with chart:
        totals = {CATEGORY_NAMES[kind.category]: kind.count for kind in kinds}
        charts.counts(totals, "How often each kind of error was made, the commonest first.")
        markup.show("plain", "The examples do not say who wrote them.", True)
        class_work.draw_shared_words(book, class_id)
    with examples:
        for kind in kinds:
            markup.show("examples", kind)


def groups(book: Markbook, class_id: int | None) -> None:
    class_work.draw_step_groups(book, class_id)
    by_trait, by_error = st.columns(2, gap="medium")
    with by_trait:
        st.header("By weakest trait", anchor=False)
        found = insights.lesson_groups(book)
        for trait, pupils in found.items():
            markup.show("names", aspect_name(trait), book.labels(pupils))
        if not found:
            markup.show("plain", "Nobody has a weak trait.", True)
    with by_error:
        st.header("By repeated error", anchor=False)
        kinds = [kind for kind in insights.common_errors(book) if kind.regulars]
        for kind in kinds:
            markup.show("names", CATEGORY_NAMES[kind.category], book.labels(kind.regulars))
        if not kinds:
            markup.show("plain", "Nobody made one kind of error three times.", True)


def progress(book: Markbook, class_id: int | None) -> None:
    first, second = st.columns(2, gap="medium")
    with first:
        across_drafts(book)
    with second:
        across_assignments(book, class_id)


def across_drafts(book: Markbook) -> None:
    st.header("Across drafts", anchor=False)
    revised = {
        pupil: book.drafts[pupil.id] for pupil in book.pupils if book.gain(pupil) is not None
    }
    if not revised:
        markup.show("empty", "No revisions yet", "Gains show here once a second draft is scored.")
        return
    names = markup.distinct({pupil: book.label(pupil) for pupil in revised})
    series = {
        names[pupil]: [w.marks["overall"].score if "overall" in w.marks else None for w in drafts]
        for pupil, drafts in revised.items()
    }
    steps = [f"Draft {number + 1}" for number in range(max(map(len, revised.values())))]
    charts.lines(steps, series, "Each student’s overall score by draft, as in the table below.")
    rows = [
        (
            names[pupil],
            " → ".join(w.marks["overall"].short for w in drafts if "overall" in w.marks),
            f"{book.gain(pupil):+.1f}",
        )
        for pupil, drafts in revised.items()
    ]
    markup.show("table", "Gains", ["Student", "Drafts", "Gain, on 1–6"], rows)


def across_assignments(book: Markbook, class_id: int | None) -> None:
    st.header("Across assignments", anchor=False)
    with st.container(horizontal=True):
        class_id = class_id or choices.pick(
            "progress_of", "Class to follow", book.assignment.classes
        )
        pupils = {
            pupil.id: choices.pupil_label(pupil) for pupil in list_pupils(teacher, [class_id])
        }
        pupil = choices.pick("student", "Student to follow", {0: "The whole class"} | pupils)
    history = insights.across_assignments(teacher, class_id)
    series: dict[str, list[float | None]] = {"Class average": [mean for _, mean, _ in history]}
    if pupil:
        series[pupils[pupil]] = [scores.get(pupil) for _, _, scores in history]
    if history:
        charts.lines([title for title, _, _ in history], series, "Overall scores by assignment.")
    if len(history) < 2:
        markup.show("plain", "A line appears once this class has a second assignment.", True)


teacher = access.teacher()
book, class_id = choices.open_page(teacher, "Class view")
if not any(work.scores or work.marks for work in book.latest):
    markup.show("empty", "No scores yet", "This page fills in once essays are scored.")
    st.stop()

has_groups = is_grouped(book.assignment.task, in_quiz=bool(book.assignment.quiz))
parts: dict[str, Callable[[Markbook], None]] = {
    **({"Answers": group_marking.draw} if has_groups else {}),
    "Traits": traits,
    "Ideas": relevance.draw_class,
    "Common errors": partial(errors, class_id=class_id),
    "Groups": partial(groups, class_id=class_id),
    "Shared passages": class_work.draw_shared_passages,
    "Progress": partial(progress, class_id=class_id),
}
for tab, draw in zip(st.tabs(list(parts), on_change="rerun"), parts.values(), strict=True):
    if tab.open:
        with tab:
            draw(book)
