"""`marginote score`: a class file in, results out, with no account and no running app."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING, get_args

from classroom.commands.output import write_file, write_standard_output
from scoring.feedback import TextType
from scoring.languages.registry import LANGUAGES

if TYPE_CHECKING:  # the rest is imported where it is used, so that --help answers at once
    from classroom.importing import ClassSet
    from classroom.scales import ScaleKind
    from scoring.feedback import Feedback, Task

_MARK_SCALES: "dict[str, ScaleKind]" = {
    "1-6": "six",
    "1-4": "four",
    "percent": "percent",
    "letters": "letters",
}
_HELD_IN_MEMORY = 16 * 1024**2
_TEXT_TYPES = (*get_args(TextType), "any")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="a sheet, a zip, or essays")
    asked = parser.add_mutually_exclusive_group(required=True).add_argument
    asked("--prompt", metavar="TEXT", help="what the class was asked to write")
    asked(
        "--questions",
        nargs="?",
        const=True,
        type=Path,
        metavar="FILE",
        help="score each question of a sheet, with a total; FILE gives model answers and points",
    )
    add("--model-answer", default="", metavar="TEXT", help="a right answer, for its key points")
    add("--source", type=Path, metavar="FILE", help="a reading that the essays draw on")
    add("--grade", type=int, choices=range(6, 13), default=9, metavar="6..12", help="default: 9")
    add("--language", choices=LANGUAGES, default="en", help="default: en")
    add("--text-type", choices=_TEXT_TYPES, help="default: as read from the prompt")
    add("--words", type=int, metavar="N", help="the length expected; default: read from the task")
    add("--word-list", type=Path, metavar="FILE", help="the class's own words, never corrected")
    add("--rubric", type=Path, metavar="FILE", help="your own rubric, to draft each row of")
    add("--essay-column", metavar="NAME", help="needed only if several columns hold essays")
    add("--marks-column", metavar="NAME", help="your own marks for a few essays, to calibrate on")
    add("--marks-scale", choices=_MARK_SCALES, default="1-6", help="default: 1-6")
    add("--format", choices=("csv", "jsonl"), default="csv", help="default: csv")
    add("--output", type=Path, metavar="PATH", help="default: standard output")


def run(args: argparse.Namespace) -> int:
    from classroom.commands.score_inputs import BadInputError, check_output
    from classroom.importing import UnreadableFileError
    from scoring.downloads.part import MissingPartError

    try:
        class_set, lines = _quiz(args) if args.questions else _essays(args)
        check_output(args)
    except (BadInputError, UnreadableFileError) as error:
        print(error, file=sys.stderr)
        return 2
    for problem in (*class_set.problems, *class_set.doubts):
        print(problem, file=sys.stderr)
    # Results wait on disk, so that a district's essays need no more memory than a class's.
    with SpooledTemporaryFile(_HELD_IN_MEMORY) as results:
        try:
            results.writelines(lines)
        except MissingPartError as error:
            print(error, file=sys.stderr)
            return 1
        return _write(results, args.output)


def _essays(args: argparse.Namespace) -> "tuple[ClassSet, Iterator[bytes]]":
    """Nothing is scored until the lines are asked for."""
    from classroom.commands.score_inputs import read_class, read_marks, read_scheme, read_task
    from classroom.commands.score_results import result_lines

    task, class_set = read_task(args, args.prompt, args.model_answer), read_class(args)
    marks = read_marks(class_set, args, _MARK_SCALES[args.marks_scale])
    scheme = read_scheme(args, task)
    feedback = _telling_of_care(_score(class_set, task, marks))
    return class_set, result_lines(
        zip(class_set.essays, feedback, strict=True), scheme, args.format
    )


def _quiz(args: argparse.Namespace) -> "tuple[ClassSet, Iterator[bytes]]":
    from classroom.commands.score_quiz import quiz_lines, read_quiz, score_answers

    class_set, setups = read_quiz(args)
    feedback = _telling_of_care(score_answers(class_set.essays, setups))
    return class_set, quiz_lines(class_set.essays, setups, feedback, args.format)


def _score(class_set: "ClassSet", task: "Task", marks: dict[int, float]) -> "Iterator[Feedback]":
    """In order, though the marked essays are scored first, to calibrate the others on."""
    from tqdm import tqdm

    from classroom.jobs.loading import load_scorer

    texts = [essay.text for essay in class_set.essays]
    order = [*marks, *(position for position in range(len(texts)) if position not in marks)]
    with load_scorer(task.language) as scorer:
        scoring = scorer.score_all((texts[position] for position in order), task)
        results = iter(tqdm(scoring, "Scoring", len(texts), unit="essay"))
        marked = {position: next(results) for position in marks}
        adjust = _calibration(marked, marks)
        for position in range(len(texts)):
            yield adjust(marked.pop(position) if position in marks else next(results))
        next(results, None)  # lets the progress bar finish


def _telling_of_care(results: "Iterable[Feedback]") -> "Iterator[Feedback]":
    """One flag in a wide sheet is easily missed. No name is given, as this may go to a log."""
    from scoring.care.holding import NEEDS_CARE

    count = 0
    for feedback in results:
        count += NEEDS_CARE in feedback.flags
        yield feedback
    if count:
        print(
            f"{count} of these essays may tell of danger: read each one that is flagged "
            f"{NEEDS_CARE} now, and follow your school's safeguarding procedure.",
            file=sys.stderr,
        )


def _calibration(
    marked: "dict[int, Feedback]", marks: dict[int, float]
) -> "Callable[[Feedback], Feedback]":
    from tqdm import tqdm

    from scoring.traits.calibration import Calibration, marked_pairs

    pairs = marked_pairs((marked[position], mark) for position, mark in marks.items())
    if marks:
        tqdm.write(f"Calibrated on {len(pairs)} of your marks.", file=sys.stderr)
    return Calibration.fit(pairs).apply


def _write(results: IO[bytes], output: Path | None) -> int:
    from classroom.commands.score_inputs import unwritable

    results.seek(0)
    if output is None:
        write_standard_output(results)
        return 0
    try:
        write_file(results, output)
    except BrokenPipeError:
        raise
    except OSError as error:
        print(unwritable(output, error), file=sys.stderr)
        return 1
    return 0
