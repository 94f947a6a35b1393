"""The fields that set a quiz from a sheet's questions, or add a sheet to a quiz."""

from collections.abc import Sequence

import streamlit as st

from classroom.errors import RefusedError
from classroom.importing import Question
from classroom.marking.answer_kinds import lacks_a_key
from classroom.marking.assignments import Setup, make_task
from classroom.marking.quizzes import USUAL_POINTS, QuizSetup, as_question, find_quiz
from scoring.feedback import MAX_ESSAY_CHARACTERS, Task
from ui import access, actions, fields, markup, task_form
from ui.forms import Form
from ui.task_form import Typed


def new_quiz(
    form: Form, questions: Sequence[Question], file_name: str
) -> int | QuizSetup | RefusedError:
    """Gives an earlier quiz's id, if that asks the same questions."""
    title = st.text_input(
        "Title", placeholder=file_name, key=form.key("title"), persist_state="session"
    )
    start = Task(**{"prompt": "", **form.start})
    shared = task_form.level_fields(form, start, questions[0].prompt)
    joins = st.container()
    typed = [_question_fields(form, n, question) for n, question in enumerate(questions, start=1)]
    with st.expander("Reading passage (optional)"):
        shared["source"] = task_form.reading_fields(form, start)
    total = sum(points for _, points in typed)
    markup.show("plain", f"The total is out of {total:g}.", True)
    try:
        setups = tuple(_setup(n, own | shared, points) for n, (own, points) in enumerate(typed, 1))
    except RefusedError as error:
        return error
    if unkeyed := [str(n) for n, setup in enumerate(setups, 1) if lacks_a_key(setup.task)]:
        markup.notice(
            "With no model answer, Marginote cannot tell right from wrong, so the answers to "
            f"question{'s' * (len(unkeyed) > 1)} {', '.join(unkeyed)} will wait for you."
        )
    if earlier := find_quiz(access.teacher(), QuizSetup(questions=setups, title=title)):
        with joins:
            markup.notice(
                f"You have set these questions before, so these answers join "
                f"“{earlier[0].whole_title}”, which keeps its own model answers and points. "
                "Give a new title to keep them apart."
            )
        return earlier[0].id
    return QuizSetup(questions=setups, title=title.strip() or file_name)


def _question_fields(form: Form, number: int, question: Question) -> tuple[Typed, float]:
    own = actions.digest(question)  # what was typed stays with its column
    key = form.key(f"question-{own}")
    with st.container(border=True, key=f"panel-{key}"):
        with st.container(horizontal=True):
            prompt = st.text_area(
                f"Question {number}",
                question.prompt,
                key=key,
                height="content",
                placeholder="What were the students asked?",
                persist_state="session",
            )
            start = question.points or USUAL_POINTS
            points = fields.points("Points", start, form.key(f"points-{own}"), 100)
        task = Task(prompt="", model_answer=question.model_answer[:MAX_ESSAY_CHARACTERS])
        answer = task_form.model_answer(form, task, f"Model answer {number}", own, "content")
        typed: Typed = {"prompt": prompt, "model_answer": answer}
        given = Task(**{name: text[:MAX_ESSAY_CHARACTERS] for name, text in typed.items()})
        with st.expander("Key points and length"):
            typed["key_points"] = task_form.key_points(form, task, answer, own)
            as_read = as_question(given, USUAL_POINTS).task
            typed["words"] = task_form.words_expected(form.key(f"words-{own}"), as_read)
    return typed, points


def _setup(number: int, typed: Typed, points: float) -> Setup:
    if not typed["prompt"].strip():
        raise RefusedError(f"Type in question {number}, so that its answers can be checked.")
    return as_question(make_task(**typed), points)
