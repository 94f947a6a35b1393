"""`marginote score --questions`: a sheet of several questions, each student's with a total."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from classroom.commands.score_inputs import BadInputError, load, read_task
from classroom.commands.score_results import json_line, record_of
from classroom.errors import RefusedError
from classroom.exporting.quiz_sheet import Earned, QuizResult, quiz_table
from classroom.exporting.results import table_csv
from classroom.importing import ClassSet, Columns, Question, Submission, read_files
from classroom.importing.question_lists import read_question_list, with_columns
from classroom.importing.questions import MOST_QUESTIONS
from classroom.jobs.loading import load_scorer
from classroom.marking.assignments import Setup
from classroom.marking.quizzes import USUAL_POINTS, as_question
from scoring.feedback import Feedback

_STUDENTS_AT_ONCE = 200
_FOR_ONE_PROMPT = ("model_answer", "essay_column", "marks_column", "rubric")


def read_quiz(args: argparse.Namespace) -> tuple[ClassSet, list[Setup]]:
    if option := next((name for name in _FOR_ONE_PROMPT if getattr(args, name)), None):
        raise BadInputError(f"--{option.replace('_', '-')} cannot be used with --questions.")
    files = [load(path) for path in args.files]
    listed = read_question_list(*load(args.questions)) if isinstance(args.questions, Path) else []
    named = tuple(question.header for question in listed)
    sheet = read_files(files, Columns(questions=named if all(named) else ()))
    listed = with_columns(listed, sheet) if listed else _written(sheet)
    class_set = read_files(files, Columns(questions=tuple(question.header for question in listed)))
    left_out = [
        f"The column “{question.header[:80]}” was not taken as a question."
        for question in sheet.questions
        if question.header not in (each.header for each in listed)
        and question.header not in dict(class_set.columns or Columns()).values()
    ]
    setups = [_setup(args, *pair) for pair in zip(listed, class_set.questions, strict=True)]
    return class_set.model_copy(update={"problems": (*class_set.problems, *left_out)}), setups


def score_answers(essays: Sequence[Submission], setups: Sequence[Setup]) -> Iterator[Feedback]:
    """Student by student. They are scored a question at a time, so that each is read once."""
    with (
        load_scorer(setups[0].task.language) as scorer,
        tqdm(None, "Scoring", len(essays) * len(setups), unit="answer") as bar,
    ):
        for start in range(0, len(essays), _STUDENTS_AT_ONCE):
            answers = (essay.answers for essay in essays[start : start + _STUDENTS_AT_ONCE])
            by_question = []
            for texts, setup in zip(zip(*answers, strict=True), setups, strict=True):
                by_question.append(list(scorer.score_all(texts, setup.task)))
                bar.update(len(texts))
            for students_own in zip(*by_question, strict=True):
                yield from students_own


def quiz_lines(
    essays: Sequence[Submission], setups: Sequence[Setup], scored: Iterable[Feedback], form: str
) -> Iterator[bytes]:
    by_student = zip(essays, zip(*[iter(scored)] * len(setups), strict=True), strict=True)
    if form == "csv":
        yield table_csv(quiz_table(_result(essay, setups, own) for essay, own in by_student))
        return
    for essay, own in by_student:
        result = _result(essay, setups, own)
        for index, (feedback, earned) in enumerate(zip(own, result.answers, strict=True)):
            question = {
                "number": index + 1,
                "prompt": setups[index].task.prompt,
                "points": earned.points,
                "out_of": earned.out_of,
            }
            total = {"points": result.total, "out_of": result.out_of}
            yield json_line(record_of(essay, feedback) | {"question": question, "total": total})


def _written(sheet: ClassSet) -> list[Question]:
    written = [question for question in sheet.questions if question.is_written]
    if not 1 < len(written) <= MOST_QUESTIONS or not all(q.prompt for q in written):
        raise BadInputError(
            f"The headers of {sheet.essays[0].origin} do not give from 2 to {MOST_QUESTIONS} "
            "questions with written answers, so list them in a file after --questions."
        )
    return written


def _setup(args: argparse.Namespace, listed: Question, in_sheet: Question) -> Setup:
    """The teacher's list stands over what the sheet says."""
    task = read_task(args, listed.prompt, listed.model_answer or in_sheet.model_answer)
    try:
        return as_question(task, listed.points or in_sheet.points or USUAL_POINTS)
    except RefusedError as error:
        raise BadInputError(str(error)) from error


def _result(essay: Submission, setups: Sequence[Setup], own: Sequence[Feedback]) -> QuizResult:
    answers = []
    for setup, feedback in zip(setups, own, strict=True):
        scale = setup.rubric.scale
        mark = scale.show(feedback.overall.score) if feedback.overall else None
        answers.append(Earned.of(mark, scale.out_of, feedback.flags))
    identity = essay.model_dump(include={"name", "student_id", "email"})
    return QuizResult(**identity, answers=tuple(answers))
