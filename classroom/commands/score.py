"""`marginote score`: a class file in, results out, with no account and no running app."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING, get_args

from classroom.commands.output import check_writable, write_file, write_standard_output
from scoring.feedback import MAX_ESSAY_WORDS, TextType
from scoring.languages.registry import LANGUAGES

if TYPE_CHECKING:  # the rest is imported where it is used, so that --help answers at once
    from classroom.importing import ClassSet, Submission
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


class _BadInputError(Exception):
    """Its message is one sentence."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="a sheet, a zip, or essays")
    add("--prompt", required=True, metavar="TEXT", help="what the class was asked to write")
    add("--model-answer", default="", metavar="TEXT", help="a right answer, for its key points")
    add("--source", type=Path, metavar="FILE", help="a reading that the essays draw on")
    add("--grade", type=int, choices=range(6, 13), default=9, metavar="6..12", help="default: 9")
    add("--language", choices=LANGUAGES, default="en", help="default: en")
    add("--text-type", choices=_TEXT_TYPES, help="default: as read from the prompt")
    add("--words", type=int, metavar="N", help="the length expected; default: read from the task")
    add("--word-list", type=Path, metavar="FILE", help="the class's own words, never corrected")
    add("--essay-column", metavar="NAME", help="needed only if several columns hold essays")
    add("--marks-column", metavar="NAME", help="your own marks for a few essays, to calibrate on")
    add("--marks-scale", choices=_MARK_SCALES, default="1-6", help="default: 1-6")
    add("--format", choices=("csv", "jsonl"), default="csv", help="default: csv")
    add("--output", type=Path, metavar="PATH", help="default: standard output")


def run(args: argparse.Namespace) -> int:
    from classroom.importing import UnreadableFileError
    from scoring.downloads.part import MissingPartError

    try:
        task, class_set = _task(args), _class_set(args)
        marks = _marks(class_set, args)
        _check_output(args)
    except (_BadInputError, UnreadableFileError) as error:
        print(error, file=sys.stderr)
        return 2
    for problem in (*class_set.problems, *class_set.doubts):
        print(problem, file=sys.stderr)
    feedback = _telling_of_care(_score(class_set, task, marks))
    scored = zip(class_set.essays, feedback, strict=True)
    # Results wait on disk, so that a district's essays need no more memory than a class's.
    with SpooledTemporaryFile(_HELD_IN_MEMORY) as results:
        try:
            results.writelines(_as_jsonl(scored) if args.format == "jsonl" else _as_csv(scored))
        except MissingPartError as error:
            print(error, file=sys.stderr)
            return 1
        return _write(results, args.output)


def _load(path: Path) -> tuple[str, bytes]:
    from classroom.importing.formats import check_file_size

    if path.is_dir():
        raise _BadInputError(f"{path} is a folder, so zip it or name the files in it.")
    try:
        check_file_size(path.name, path.stat().st_size)
        return path.as_posix(), path.read_bytes()
    except OSError as error:
        raise _BadInputError(f"{path} cannot be opened: {error.strerror}.") from error


def _task(args: argparse.Namespace) -> "Task":
    from pydantic import ValidationError

    from classroom.importing import read_document
    from classroom.importing.text import tidy
    from scoring.feedback import Task
    from scoring.text.words import WORD, plain

    if not tidy(args.prompt):
        raise _BadInputError("--prompt is blank, so give the question that the class answered.")
    if args.words is not None and not 1 <= args.words <= MAX_ESSAY_WORDS:
        raise _BadInputError(f"--words must be from 1 to {MAX_ESSAY_WORDS:,}.")
    listed = read_document(*_load(args.word_list)) if args.word_list else ""
    try:
        return Task(
            prompt=tidy(args.prompt),
            model_answer=tidy(args.model_answer),
            source=read_document(*_load(args.source)) if args.source else "",
            grade=args.grade,
            language=args.language,
            text_type=args.text_type,
            words=args.words,
            known_words=tuple(WORD.findall(plain(listed))),
        )
    except ValidationError as error:
        first = error.errors()[0]
        option = str(first["loc"][0]).replace("_", "-")
        limit = first["ctx"]["max_length"]
        raise _BadInputError(f"--{option} is past the limit of {limit:,} characters.") from error


def _class_set(args: argparse.Namespace) -> "ClassSet":
    from classroom.importing import Columns, read_files
    from classroom.importing.headers import is_called

    files = [_load(path) for path in args.files]
    named = {"essay": args.essay_column, "mark": args.marks_column}
    chosen = {role: header for role, header in named.items() if header}
    class_set = read_files(files, Columns(**chosen))
    taken = class_set.columns or Columns()
    if args.marks_column and not taken.mark:
        raise _BadInputError(_no_column(args.marks_column, class_set))
    if args.essay_column and not is_called(taken.essay or "", args.essay_column):
        raise _BadInputError(_no_column(args.essay_column, class_set))
    if not class_set.essay_choices:
        return class_set
    asked = [header for header in class_set.essay_choices if is_called(header, args.prompt)]
    if len(asked) != 1:
        raise _BadInputError(
            f"Several columns of {class_set.essays[0].origin} hold essays "
            f"({_listed(class_set.essay_choices)}), so name one with --essay-column, "
            "or join some as “A + B”."
        )
    return read_files(files, Columns(**chosen, essay=asked[0]))


def _listed(headers: tuple[str, ...]) -> str:
    return ", ".join(f"“{header}”" for header in headers)


def _no_column(typed: str, class_set: "ClassSet") -> str:
    others = f", only {_listed(class_set.headers)}" if class_set.headers else ""
    return f"{class_set.essays[0].origin} has no column “{typed}”{others}."


def _marks(class_set: "ClassSet", args: argparse.Namespace) -> dict[int, float]:
    """On 1–6, by the essay's position."""
    from classroom.errors import RefusedError
    from classroom.scales import Scale

    scale = Scale(kind=_MARK_SCALES[args.marks_scale])
    marks = {}
    for position, essay in enumerate(class_set.essays):
        try:
            if essay.mark.strip("-–— "):
                marks[position] = scale.read(essay.mark).score
        except RefusedError as error:
            raise _BadInputError(
                f"In row {essay.row} of {essay.origin}, {str(error).rstrip('.')}, "
                "so correct it or set --marks-scale."
            ) from error
    if args.marks_column and not marks:
        print(f"“{args.marks_column}” holds no marks, so nothing is calibrated.", file=sys.stderr)
    return marks


def _check_output(args: argparse.Namespace) -> None:
    """Before the scoring, which can take many minutes."""
    output: Path | None = args.output
    if output is None:
        return
    inputs = filter(None, [*args.files, args.source, args.word_list])
    if output.exists() and any(output.samefile(path) for path in inputs):
        raise _BadInputError(f"--output would overwrite {output}, which is also being read.")
    try:
        check_writable(output)
    except OSError as error:
        raise _BadInputError(_unwritable(output, error)) from error


def _unwritable(output: Path, error: OSError) -> str:
    return f"{output} cannot be written: {error.strerror}."


def _score(class_set: "ClassSet", task: "Task", marks: dict[int, float]) -> "Iterator[Feedback]":
    """In order, though the marked essays are scored first, to calibrate the others on."""
    from tqdm import tqdm

    from classroom.jobs.loading import load_scorer

    texts = [essay.text for essay in class_set.essays]
    order = [*marks, *(position for position in range(len(texts)) if position not in marks)]
    with load_scorer() as scorer:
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


def _as_jsonl(scored: "Iterable[tuple[Submission, Feedback]]") -> Iterator[bytes]:
    from scoring.correction.apply import corrected_text, tagged_text

    for essay, feedback in scored:
        identity = essay.model_dump(include={"student_id", "email", "origin"})
        record = {
            "student": essay.name,
            **identity,
            **feedback.model_dump(),
            "corrected": corrected_text(feedback.text, feedback.corrections),
            "tagged": tagged_text(feedback.text, feedback.corrections),
        }
        yield f"{json.dumps(record, ensure_ascii=False)}\n".encode()


def _as_csv(scored: "Iterable[tuple[Submission, Feedback]]") -> Iterator[bytes]:
    from classroom.exporting.contents import Result
    from classroom.exporting.results import results_csv

    yield results_csv(
        Result(
            **essay.model_dump(include={"name", "student_id", "email"}),
            feedback=feedback,
            overall=feedback.overall.score if feedback.overall else None,
            traits={trait: score.score for trait, score in feedback.traits.items()},
        )
        for essay, feedback in scored
    )


def _write(results: IO[bytes], output: Path | None) -> int:
    results.seek(0)
    if output is None:
        write_standard_output(results)
        return 0
    try:
        write_file(results, output)
    except BrokenPipeError:
        raise
    except OSError as error:
        print(_unwritable(output, error), file=sys.stderr)
        return 1
    return 0
